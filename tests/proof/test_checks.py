"""The checks must refuse every false certificate, whatever the solver does."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from straightcut import Neuron
from straightcut.gates import AND, CORNERS, XOR
from straightcut.proof.conflict import Conflict
from straightcut.proof.equations import _divide, _eliminate, surely_positive
from straightcut.proof.weights import margins


def claim(points, targets):
    return Conflict(np.array(points), np.array(targets, dtype=bool))


@given(
    st.lists(st.lists(st.integers(-9, 9), min_size=3, max_size=3), min_size=1, max_size=20),
    st.tuples(*[st.integers(-10, 10)] * 3),
    st.integers(-2, 2),
    st.sampled_from(["float16", "float32", ">f4", "float64"]),
)
def test_margins_have_the_exact_sign(tenths, weights, bias, dtype):
    points = (np.array(tenths) / 10).astype(dtype)
    fire = np.array(tenths) @ weights + 10 * bias > 0
    assert (margins(Neuron(weights, bias), points, fire) > 0).all()
    assert (margins(Neuron(weights, bias), points, ~fire) < 0).all()


@pytest.mark.parametrize("big", [2**53, 2**62, 10**400])
def test_margins_see_one_unit_in_a_huge_total(big):
    points, fire = np.array([[big], [big + 1]]), np.array([False, True])
    assert (margins(Neuron((1,), -big), points, fire) > 0).tolist() == [True, True]
    assert (margins(Neuron((1,), 1 - big), points, fire) > 0).tolist() == [False, True]


@pytest.mark.parametrize(
    ("points", "targets"),
    [
        (CORNERS, AND),
        (CORNERS[:3], XOR[:3]),
        ([[0]], [1]),
        ([[0], [0]], [1, 1]),
        ([[0.1, 0.9], [0.2, 0.8000000000000002], [0.3, 0.7]], [0, 1, 0]),
        ([*CORNERS, (2, 2)], [*XOR, 0]),  # a conflict, but with a row to spare
        ([[0], [0], [1]], [0, 1, 1]),
    ],
)
def test_false_conflicts_are_refused(points, targets):
    assert not claim(points, targets).holds()


@pytest.mark.parametrize("inside", [0.01, 1e-30, 0.0, -1e-30, -0.01])
def test_a_wide_conflict_needs_the_point_strictly_inside(inside):
    simplex = np.vstack([np.zeros(20), np.eye(20)])
    conflict = claim([*simplex, [inside] + [0.01] * 19], [0] * 21 + [1])
    assert conflict.holds() == (inside > 0)


@pytest.mark.parametrize("size", [3, 10**9, 10**17])
def test_three_ways_of_solving_agree(size):
    rng = np.random.default_rng(0)
    for last in (1, -1):
        equations = rng.integers(-size, size, (15, 16)).astype(object)
        y = [*rng.integers(1, 100, 15).tolist(), last]
        equations[:, -1] = -last * (equations[:, :-1] @ y[:-1])
        for found in _divide(equations), _eliminate(equations):
            assert [Fraction(last * n, found[-1]) for n in found] == y
        assert surely_positive(equations.astype(float)) == (last > 0)


@pytest.mark.parametrize("seed", range(20))
def test_rounding_cannot_pass_a_spare_row_off_as_needed(seed):
    """The exact y has one zero, which floats make a speck of either sign."""
    rng = np.random.default_rng(seed)
    equations, y = rng.integers(-99, 100, (15, 16)), [0, *rng.integers(1, 100, 14), 1]
    equations[:, -1] = -equations[:, :-1] @ y[:-1]
    assert not surely_positive(equations.astype(float))
