"""Check a neuron against every row, exactly, at nearly the speed of floats."""

import numpy as np

from straightcut._floats import as_floats, is_short_float
from straightcut._inputs import Array
from straightcut.neuron import Neuron
from straightcut.proof.numbers import EPSILON, as_whole

BLOCK = 2**16  # cells at a time, so that a long table is never copied


@np.errstate(all="ignore")
def margins(neuron: Neuron, points: Array, fire: Array) -> Array:
    """How far each row's total is on its proper side of zero, for whole-number weights.

    The size is approximate. The sign is exact: positive if and only if the row is right.
    """
    step = max(1, BLOCK // points.shape[1])
    weights = np.array([*neuron.weights, neuron.bias], dtype=object)
    rounded = as_floats(weights)
    totals = np.empty(len(points))
    for start in range(0, len(points), step):
        block = points[start : start + step]
        found, error = _float_totals(block, rounded)
        unsure = np.flatnonzero(~(np.abs(found) > error))
        if len(unsure):
            found[unsure] = np.where(_fires(block[unsure], weights), EPSILON, -EPSILON)
        totals[start : start + step] = found
    return np.where(fire, totals, -totals)


def _float_totals(points: Array, weights: Array) -> tuple[Array, Array]:
    """Each row's total in floats, and a bound on its error in any order of summing."""
    rows, sizes = as_floats(points), np.abs(weights)
    stored = np.finfo(points.dtype if is_short_float(points) else float)
    share, speck = float(stored.eps), float(stored.smallest_normal)  # from the decimal meant
    size = np.abs(rows) @ sizes[:-1] + sizes[-1]
    error = 2 * (share + len(weights) * EPSILON) * size + speck * sizes.sum()
    totals = rows @ weights[:-1] + weights[-1]
    if points.dtype.kind in "biu":  # whole totals: above 0 means above a half
        totals -= 0.5
    return totals, error


def _fires(points: Array, weights: Array) -> Array:
    numerators, denominator = as_whole(points)
    fires: Array = numerators @ weights[:-1] + denominator * weights[-1] > 0
    return fires
