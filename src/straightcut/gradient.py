"""One hidden layer, forwards and backwards: its answer, and the slope of its loss.

Arrays have the axes (input, unit, row, seed), less any leading ones that they do not need. So
`sum` adds over inputs or over units, and the code for a thousand networks reads like the code
for one. It also adds in a fixed order, so that no seed's rounding depends on the others.
"""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

import numpy as np

from straightcut._inputs import Array
from straightcut.network import relu


def sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-z))


def tanh(z: Array) -> Array:
    return 2 / (1 + np.exp(-2 * z)) - 1  # about twice as quick as np.tanh


class Bend(NamedTuple):
    """An activation function, and its slope in terms of its own output."""

    of: Callable[[Array], Array]
    slope: Callable[[Array], Array]


BENDS = {
    "relu": Bend(relu, lambda h: h > 0),
    "tanh": Bend(tanh, lambda h: 1 - h * h),
    "sigmoid": Bend(sigmoid, lambda h: h * (1 - h)),
}


class Net(NamedTuple):
    """The hidden units' weights `w` and biases `b`, and the output's weights `v` and bias `c`."""

    w: Array
    b: Array
    v: Array
    c: Array


def forward(
    net: Net,
    bend: Bend,
    x: Array,
) -> tuple[Array, Array]:
    h = bend.of(sum(net.w * x) + net.b)
    y = sigmoid(sum(net.v * h) + net.c)
    return h, y


def slopes(
    net: Net,
    bend: Bend,
    x: Array,
    target: Array,
) -> Net:
    h, y = forward(net, bend, x)
    miss = y - target
    blame = miss * net.v * bend.slope(h)
    return Net(
        w=blame * x,
        b=blame,
        v=miss * h,
        c=miss,
    )


def descend(net: Net, bend: Bend, x: Array, target: Array, rate: float) -> Net:
    """Move every weight against its slope, averaged over the rows."""
    pace = rate / len(target)
    pairs = zip(net, slopes(net, bend, x, target), strict=True)
    return Net(*(weight - pace * _add_rows(slope) for weight, slope in pairs))


def _add_rows(values: Array) -> Array:
    return reduce(np.add, (values[..., row : row + 1, :] for row in range(values.shape[-2])))
