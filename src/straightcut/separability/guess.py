"""Guess a neuron or a conflict. Nothing here is trusted until `proof` has checked it."""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext

import numpy as np

from straightcut._floats import as_floats
from straightcut._inputs import Array
from straightcut.neuron import Neuron
from straightcut.proof.numbers import as_whole
from straightcut.separability.rounding import round_decimals, round_floats
from straightcut.separability.widest import widest_cut


def guess(points: Array, fire: Array, effort: int) -> Neuron | list[int] | None:
    """A neuron, the rows of a conflict, or None if the arithmetic was too coarse for either.

    Effort 0 uses floats, in the table's own units, which gives the smallest weights. Effort 1
    takes away the first row exactly and gives every input the same range, which is kinder to
    floats. After that come decimals, twice as long each time.
    """
    if np.count_nonzero(fire) in (0, len(fire)):
        return Neuron((0,) * points.shape[1], int(fire[0]))
    numbers = as_whole(points)[0] if effort else as_floats(points)
    centred = numbers - numbers[0]
    if effort < 2:
        centred = as_floats(centred)
        found = _direction(centred, fire, tiny=1e-12, reach=1 if effort else 10**7)
        if isinstance(found, np.ndarray):
            return round_floats(found, centred, points, fire)
        return found
    digits = 8 * 2**effort
    with localcontext(Context(digits, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])):
        tiny = Decimal(10) ** (-digits * 3 // 4)
        found = _direction(centred * Decimal(1), fire, tiny, reach=1)
        return round_decimals(found, points, fire) if isinstance(found, np.ndarray) else found


def _direction(
    points: Array, fire: Array, tiny: float | Decimal, reach: int
) -> Array | list[int] | None:
    """The widest cut's weights, or else a conflict.

    Each input's range is first brought to between 1 and `reach`, and then all shrink to fit in 1.
    """
    spans = points.max(axis=0) - points.min(axis=0)
    longest = spans.max()
    if not longest < np.inf:
        return None
    spans[spans == 0] = longest or type(tiny)(1)
    units = spans / np.minimum(np.maximum(spans, 1), reach) * min(max(longest, 1), reach)
    rows = np.ones((len(points), len(spans) + 1), points.dtype, order="F")
    scaled = np.divide(points, units, out=rows[:, :-1])
    scaled -= scaled.sum(axis=0) / len(points)
    rows *= np.where(fire, 1, -1).astype(rows.dtype)[:, None]
    found = widest_cut(rows, tiny)
    return found[:-1] / units if isinstance(found, np.ndarray) else found
