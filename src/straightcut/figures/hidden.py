"""Hidden space, as a flat picture can show it."""

import numpy as np

from straightcut._inputs import Array
from straightcut.gates import CORNERS
from straightcut.network import Layer, Network
from straightcut.neuron import Neuron


def units(layer: Layer) -> list[Neuron]:
    """Each unit of a layer, as the neuron that has its weights."""
    rows = zip(layer.weights.tolist(), layer.bias.tolist(), strict=True)
    return [Neuron(tuple(weights), bias) for weights, bias in rows]


def why_not(network: Network) -> str:
    """Why the network cannot be drawn on the four corners, or nothing if it can."""
    (width, inputs), (outputs, taken) = network.first.weights.shape, network.second.weights.shape
    if inputs != 2:
        return f"This picture has two inputs, and the network takes {inputs}."
    if taken != width:
        return f"The first layer has {width} units, but the second takes {taken} inputs."
    if outputs != 1:
        return f"This picture has one output unit, and the network has {outputs}."
    if not np.abs([*network.first(CORNERS).flat, *network.hidden(CORNERS).flat]).max() < 1e100:
        return "The hidden values are too large to draw."
    return ""


class HiddenView:
    """With more than two units, hidden space is turned until the output's cut is edge-on.

    So every point keeps its true side of the cut, and its true distance from it.
    """

    def __init__(self, network: Network) -> None:
        [self.output] = units(network.second)
        weights = network.second.weights[0]
        self.width = len(weights)
        if self.width <= 2:
            self.basis = np.eye(self.width, 2)
            self.axes = ("h₁", "h₂" if self.width == 2 else "")
            self.title = "Hidden space"
        else:
            self.basis = _edge_on(weights, network.hidden(CORNERS))
            self.axes = ("", "")
            self.title = f"{self.width} units, edge-on"
        self.cut = Neuron(tuple((weights @ self.basis).tolist()), self.output.bias)

    def flat(self, hidden: Array) -> Array:
        return hidden @ self.basis


def _edge_on(weights: Array, hidden: Array) -> Array:
    """Two square directions: along the weights, and where the points spread most besides."""
    across = _unit(weights) if weights.any() else np.eye(len(weights))[0]
    offsets = (hidden[:, None] - hidden).reshape(-1, len(weights))
    offsets = offsets - np.outer(offsets @ across, across)
    longest = max(offsets, key=lambda offset: float(offset @ offset))
    is_spread = np.abs(longest).max() > 1e-9 * np.abs(hidden).max()
    return np.column_stack([across, _unit(longest) if is_spread else 0 * longest])


def _unit(vector: Array) -> Array:
    return vector / np.linalg.norm(vector)
