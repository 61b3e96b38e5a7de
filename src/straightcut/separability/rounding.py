"""Turn the direction of a cut into small whole weights and a bias."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import count
from math import gcd

import numpy as np

from straightcut._inputs import Array
from straightcut.neuron import Neuron
from straightcut.proof.numbers import as_fractions, as_whole

HALF = 0.5 - np.pi / 1e4  # just off a half, so that rounding errors break no ties
TIE = 1e-14  # totals closer than this share of their terms may be equal
PATIENCE = 5
SMALL_SIZES = np.geomspace(1, 16, 60)
STEPS = np.linspace(0, 1, 41)[1:]


def round_floats(direction: Array, centred: Array, points: Array, fire: Array) -> Neuron | None:
    """Round the direction at many sizes, and keep the smallest result that parts the classes.

    `centred` is `points` in floats, give or take a shift and a change of unit.
    """
    spans = np.abs(centred).max(axis=0)
    neurons = []
    for weights in _candidates(direction / np.abs(direction).max(), centred, fire, spans):
        totals, tie = centred @ weights, TIE * (np.abs(weights) @ spans)
        top, bottom = totals[~fire].max(), totals[fire].min()
        if not bottom - top > tie:
            continue
        edge = (top - tie <= totals) & (totals <= bottom + tie)
        whole = list(map(int, weights))
        neurons.append(neuron := _with_bias(whole, *as_whole(points[edge]), fire[edge]))
        # If the bias forced the weights up, a later candidate may yet be smaller.
        if (neuron and _size(neuron) <= max(map(abs, whole))) or len(neurons) == PATIENCE:
            break
    return min(filter(None, neurons), key=_size, default=None)


def _size(neuron: Neuron) -> float:
    return max(map(abs, neuron.weights))


def _candidates(unit: Array, centred: Array, fire: Array, spans: Array) -> Iterator[Array]:
    """Whole weights, from the smallest up to a size at which rounding cannot matter."""
    yield np.floor(unit + HALF)
    totals = centred @ unit
    top, bottom = totals[~fire].max(), totals[fire].min()
    gap = bottom - top
    enough = 16 + 4 * spans.sum() / gap
    if not (gap > TIE * (np.abs(unit) @ spans) and enough < np.inf):
        return
    # A table made from a scorecard tends to have a gap of one point, so try that size too.
    sizes = np.sort(np.concatenate([SMALL_SIZES, 16 * (enough / 16) ** STEPS, [max(1, 1 / gap)]]))
    wanted = sizes[:, None] * unit
    distances = 1 + 2 * np.where(fire, totals - bottom, top - totals) / gap
    if len(unit) < len(centred):
        rounded = _round_together(wanted, centred, distances**-4, spans)
    else:  # weights are plentiful, and each costs a pass over all the others
        rounded = np.floor(wanted + HALF)
    near = distances < 1.5  # most candidates fail on these few rows
    silent, firing = rounded @ centred[near & ~fire].T, rounded @ centred[near & fire].T
    yield from rounded[silent.max(axis=1) < firing.min(axis=1)]
    yield np.floor(wanted[-1] + HALF)


def _round_together(wanted: Array, rows: Array, importance: Array, spans: Array) -> Array:
    """Round one weight at a time, and let the others make up for it (Babai's method).

    The aim is to disturb the totals of the important rows as little as possible.
    """
    order = np.argsort(spans, kind="stable")
    units = np.where(spans, spans, 1)[order]
    importance = importance / importance.sum()
    spread = (rows - importance @ rows)[:, order] / units * np.sqrt(importance)[:, None]
    factor = np.linalg.cholesky(spread.T @ spread + 1e-3 * np.eye(len(spans)))
    carry = factor / factor.diagonal() * units[:, None] / units
    errors, rounded = np.zeros(wanted.T.shape), np.empty_like(wanted)
    for i, column in reversed(list(enumerate(order))):
        rounded[:, column] = np.floor(wanted[:, column] + carry[:, i] @ errors + HALF)
        errors[i] = wanted[:, column] - rounded[:, column]
    return rounded


def round_decimals(direction: Array, points: Array, fire: Array) -> Neuron | None:
    """The same search in exact arithmetic, over sizes that are powers of two."""
    numerators, denominator = as_whole(points)
    unit = as_fractions(direction / np.abs(direction).max())

    def attempt(bits: int) -> Neuron | None:
        return _with_bias([round(w * 2**bits) for w in unit], numerators, denominator, fire)

    lengths = range(max(w.denominator for w in unit).bit_length() + 4)
    return attempt(0) or attempt(bisect_left(lengths, True, key=lambda n: bool(attempt(n))))


def _with_bias(weights: list[int], rows: Array, denominator: int, fire: Array) -> Neuron | None:
    """The neuron with these weights, multiplied up if no whole bias fits between the classes."""
    common = gcd(*weights) or 1
    weights = [weight // common for weight in weights]
    totals = rows @ np.array(weights, dtype=object)
    top, bottom = max(totals[~fire]), min(totals[fire])
    if top >= bottom:
        return None
    factors = (digit * 10**power for power in count() for digit in range(1, 10))
    for factor in factors:
        highest, too_low = -factor * top // denominator, -factor * bottom // denominator
        if too_low < highest:
            break
    nearest_zero = min(highest, max(too_low + 1, 0))
    return Neuron(tuple(factor * weight for weight in weights), nearest_zero)
