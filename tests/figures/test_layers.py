"""Pictures of a network hold for any weights and any width."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from straightcut import Neuron
from straightcut.figures.layers import fold, two_spaces
from straightcut.figures.markup import rounded
from straightcut.figures.two_lines import INPUT, firing_region, two_lines
from straightcut.figures.wiring import network_diagram
from straightcut.gates import CORNERS, XOR
from straightcut.network import Layer, Network
from tests.figures.reading import frames, marks, parse, shaded

ESSAY = Network(Layer([[1, 1], [1, 1]], [0, -1]), Layer([[1, -2]], [-0.5]))


@st.composite
def networks(draw, widths=(1, 2, 3, 6)):
    width, scale = draw(st.sampled_from(widths)), draw(st.sampled_from([0.01, 1, 1000]))
    normal = np.random.default_rng(draw(st.integers(0, 999))).normal
    first = Layer(scale * normal(size=(width, 2)), scale * normal(size=width))
    return Network(first, Layer(normal(size=(1, width)), scale * normal(size=1)))


def assert_true_to(network, picture, size):
    """The marks are in view, and a ring means a label on the wrong side of the shading."""
    places, labels, rings = zip(*marks(picture), strict=True)
    assert np.min(places) >= 10
    assert np.max(places) <= size - 10
    assert sum(rings) == ((network.output(CORNERS).ravel() > 0) != XOR).sum()
    for (x, y), label, ringed in zip(places, labels, rings, strict=True):
        around = shaded(picture, [(x + a, y + b) for a in (-0.3, 0.3) for b in (-0.3, 0.3)])
        assert label ^ ringed in around


@given(networks())
def test_hidden_space_is_true_to_the_network(network):
    assert_true_to(network, parse(two_spaces("", network, XOR)).select(".panel")[1], 166)


@settings(max_examples=12)
@given(networks())
def test_the_fold_ends_true_to_the_network_and_tells_no_other_story(network):
    track = frames(fold("", network, XOR))["on"]
    assert_true_to(network, track[-1], 260)
    assert not any("have met" in frame.text for frame in track)


@pytest.mark.parametrize(("relu", "wrong"), [("on", 0), ("off", 1)])
def test_the_fold_joins_the_ones_and_needs_its_relu(relu, wrong):
    track = frames(fold("", ESSAY, XOR))[relu]
    ones = [{place for place, label, _ in marks(frame) if label} for frame in (track[0], track[-1])]
    assert list(map(len, ones)) == [2, 1]
    assert "The 1s have met" in track[10].text
    assert len(track[-1].select(".ring")) == wrong


def test_a_network_of_zeros_is_still_drawn():
    blank = Network(Layer(np.zeros((3, 2)), np.zeros(3)), Layer(np.zeros((1, 3)), [0]))
    for figure in (fold("", blank, XOR), two_spaces("", blank, XOR)):
        assert "nan" not in str(figure)
        assert "2 of 4 right" in str(figure)


@given(networks())
def test_the_diagram_writes_in_every_number(network):
    words = [
        label.text.removeprefix("bias ")
        for label in parse(network_diagram("", network)).select("text")
    ]
    numbers = [rounded(number) for part in network.parts for number in part.flat]
    assert sorted(word for word in words if re.match(r"−?\d", word)) == sorted(numbers)


@pytest.mark.parametrize(
    ("second", "reason"),
    [(Layer([[1, 2, 3]], [0]), "takes 3 inputs"), (Layer(np.eye(2), [0, 0]), "the network has 2")],
)
def test_networks_that_cannot_be_drawn_get_words(second, reason):
    network = Network(ESSAY.first, second)
    figures = [draw("", network, XOR) for draw in (fold, two_spaces)]
    for figure in [*figures, network_diagram("", network), two_lines("", network)]:
        assert reason in figure.picture.alternative


@given(st.integers(0, 999))
def test_the_shaded_band_is_where_the_network_fires(seed):
    random = np.random.default_rng(seed)
    numbers, probes = random.normal(size=(3, 3)), random.uniform(-0.6, 1.6, (30, 2))
    network = Network(
        Layer(numbers[:2, :2], numbers[:2, 2]), Layer(numbers[2:, :2], numbers[2:, 2])
    )
    region = firing_region(*(Neuron((a, b), c) for a, b, c in numbers), INPUT.window)
    totals = network.output(probes).ravel()
    clear = abs(totals) > 0.02
    assert shaded(parse(INPUT.shade(*region)), map(INPUT.at, probes[clear])) == list(
        totals[clear] > 0
    )
