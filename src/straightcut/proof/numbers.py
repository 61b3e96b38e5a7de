"""A table's numbers two ways: exactly, and as floats with a known error."""

from decimal import Decimal
from fractions import Fraction
from math import lcm

import numpy as np

from straightcut._inputs import Array
from straightcut.neuron import exact

EPSILON = 2.0**-52


def as_whole(points: Array) -> tuple[Array, int]:
    """The table exactly: Python integers, and the denominator that they share."""
    if points.dtype.kind in "biu":
        return points.astype(object) + 0, 1  # adding 0 turns True into 1
    if points.dtype.kind == "f":
        values = np.unique(points)
        places = values.searchsorted(points)
        ratios = [Decimal(str(value)).as_integer_ratio() for value in values]
    else:
        places = np.arange(points.size).reshape(points.shape)
        ratios = [exact(value).as_integer_ratio() for value in points.flat]
    denominator = lcm(*(below for _, below in ratios))
    numerators = [above * (denominator // below) for above, below in ratios]
    return np.array(numerators, dtype=object)[places], denominator


def as_fractions(points: Array) -> Array:
    """The table with every number a `Fraction`."""
    fractions: list[Fraction] = [exact(value) for value in points.flat]
    return np.array(fractions, dtype=object).reshape(points.shape)


def as_plain(points: Array) -> Array:
    """The same table, with no float hidden among Python objects, where it would mean its bits."""
    if points.dtype != object or set(map(type, points.flat)) <= {int, Fraction, Decimal}:
        return points
    return as_fractions(points)
