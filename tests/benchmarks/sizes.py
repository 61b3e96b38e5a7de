"""Each public function of the mathematics: small, and ten times its usual size in each dimension.

There is no peer here. The comparison is the time at the usual size, scaled in proportion, so a
ratio well under 1 at ten times shows a cost that grows faster than its input.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from straightcut import Neuron, decide, train
from straightcut.backprop import train_networks
from straightcut.counting import cover, families, r_and_gamma
from straightcut.gates import XOR, corners, parity
from straightcut.grid import search_grid
from straightcut.network import Layer, Network, collapse
from tests.benchmarks.decide import cloud
from tests.benchmarks.timing import race

TABLE = {"rows": 1000, "inputs": 10}


def on_table(function, noise=0.0, decimals=17):
    def prepare(rows, inputs, **settings):
        points, targets = cloud(rows, inputs, noise)
        return partial(function, points.round(decimals), targets, **settings)

    return prepare


def neuron(method):
    def prepare(rows, inputs):
        made = Neuron(tuple(np.linspace(-1, 1, inputs).tolist()), 0.5)
        return partial(method, made, cloud(rows, inputs, 0)[0])

    return prepare


def layers(inputs, width):
    draw = np.random.default_rng(0).normal
    return Layer(draw(size=(width, inputs)), draw(size=width)), Layer([draw(size=width)], [0])


def network(rows, inputs, width):
    return partial(Network(*layers(inputs, width)).output, cloud(rows, inputs, 0)[0])


def updates(points, targets, passes):
    return train(points, targets, passes).updates


def networks(points, targets, seeds, **settings):
    return train_networks(points, targets, seeds=range(seeds), **settings).solved


def proof(points, targets):
    return str(decide(points, targets))


def by_count(function, rows):
    """For a function whose size is the number of corners."""
    return partial(function, round(np.log2(rows)))


def grid(neurons):
    return partial(search_grid, XOR, step=10 / neurons ** (1 / 3))


# What makes a call of a given size, and the usual size.
CASES = {
    "train": (on_table(train, noise=0.05), TABLE | {"passes": 10}),
    "train, in decimals": (on_table(train, noise=0.05, decimals=1), TABLE | {"passes": 10}),
    "Run.updates": (on_table(updates, noise=0.05), TABLE | {"passes": 10}),
    "decide, a cut": (on_table(decide), TABLE),
    "decide, a printed conflict": (on_table(proof, noise=0.5), TABLE),
    "r_and_gamma": (on_table(r_and_gamma), TABLE),
    "Neuron.totals": (neuron(Neuron.totals), TABLE),
    "Neuron.outputs": (neuron(Neuron.outputs), TABLE),
    "Network.output": (network, TABLE | {"width": 10}),
    "collapse": (lambda **size: partial(collapse, *layers(**size)), {"inputs": 10, "width": 10}),
    "train_networks": (on_table(networks), TABLE | {"width": 10, "seeds": 2, "steps": 100}),
    "cover": (lambda inputs: partial(cover, 2 * inputs, inputs), {"inputs": 1000}),
    "cover, few inputs": (lambda points: partial(cover, points, 10), {"points": 1000}),
    "corners": (partial(by_count, corners), {"rows": 1024}),
    "parity": (partial(by_count, parity), {"rows": 1024}),
    "search_grid": (grid, {"neurons": 68_921}),
}


def measure():
    yield race("families, small", partial(families, 2), "Usual", partial(families, 4), None, 0.1)
    for name, (prepare, usual) in CASES.items():
        small = {dimension: max(2, size // 100) for dimension, size in usual.items()}
        yield race(f"{name}, small", prepare(**small), "Usual", prepare(**usual), None, 0.1)
        for dimension, size in usual.items():
            large = prepare(**usual | {dimension: 10 * size})
            case = f"{name}, {10 * size:,} {dimension}"
            result = race(case, large, "Ten times the usual", prepare(**usual), None, 0.1)
            yield replace(result, theirs=10 * result.theirs)
