import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from straightcut.gradient import BENDS, Net, slopes

PLAIN = {"relu": lambda z: max(z, 0), "tanh": math.tanh, "sigmoid": lambda z: 1 / (1 + math.e**-z)}


def plain_loss(net, bend, point, target):
    """One network on one row, a number at a time."""
    total = net.c.item()
    for unit in range(len(net.b)):
        z = net.b[unit].item() + sum(net.w[i, unit].item() * x for i, x in enumerate(point))
        total += net.v[unit].item() * PLAIN[bend](z)
    return math.log1p(math.exp(-total if target else total))


@given(
    bend=st.sampled_from(list(BENDS)),
    inputs=st.integers(1, 3),
    width=st.integers(1, 4),
    target=st.integers(0, 1),
    seed=st.integers(0, 10**6),
)
def test_every_slope_matches_a_finite_difference(bend, inputs, width, target, seed):
    draw = np.random.default_rng(seed).normal
    shapes = [(inputs, width), (width,), (width,), ()]
    net, point = Net(*(draw(size=(*shape, 1, 1)) for shape in shapes)), draw(size=inputs)
    found = slopes(net, BENDS[bend], point.reshape(-1, 1, 1, 1), np.array([[target]]))
    for weights, slope in zip(net, found, strict=True):
        for index, weight in np.ndenumerate(weights.copy()):
            losses = []
            for change in 1e-6, -1e-6, 0:
                weights[index] = weight + change
                losses.append(plain_loss(net, bend, point, target))
            assert slope[index] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-7)
