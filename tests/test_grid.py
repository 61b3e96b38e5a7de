import tracemalloc
from fractions import Fraction

import pytest

from straightcut.gates import CORNERS, GATES, XOR
from straightcut.grid import search_grid
from tests.references import plain_grid


def test_the_essays_grid():
    search = search_grid(XOR)
    assert (search.tried, search.best_score) == (68_921, 3)


@pytest.mark.parametrize("gate", GATES.values())
def test_counts_match_the_triple_loop_even_in_tenths(gate):
    search = search_grid(gate, limit=0.3, step=0.1)
    assert search.neurons_by_score == plain_grid(gate, [Fraction(n, 10) for n in range(-3, 4)])
    assert search.best.score(CORNERS, gate) == search.best_score


def test_a_grid_ten_times_finer_needs_little_memory():
    tracemalloc.start()
    search = search_grid(XOR, step=0.025)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (search.tried, search.best_score) == (401**3, 3)
    assert peak < 5_000_000


@pytest.mark.parametrize(
    ("limit", "step"), [(5, 0), (5, -1), (-5, 1), (5, 1e-9), (float("nan"), 1)]
)
def test_an_impossible_grid_is_refused(limit, step):
    with pytest.raises(ValueError, match="limit and step"):
        search_grid(XOR, limit, step)
