"""Floats are quick, but they round. This says how far they can be trusted on a table."""

from math import ceil, log10

import numpy as np

from straightcut._inputs import Array

DIGITS = 12  # floats hold 15, which leaves room for the weights to outgrow the inputs


def as_floats(numbers: Array) -> Array:
    """The nearest floats. Past their range all are NaN, and then they prove nothing."""
    try:
        return numbers.astype(float, copy=False)
    except OverflowError:
        return np.full(numbers.shape, np.nan)


def is_short_float(points: Array) -> bool:
    return points.dtype.kind == "f" and points.itemsize < 8


class Floats:
    """A table of points, and the same table in floats.

    Attributes:
        reach: The size of the largest input, or 1 if that is more.
        places: 0 for whole numbers, decimal places enough for short decimals, or else None.
    """

    def __init__(self, points: Array) -> None:
        self.points, self.x = points, as_floats(points)
        self.reach = float(max(self.x.max(), -self.x.min(), 1))
        stored = np.finfo(points.dtype if is_short_float(points) else float)
        self._share, self._speck = float(stored.eps), float(stored.smallest_normal)
        self.places = self._places(min(DIGITS, stored.precision))
        if self.places:
            self.x = self.x.round(self.places)

    def doubt(self, w: Array, b: float) -> float:
        """More than rounding can move the total of any row."""
        size = float(abs(w).sum())
        error = 2 * (len(w) + 2) * 2.0**-52 + 2 * self._share
        return error * (self.reach * size + abs(b)) + self._speck * (size + self.reach * len(w))

    def are_exact(self, w: Array, b: float) -> bool:
        """Whether the totals of these weights involve no rounding at all."""
        if self.places != 0:
            return self.reach < np.inf and not np.count_nonzero(w)
        small = self.reach**2 * w.dot(w) * len(w) < 2**100 and abs(b) < 2**50
        return small and b % 1 == 0 and not np.count_nonzero(w % 1)

    def _places(self, digits: int) -> int | None:
        if self.points.dtype.kind in "biu":
            return 0
        if not self.reach < 10**digits:
            return None
        for places in 0, digits - ceil(log10(self.reach)):
            if self._fit(slice(1), places) and self._fit(slice(None), places):
                return places
        return None

    def _fit(self, rows: slice, places: int) -> bool:
        rounded, points = self.x[rows].round(places), self.points[rows]
        if points.dtype == object and places:  # no float equals a Fraction or Decimal of 0.1
            points = self.x[rows]
        return bool((rounded.astype(points.dtype, copy=False) == points).all())
