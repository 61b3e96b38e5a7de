import math
from inspect import getsource

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from straightcut.backprop import train_networks
from straightcut.gates import CORNERS, XOR
from straightcut.gradient import backward, forward
from straightcut.network import BENDS, Layer, Network, sigmoid

PLAIN = {
    "relu": lambda z: max(z, 0),
    "tanh": math.tanh,
    "sigmoid": lambda z: 1 / (1 + math.e**-z),
    "none": lambda z: z,
}


def plain_loss(network, bend, point, target):
    """One network on one row, a number at a time."""
    first, second = network.first, network.second
    total = second.bias[0]
    for weights, bias, v in zip(first.weights, first.bias, second.weights[0], strict=True):
        total += v * PLAIN[bend](bias + sum(weights * point))
    return math.log1p(math.exp(-total if target else total))


@given(
    bend=st.sampled_from(list(BENDS)),
    inputs=st.integers(1, 3),
    width=st.integers(1, 4),
    targets=st.lists(st.integers(0, 1), min_size=1, max_size=3),
    seed=st.integers(0, 10**6),
)
def test_every_push_is_the_fall_in_the_loss(bend, inputs, width, targets, seed):
    draw = np.random.default_rng(seed).normal
    first = Layer(draw(size=(width, inputs)), draw(size=width))
    network = Network(first, Layer(draw(size=(1, width)), draw(size=1)), BENDS[bend])
    points = draw(size=(len(targets), inputs))
    examples = list(zip(points, targets, strict=True))
    pushes = backward(network, points.T, np.array(targets))
    for weights, push in zip(network.parts, pushes, strict=True):
        for index, weight in np.ndenumerate(weights.copy()):
            losses = []
            for change in -1e-6, 1e-6, 0:
                weights[index] = weight + change
                losses.append(sum(plain_loss(network, bend, *example) for example in examples))
            assert push[index] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-7)


def test_the_hand_made_network_runs_forwards():
    made = Network(Layer([[1, 1], [1, 1]], [0, -1]), Layer([[1, -2]], [-0.5]))
    h, y = forward(made, np.array(CORNERS).T)
    assert (made.hidden(CORNERS) == h.T).all()
    assert (sigmoid(made.output(CORNERS)) == y.T).all()
    assert (y[0] > 0.5).tolist() == list(XOR)


@pytest.mark.parametrize(
    ("function", "old", "new"),
    [(forward, "w @ x + b", "w @ x"), (backward, "target - y", "y - target")],
)
def test_training_runs_the_code_that_is_shown(monkeypatch, function, old, new):
    assert max(map(len, getsource(function).splitlines())) <= 46  # it is edited on a phone
    loss = train_networks(CORNERS, XOR, steps=300).loss
    edited = dict(function.__globals__)
    exec(getsource(function).replace(old, new), edited)
    monkeypatch.setattr(function, "__code__", edited[function.__name__].__code__)
    assert train_networks(CORNERS, XOR, steps=300).loss > 5 * loss
