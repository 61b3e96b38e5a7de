import os
import subprocess
import sys
import tracemalloc
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, product
from math import gcd

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_digits, load_iris

from straightcut import Neuron, decide
from straightcut.counting import families
from straightcut.gates import AND, CORNERS, NAND, OR, XOR, corners
from straightcut.neuron import exact
from straightcut.separability import search
from tests.benchmarks.decide import cloud, feasible, scorecard

pytestmark = pytest.mark.filterwarnings("error")


def proved(points, targets):
    """Whether the table is separable, once plain fractions have confirmed the certificate."""
    verdict = decide(points, targets)
    if verdict.separable:
        assert verdict.neuron.outputs(points) == list(map(int, targets))
        assert {type(w) for w in (*verdict.neuron.weights, verdict.neuron.bias)} == {int}
        assert verdict.conflict == verdict.multipliers == ()
        return True
    rows, times = verdict.conflict, verdict.multipliers
    assert list(rows) == sorted(set(rows))
    assert min(times) > 0
    assert gcd(*times) == 1
    signed = [n if targets[row] else -n for row, n in zip(rows, times, strict=True)]
    assert not any(signed @ np.array([[*map(exact, points[row]), 1] for row in rows]))
    if len(rows) < 8:
        for others in combinations(rows, len(rows) - 1):
            assert proved([points[i] for i in others], [targets[i] for i in others])
    return False


@pytest.fixture
def floats_only(monkeypatch):
    """Fail if a table needs long decimals, which are hundreds of times slower."""

    def quick(points, fire, effort, guess=search.guess):
        assert effort < 2
        return guess(points, fire, effort)

    monkeypatch.setattr(search, "guess", quick)


def test_gates_get_the_smallest_weights():
    assert decide(CORNERS, AND).neuron == Neuron((1, 1), -1)
    assert decide(CORNERS, OR).neuron == Neuron((1, 1), 0)
    assert decide(CORNERS, NAND).neuron == Neuron((-1, -1), 2)


@pytest.mark.parametrize(("inputs", "published"), [(1, 4), (2, 14), (3, 104), (4, 1882)])
def test_counts_of_threshold_functions(inputs, published):
    sizes = families(inputs)
    assert sum(n for rule, n in sizes.items() if proved(corners(inputs), rule)) == published


@pytest.mark.parametrize(("rows", "published"), [(4, 14), (5, 22), (6, 32), (8, 58)])
def test_covers_counts_in_the_plane(rows, published):
    points = np.random.default_rng(rows).normal(size=(rows, 2))
    assert sum(decide(points, labels).separable for labels in corners(rows)) == published


def test_scikit_learns_tables():
    flowers, species = load_iris(return_X_y=True)
    assert proved(flowers, species == 0)
    assert not proved(flowers[50:], species[50:] == 1)
    assert proved(*load_breast_cancer(return_X_y=True))
    images, digit = load_digits(return_X_y=True)
    assert not proved(images, digit == 8)


@pytest.mark.parametrize(
    ("scale", "shift"),
    [(1e-9, 0), (1e15, 0), (1, 1.7e9), (5e-324, 0), (1e308, 0), (1, 10**400), (10**400, 1)],
    ids=range(7),
)
def test_units_and_origin_change_nothing(scale, shift):
    points = [[x * scale + shift for x in corner] for corner in CORNERS]
    assert proved(points, AND)
    assert not proved(points, XOR)


@pytest.mark.parametrize("gap", [1e-10, 1e-12, 2**-52, Fraction(1, 10**200)], ids=range(4))
def test_thin_margins(gap):
    assert proved([[0], [1], [1 + gap], [2]], [0, 0, 1, 1])
    assert not proved([[0], [1], [1 + gap], [2]], [0, 1, 0, 1])


