"""Guess from some of the rows, check against them all, and try again with what was missed."""

import numpy as np

from straightcut._inputs import Array, ArrayLike, as_examples
from straightcut.neuron import Neuron
from straightcut.proof import Verdict
from straightcut.proof.conflict import Conflict
from straightcut.proof.numbers import as_plain
from straightcut.proof.weights import margins
from straightcut.separability.guess import guess


def decide(points: ArrayLike, targets: ArrayLike) -> Verdict:
    """Decide exactly whether one neuron can get every row right, and prove it.

    A float means the decimal that it prints as, and integers of any size stay exact. The proof
    is checked before it is returned.

    Args:
        points: Rows of inputs.
        targets: For each row, whether to fire: 0/1, False/True or −1/+1.

    Returns:
        Whole-number weights that work, or a set of rows that conflict.

    Raises:
        ValueError: If the points are not a table of finite numbers, or the targets do not match.

    Examples:
        >>> from straightcut.gates import AND, CORNERS, XOR
        >>> decide(CORNERS, AND).neuron
        Neuron(weights=(1, 1), bias=-1)
        >>> decide(CORNERS, XOR).conflict
        (0, 1, 2, 3)
    """
    rows, fire = as_examples(points, targets)
    with np.errstate(all="ignore"):  # an overflow can spoil a guess, but cannot pass a check
        return _search(as_plain(rows), fire)


def _search(points: Array, fire: Array) -> Verdict:
    """A guess that fails on new rows needs those rows. One that fails on its own needs effort."""
    batch = 200 + 6 * points.shape[1]
    pool, effort = _sample(fire, batch), 0
    while True:
        found = guess(points[pool], fire[pool], effort)
        if isinstance(found, Neuron):
            margin = margins(found, points, fire)
            if margin.min() > 0:
                return Verdict(found)
            if margin[pool].min() > 0:
                pool = np.union1d(pool, _lowest(margin, batch))
                continue
        elif found:
            rows = pool[sorted(found)]
            conflict = Conflict(points[rows], fire[rows])
            if conflict.holds():
                return Verdict(None, tuple(rows.tolist()), conflict)
        effort += 1


def _sample(fire: Array, size: int) -> Array:
    """Evenly spaced rows of each class."""
    if len(fire) <= 2 * size:
        return np.arange(len(fire))
    classes = fire.nonzero()[0], (~fire).nonzero()[0]
    return np.sort(np.concatenate([rows[:: 1 + len(rows) // size] for rows in classes]))


def _lowest(values: Array, count: int) -> Array:
    """Where the lowest values are. Among equals the first wins, on any processor."""
    low: Array = (values <= np.partition(values, count)[count]).nonzero()[0]
    return low[values[low].argsort(kind="stable")[:count]]
