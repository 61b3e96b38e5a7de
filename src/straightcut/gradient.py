"""One hidden layer, forwards and backwards, and a step of gradient descent.

`x` has a column for each example, and so have `h`, `y`, `error` and `blame`. `.mT` swaps a
matrix's rows and columns. numpy multiplies a stack of matrices as it does one, so the same lines
train a thousand networks at once.
"""

import numpy as np

from straightcut._inputs import Array
from straightcut.network import Network, sigmoid

Arrays = tuple[Array, ...]


def forward(net: Network, x: Array) -> Arrays:
    w, b, v, c = net.parts
    h = net.bend(w @ x + b)
    y = sigmoid(v @ h + c)
    return h, y


def backward(
    net: Network,
    x: Array,
    target: Array,
) -> Arrays:
    h, y = forward(net, x)
    v = net.second.weights
    error = target - y
    blame = error * v.mT * net.slope(h)
    ones = np.ones((x.shape[1], 1))
    return (
        blame @ x.mT,  # the push on w
        blame @ ones,  # on b
        error @ h.mT,  # on v
        error @ ones,  # on c
    )


def descend(net: Network, x: Array, target: Array, rate: float, hidden: bool = True) -> None:
    """Move every weight, in place, by the rate times its push, averaged over the examples.

    A push is the slope of the loss with its sign turned, so it points downhill. If `hidden` is
    false, the first layer stays as it is.
    """
    pace = rate / x.shape[1]
    moves = list(zip(net.parts, backward(net, x, target), strict=True))
    for weights, push in moves if hidden else moves[2:]:
        weights += pace * push
