"""Two layers with a bend between them, and what is left without the bend."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from straightcut._inputs import Array, Table, as_points


def relu(z: Array) -> Array:
    return np.maximum(0, z)


def no_bend(z: Array) -> Array:
    return z


class Layer:
    """Weighted sums side by side: a row of weights and a bias for each unit.

    Examples:
        >>> Layer([[1, 1], [1, -1]], bias=[0, 10])([[2, 3]])
        array([[5., 9.]])
    """

    def __init__(self, weights: Table, bias: Table) -> None:
        self.weights = as_points(weights, "weights").astype(float)
        self.bias = as_points([np.ravel(bias)], "biases")[0].astype(float)
        if len(self.bias) != len(self.weights):
            raise ValueError("a layer needs one row of weights and one bias for each unit")

    def __call__(self, points: Table) -> Array:
        rows, inputs = as_points(points).astype(float), self.weights.shape[1]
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
    bend: Callable[[Array], Array] = relu

    def hidden(self, points: Table) -> Array:
        """Where each point lands in hidden space."""
        return self.bend(self.first(points))

    def output(self, points: Table) -> Array:
        """A row of outputs for each point."""
        return self.second(self.hidden(points))


def collapse(first: Layer, second: Layer) -> Layer:
    """The one layer that does the work of two."""
    weights = second.weights @ first.weights
    bias = second.weights @ first.bias + second.bias
    return Layer(weights, bias)
