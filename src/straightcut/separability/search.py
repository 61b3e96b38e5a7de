"""Guess from some of the rows, check against them all, and try again with what was missed."""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext

import numpy as np

from straightcut.examples import Array, Table, as_examples
from straightcut.neuron import Neuron
from straightcut.proof import Verdict
from straightcut.proof.conflict import Conflict
from straightcut.proof.numbers import as_floats, as_fractions, as_whole
from straightcut.proof.weights import margins
from straightcut.separability.rounding import round_decimals, round_floats
from straightcut.separability.widest import TooCoarse, widest_cut

FLOAT_DIGITS = 16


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
    if rows.dtype == object:
        rows = as_fractions(rows)
    batch = 200 + 6 * rows.shape[1]
    pool, digits = _sample(fire, batch), FLOAT_DIGITS
    while True:
        try:
            guess = _guess(rows[pool], fire[pool], digits)
        except TooCoarse:
            digits *= 2
            continue
        if isinstance(guess, Neuron):
            margin = margins(guess, rows, fire)
            if margin.min() > 0:
                return Verdict(guess)
            if margin[pool].min() > 0:
                pool = np.union1d(pool, np.argsort(margin, kind="stable")[:batch])
                continue
        else:
            chosen = np.sort(pool[guess])
            proof = Conflict(rows[chosen], fire[chosen])
            if proof.holds():
                return Verdict(None, tuple(chosen.tolist()), proof)
        digits *= 2


def _sample(fire: Array, size: int) -> Array:
    """Evenly spaced rows of each class."""
    if len(fire) <= 2 * size:
        return np.arange(len(fire))
    classes = fire.nonzero()[0], (~fire).nonzero()[0]
    return np.sort(np.concatenate([rows[:: 1 + len(rows) // size] for rows in classes]))


@np.errstate(all="ignore")
def _guess(points: Array, fire: Array, digits: int) -> Neuron | list[int]:
    """A neuron or a conflict, as far as arithmetic with this many digits can tell."""
    if np.count_nonzero(fire) in (0, len(fire)):
        return Neuron((0,) * points.shape[1], int(fire[0]))
    if digits == FLOAT_DIGITS:
        floats = as_floats(points)
        centred = floats - floats[0]
        found = _direction(centred, fire, 1e-9)
        return found if isinstance(found, list) else round_floats(found, centred, points, fire)
    with localcontext(Context(digits, Emin=MIN_EMIN, Emax=MAX_EMAX)):
        whole, _ = as_whole(points)
        found = _direction((whole - whole[0]) * Decimal(1), fire, Decimal(10) ** (-digits * 5 // 8))
        return found if isinstance(found, list) else round_decimals(found, points, fire)


def _direction(points: Array, fire: Array, tiny: float | Decimal) -> Array | list[int]:
    """The widest cut once every input has the same range, or else a conflict."""
    spans = np.ptp(points, axis=0)
    if not (spans < np.inf).all():
        raise TooCoarse
    spans[spans == 0] = 1
    scaled = points / spans
    rows = np.ones((len(points), len(spans) + 1), points.dtype)
    rows[:, :-1] = scaled - scaled.sum(axis=0) / len(points)
    rows[~fire] *= -1
    found = widest_cut(rows, tiny)
    return found if isinstance(found, list) else found[:-1] / spans
