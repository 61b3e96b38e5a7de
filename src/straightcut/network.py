"""Two layers with a bend between them, and what is left without the bend."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from straightcut._floats import as_floats
from straightcut._inputs import Array, ArrayLike, as_points

Bend = Callable[[Array], Array]


def relu(z: Array) -> Array:
    return np.maximum(0, z)


def tanh(z: Array) -> Array:
    return np.tanh(z)


def sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-z))


def no_bend(z: Array) -> Array:
    return z


BENDS: dict[str, Bend] = {"relu": relu, "tanh": tanh, "sigmoid": sigmoid, "none": no_bend}
"""The activation functions, by name."""

SLOPES: dict[Bend, Bend] = {
    relu: lambda h: h > 0,
    tanh: lambda h: 1 - h * h,
    sigmoid: lambda h: h * (1 - h),
    no_bend: np.ones_like,
}
"""Each bend's slope, worked out from the bend's own output."""


class Layer:
    """Weighted sums side by side: a row of weights and a bias for each unit.

    Examples:
        >>> Layer([[1, 1], [1, -1]], bias=[0, 10])([[2, 3]])
        array([[5., 9.]])
    """

    def __init__(self, weights: ArrayLike, bias: ArrayLike) -> None:
        self.weights = floats(weights, "weights").copy()
        self.bias = floats([list(np.ravel(bias))], "biases")[0]
        if len(self.bias) != len(self.weights):
            raise ValueError("a layer needs one row of weights and one bias for each unit")

    def __call__(self, points: ArrayLike) -> Array:
        rows, inputs = floats(points), self.weights.shape[1]
        if rows.shape[1] != inputs:
            raise ValueError(f"the layer takes {inputs} inputs, but rows have {rows.shape[1]}")
        return rows @ self.weights.T + self.bias


@dataclass(frozen=True)
class Network:
    """A hidden layer, a bend, and an output layer.

    Examples:
        >>> from straightcut.gates import CORNERS
        >>> first, second = Layer([[1, 1], [1, 1]], [0, -1]), Layer([[1, -2]], [0])
        >>> Network(first, second, bend=relu).output(CORNERS).ravel()
        array([0., 1., 1., 0.])
    """

    first: Layer
    second: Layer
    bend: Bend = relu

    def hidden(self, points: ArrayLike) -> Array:
        """Where each point lands in hidden space."""
        return self.bend(self.first(points))

    def output(self, points: ArrayLike) -> Array:
        """A row of outputs for each point."""
        return self.second(self.hidden(points))

    @property
    def parts(self) -> tuple[Array, Array, Array, Array]:
        """w, b, v, c: the weights and biases of each layer, as matrices with a row for a unit."""
        first, second = self.first, self.second
        return first.weights, first.bias[..., None], second.weights, second.bias[..., None]

    def slope(self, h: Array) -> Array:
        """The slope of the bend, where it gave these values."""
        return SLOPES[self.bend](h)


def collapse(first: Layer, second: Layer) -> Layer:
    """The one layer that does the work of two."""
    weights = second.weights @ first.weights
    bias = second.weights @ first.bias + second.bias
    return Layer(weights, bias)


def floats(points: ArrayLike, name: str = "points") -> Array:
    """A checked table, in the floats that a network computes with."""
    rows = as_floats(as_points(points, name))
    if not np.isfinite(rows).all():
        raise ValueError(f"{name} are too large for a network, which computes in floats")
    return rows