@pytest.mark.parametrize("kind", [float, np.float32, np.float16, Decimal, Fraction])
def test_a_float_means_the_decimal_that_it_prints_as(kind):
    points = [[kind(x), kind(y)] for x, y in [("0.1", "0.9"), ("0.2", "0.8"), ("0.3", "0.7")]]
    assert decide(points, [0, 1, 0]).multipliers == (1, 2, 1)


def tables(numbers):
    def rows(width):
        row = st.tuples(st.lists(numbers, min_size=width, max_size=width), st.booleans())
        return st.lists(row, min_size=1, max_size=10)

    return st.integers(1, 4).flatmap(rows).map(lambda table: list(zip(*table, strict=True)))


@given(tables(st.integers(-2, 2)))
def test_degenerate_tables_agree_with_scipy(table):
    assert proved(*table) == feasible(*table)


@given(
    tables(
        st.floats(allow_nan=False, allow_infinity=False)
        | st.sampled_from([0, True, 0.1, Decimal("0.1"), Fraction(1, 3), 10**30, 5e-324, -1e308])
    )
)
def test_any_numbers_get_a_proof_that_survives_swapping_the_classes(table):
    points, targets = table
    assert proved(points, targets) == proved(points, [not target for target in targets])


@pytest.mark.parametrize(("noise", "dtype"), list(product([0, 0.003], ["float32", "float64"])))
def test_clouds_agree_with_scipy(noise, dtype, floats_only):
    points, targets = cloud(1000, 14, noise)
    assert proved(points.astype(dtype), targets) == feasible(points, targets)


def test_a_dimension_made_of_rounding_errors_counts():
    rng = np.random.default_rng(0)
    assert not proved(rng.dirichlet(np.ones(15), 100), rng.integers(2, size=100))


@pytest.mark.parametrize("shape", [(1000, 8, 5), (20_000, 40, 5)])
def test_a_scorecard_comes_back_with_single_digits(shape, floats_only):
    points, targets = scorecard(*shape)
    neuron = decide(points, targets).neuron
    assert max(map(abs, neuron.weights)) < 10
    assert ((points @ np.array(neuron.weights) + neuron.bias > 0) == targets).all()


def test_levels_earn_nothing_beside_an_amount_that_decides():
    levels, _ = scorecard(2000, 4, 5)
    income = np.random.default_rng(0).lognormal(10, 1, 2000).round(2)
    neuron = decide(np.column_stack([levels, income]), income > 30_000).neuron
    assert neuron.weights == (0,) * 20 + (1,)


@pytest.mark.parametrize(("factors", "levels"), [(40, 5), (8, 25), (4, 50), (2, 100)])
@pytest.mark.parametrize("seed", [1, 2])
def test_wide_scorecards_stay_in_floats(factors, levels, seed, floats_only):
    points, targets = scorecard(3000, factors, levels, seed)
    assert not proved(points, targets ^ (np.random.default_rng(seed).random(3000) < 0.05))


def test_one_bad_row_in_a_long_table_is_found_without_copying_it():
    points, targets = cloud(100_000, 20, noise=0)
    targets[54_321] ^= True
    tracemalloc.start()
    verdict = decide(points, targets)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 54_321 in verdict.conflict
    assert peak < points.nbytes


@pytest.mark.parametrize("wrong", [Neuron((1, 1), 0), [0, 1, 2]])
def test_a_wrong_guess_is_never_returned(wrong, monkeypatch):
    def careless(points, fire, effort, guess=search.guess):
        return guess(points, fire, effort) if effort else wrong

    monkeypatch.setattr(search, "guess", careless)
    assert proved(CORNERS, AND)
    assert not proved(CORNERS, XOR)


def test_another_processor_gives_the_same_certificates():
    script = (
        "from straightcut import decide; from straightcut.gates import corners\n"
        "for gate in corners(8): print(repr(decide(corners(3), gate)))"
    )
    environment = os.environ | {"OPENBLAS_CORETYPE": "Nehalem"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.splitlines() == [repr(decide(corners(3), gate)) for gate in corners(8)]
