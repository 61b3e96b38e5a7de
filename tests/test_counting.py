from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.optimize import minimize

from straightcut import decide, train
from straightcut.counting import cover, families, r_and_gamma
from straightcut.gates import AND, CORNERS, XOR, corners


def made_by_small_weights(inputs):
    """A lower bound on the count: the distinct gates among neurons with small whole weights."""
    totals = np.array(list(product(range(-3, 4), repeat=inputs))) @ np.array(corners(inputs)).T
    return len({tuple(gate) for bias in range(-12, 14) for gate in (totals + bias > 0).tolist()})


def free_of_crossing_diagonals(inputs):
    """An upper bound: the gates in which no two 1s have the same midpoint as two 0s."""
    cube, gates = np.array(corners(inputs)), np.array(corners(2**inputs), dtype=bool).T
    possible = np.ones(gates.shape[1], dtype=bool)
    for (a, b), (c, d) in combinations(combinations(range(len(cube)), 2), 2):
        if (cube[a] + cube[b] == cube[c] + cube[d]).all():
            possible &= (gates[a] != gates[b]) | (gates[c] != gates[d]) | (gates[a] == gates[c])
    return possible.sum()


# The counts are OEIS A000609, and the numbers of families are A000370.
@pytest.mark.parametrize(
    ("inputs", "cuts", "kinds"), [(1, 4, 2), (2, 14, 4), (3, 104, 14), (4, 1882, 222)]
)
def test_the_count_by_families_is_pinned_from_both_sides(inputs, cuts, kinds):
    sizes = families(inputs)
    assert (len(sizes), sum(sizes.values())) == (kinds, 2**2**inputs)
    counted = sum(size for gate, size in sizes.items() if decide(corners(inputs), gate).separable)
    assert made_by_small_weights(inputs) == counted == free_of_crossing_diagonals(inputs) == cuts


@pytest.mark.parametrize("inputs", [0, 5, 2.0])
def test_families_refuses_what_it_cannot_list(inputs):
    with pytest.raises(ValueError, match="from 1 to 4"):
        families(inputs)


@pytest.mark.parametrize(("points", "inputs"), [(1, 1), (5, 1), (3, 4), (6, 2), (7, 3)])
def test_covers_formula_counts_the_labellings_of_random_points(points, inputs):
    rows = np.random.default_rng(points).normal(size=(points, inputs))
    assert cover(points, inputs) == sum(decide(rows, gate).separable for gate in corners(points))


def test_covers_formula_gives_the_known_values():
    assert [cover(points, 2) for points in (4, 5, 6, 8)] == [14, 22, 32, 58]
    assert cover(200, 99) == 2**199
    assert cover(20_000, 9_999) == 2**19_999
    assert cover(np.int64(200), np.int64(10**9)) == 2**200
    with pytest.raises(ValueError, match="1 or more points"):
        cover(0, 2)


@given(st.integers(0, 10**6), st.integers(1, 3), st.integers(1, 8))
def test_the_margin_is_the_widest_and_its_bound_holds(seed, inputs, size):
    random = np.random.default_rng(seed)
    rows = np.column_stack([random.integers(-4, 5, (size, inputs)), np.ones(size)])
    totals = rows @ random.integers(-3, 4, inputs + 1)
    assume(totals.all())
    signed = rows * np.sign(totals)[:, None]
    shortest = minimize(
        lambda v: v @ v,
        np.zeros(inputs + 1),
        constraints={"type": "ineq", "fun": lambda v: signed @ v - 1},
    )
    reach, margin = r_and_gamma(rows[:, :-1], totals > 0)
    assert reach == pytest.approx(max(row @ row for row in rows) ** 0.5)
    assert margin == pytest.approx(shortest.fun**-0.5, rel=2e-3)
    run = train(rows[:, :-1], totals > 0, passes=10_000)
    assert run.settled
    assert len(run.updates) <= (reach / margin) ** 2 + 1e-9


def test_a_margin_needs_a_cut_that_floats_can_see():
    with pytest.raises(ValueError, match="no cut separates"):
        r_and_gamma(CORNERS, XOR)
    with pytest.raises(ValueError, match="too thin"):
        r_and_gamma([(0, 0), (0, 1), (1, 1 - 1e-14), (1, 1)], AND)
