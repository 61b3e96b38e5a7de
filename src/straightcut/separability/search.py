"""Guess from some of the rows, check against them all, and try again with what was missed."""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext

import numpy as np

from straightcut.examples import Array, Table, as_examples
from straightcut.neuron import Neuron
from straightcut.proof import Verdict
from straightcut.proof.conflict import Conflict
from straightcut.proof.numbers import as_floats, as_plain, as_whole
from straightcut.proof.weights import margins
from straightcut.separability.rounding import round_decimals, round_floats
from straightcut.separability.widest import widest_cut


def decide(points: Table, targets: Table) -> Verdict:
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
    batch = 200 + 6 * points.shape[1]
    pool, effort = _sample(fire, batch), 0
    while True:
        guess = _guess(points[pool], fire[pool], effort)
        if isinstance(guess, Neuron):
            margin = margins(guess, points, fire)
            if margin.min() > 0:
                return Verdict(guess)
            if margin[pool].min() > 0:
                pool = np.union1d(pool, _lowest(margin, batch))
                continue
        elif guess:
            rows = pool[sorted(guess)]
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


def _guess(points: Array, fire: Array, effort: int) -> Neuron | list[int] | None:
    """A neuron, a conflict, or None if the arithmetic was too coarse to find either.

    Effort 0 uses floats. Effort 1 first takes away the first row exactly, which rescues a large
    offset or 32-bit floats. After that come decimals, twice as long each time.
    """
    if np.count_nonzero(fire) in (0, len(fire)):
        return Neuron((0,) * points.shape[1], int(fire[0]))
    numbers = as_whole(points)[0] if effort else as_floats(points)
    centred = numbers - numbers[0]
    if effort < 2:
        centred = as_floats(centred)
        found = _direction(centred, fire, 1e-9)
        return (
            round_floats(found, centred, points, fire) if isinstance(found, np.ndarray) else found
        )
    digits = 8 * 2**effort
    with localcontext(Context(digits, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])):
        found = _direction(centred * Decimal(1), fire, Decimal(10) ** (-digits * 5 // 8))
        return round_decimals(found, points, fire) if isinstance(found, np.ndarray) else found


def _direction(points: Array, fire: Array, tiny: float | Decimal) -> Array | list[int] | None:
    """The widest cut once every input has the same range, or else a conflict."""
    spans = points.max(axis=0) - points.min(axis=0)
    if not spans.max() < np.inf:
        return None
    spans[spans == 0] = 1
    scaled = points / spans
    rows = np.ones((len(points), len(spans) + 1), points.dtype)
    rows[:, :-1] = scaled - scaled.sum(axis=0) / len(points)
    found = widest_cut(np.where(fire[:, None], rows, -rows), tiny)
    return found[:-1] / spans if isinstance(found, np.ndarray) else found
