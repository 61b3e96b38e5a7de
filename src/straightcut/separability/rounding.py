"""Turn the direction of a cut into small whole weights and a bias."""

from bisect import bisect_left
from fractions import Fraction
from itertools import count
from math import ceil, gcd

import numpy as np

from straightcut.examples import Array
from straightcut.neuron import Neuron
from straightcut.proof.numbers import as_fractions, as_whole
from straightcut.separability.widest import TooCoarse

HALF = 0.5 - np.pi / 1e4  # just off a half, so that rounding errors break no ties
SMALL = np.arange(1, 13)


def round_floats(direction: Array, centred: Array, points: Array, fire: Array) -> Neuron:
    """Try the direction at many sizes at once, and keep the smallest whose rounding works."""
    spans = np.ptp(centred, axis=0)
    candidates = _candidates(direction, centred, spans, fire)
    silent, firing = candidates @ centred[~fire].T, candidates @ centred[fire].T
    top, bottom = silent.max(axis=1), firing.min(axis=1)
    ties = 1e-12 * (np.abs(candidates) @ spans)
    for i in (bottom - top > ties).nonzero()[0]:
        edge = np.empty_like(fire)
        edge[~fire], edge[fire] = silent[i] >= top[i] - ties[i], firing[i] <= bottom[i] + ties[i]
        if neuron := _with_bias(list(map(int, candidates[i])), *as_whole(points[edge]), fire[edge]):
            return neuron
    raise TooCoarse


def _candidates(direction: Array, centred: Array, spans: Array, fire: Array) -> Array:
    """Rows of whole weights, from the smallest up to a size at which rounding cannot matter."""
    direction = direction / np.abs(direction).max()
    totals = centred @ direction
    gap = totals[fire].min() - totals[~fire].max()
    enough = max(2 * spans.sum() / gap, 16)
    sizes = np.concatenate([SMALL, 12 * (enough / 12) ** (np.arange(1, 41) / 40)])
    rounded: Array = np.floor(sizes[:, None] * direction + HALF)
    return rounded


def round_decimals(direction: Array, points: Array, fire: Array) -> Neuron:
    """The same search in exact arithmetic, over sizes that are powers of two."""
    numerators, denominator = as_whole(points)
    unit = as_fractions(direction / np.abs(direction).max())

    def attempt(bits: int) -> Neuron | None:
        return _with_bias([round(w * 2**bits) for w in unit], numerators, denominator, fire)

    most = max(w.denominator for w in unit).bit_length() + 4
    if neuron := attempt(0) or attempt(
        bisect_left(range(most), True, key=lambda b: bool(attempt(b)))
    ):
        return neuron
    raise TooCoarse


def _with_bias(weights: list[int], rows: Array, denominator: int, fire: Array) -> Neuron | None:
    """The neuron with these weights, multiplied up if no whole bias fits between the classes."""
    common = gcd(*weights) or 1
    weights = [weight // common for weight in weights]
    totals = rows @ np.array(weights, dtype=object)
    top, bottom = totals[~fire].max(), totals[fire].min()
    if top >= bottom:
        return None
    factors = (digit * 10**power for power in count() for digit in range(1, 10))
    factor = next(f for f in factors if -f * top // denominator * denominator + f * bottom > 0)
    # Of the cut-offs that fit, take the one nearest to zero.
    lowest, beyond = (ceil(Fraction(factor * total, denominator)) for total in (top, bottom))
    return Neuron(tuple(factor * weight for weight in weights), -min(max(lowest, 0), beyond - 1))
