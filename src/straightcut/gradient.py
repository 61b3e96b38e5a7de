"""One hidden layer, forwards and backwards, and a step of gradient descent.

`x` has a column for each example, and so have `h`, `y`, `error` and `blame`. `.mT` swaps a
matrix's rows and columns. numpy multiplies a stack of matrices as it does one, so the same lines
train a thousand networks at once.
"""

import numpy as np

from straightcut._inputs import Array
from straightcut.network import Network, sigmoid

Arrays = tuple[Array, ...]

BLOCK = 12_000  # hidden values worked on at once; larger arrays are slow to allocate and to read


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


def descend(
    net: Network, x: Array, target: Array, rate: float, steps: int = 1, hidden: bool = True
) -> None:
    """At each step, move every weight, in place, by the rate times its average push.

    A push is the slope of the loss with its sign turned, so it points downhill. If `hidden` is
    false, the first layer stays as it is.
    """
    pace = rate / x.shape[1]
    size = max(BLOCK // net.first.bias.shape[-1], 256)
    cuts = range(size, x.shape[1], size)
    blocks = list(zip(np.hsplit(x, cuts), np.split(target.ravel(), cuts), strict=True))
    moving = list(enumerate(net.parts))[0 if hidden else 2 :]
    for _ in range(steps):
        for pushes in [backward(net, *block) for block in blocks]:
            for part, weights in moving:
                weights += pace * pushes[part]
