"""A stack is one `Network` whose arrays have an extra first axis, with a place for each seed."""

from collections.abc import Iterator, Sequence

import numpy as np

from straightcut._inputs import Array, check_whole
from straightcut.network import Bend, Layer, Network, no_bend, sigmoid


def random_starts(inputs: int, width: int, bend: Bend, seeds: Sequence[int]) -> Network:
    """Small random weights, smaller in a larger layer, drawn in scikit-learn's order."""
    shapes = [(inputs, width), (width, 1)] if width else [(inputs, 1)]
    draws = [np.empty((len(seeds), ins + 1, outs)) for ins, outs in shapes]  # the biases come last
    random, spread = np.random.RandomState(0), 2 if width and bend is sigmoid else 6
    for index, seed in enumerate(seeds):
        check_whole("a seed", seed, 0, 2**32 - 1)
        random.seed(seed)
        for draw, shape in zip(draws, shapes, strict=True):
            limit = (spread / sum(shape)) ** 0.5
            draw[index] = random.uniform(-limit, limit, draw.shape[1:])
    if not width:  # a first layer that hands each input on unchanged
        draws, bend = [np.tile(np.eye(inputs + 1, inputs), (len(seeds), 1, 1)), *draws], no_bend
    first, second = (_layers(draw[:, :-1].mT.copy(), draw[:, -1].copy()) for draw in draws)
    return Network(first, second, bend)


def groups(stack: Network, rows: int, block: int) -> Iterator[Network]:
    """Views of the stack, each with as many seeds as have `block` hidden values."""
    seeds, width = stack.first.bias.shape
    size = max(1, block // (width * rows))
    for start in range(0, seeds, size):
        w, b, v, c = (weights[start : start + size] for weights in stack.parts)
        yield Network(_layers(w, b[..., 0]), _layers(v, c[..., 0]), stack.bend)


def _layers(weights: Array, bias: Array) -> Layer:
    layer = Layer.__new__(Layer)  # its constructor would copy the arrays, and refuse the extra axis
    layer.weights, layer.bias = weights, bias
    return layer
