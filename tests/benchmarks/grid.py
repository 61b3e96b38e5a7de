"""The grid search against three nested loops of plain Python."""

from functools import partial

from straightcut.gates import XOR
from straightcut.grid import search_grid
from tests.benchmarks.timing import race
from tests.references import plain_grid


def measure():
    for step in (0.25, 0.125):
        reach = round(5 / step)
        ours = partial(search_grid, XOR, step=step)
        theirs = partial(plain_grid, XOR, [n * step for n in range(-reach, reach + 1)])
        assert ours().neurons_by_score == theirs()
        yield race(f"{ours().tried:,} neurons", ours, "Triple loop", theirs, 100)
