import numpy as np
import pytest
from bs4 import BeautifulSoup

from straightcut.backprop import train_networks
from straightcut.figures.training import INPUT, SHOWN_STEPS, blame_diagram, replay
from straightcut.gates import CORNERS, XOR
from straightcut.network import Layer, Network
from tests.figures.reading import frames
from tests.figures.test_outline import winding


def parse(markup):
    return BeautifulSoup(str(markup), "html.parser")


@pytest.fixture(scope="module")
def tracks():
    start = train_networks(CORNERS, XOR, seeds=[0, 1], steps=0)
    return list(frames(replay("", start, XOR, ["solves", "sticks"])).values())


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("frame", [0, 7, -1])
def test_a_frame_shows_the_network_trained_for_that_long(tracks, seed, frame):
    picture = words = tracks[seed][frame]
    trained = train_networks(CORNERS, XOR, seeds=[seed], steps=SHOWN_STEPS[frame])
    assert f"loss {trained.loss[0]:.2f}" in words.text
    assert ", ".join(f"{y:.2f}" for y in trained.outputs[0]) in words.text
    assert len(picture.select(".wrong")) == 2 * (abs(trained.outputs[0] - XOR) >= 0.4).sum()

    loops = [
        np.array([pair.split(",") for pair in shape["points"].split()], dtype=float)
        for shape in picture.select("polyline.firing")
    ]
    probes = np.random.default_rng(0).uniform(-0.5, 1.5, (100, 2))
    totals = trained.network(0).output(probes).ravel()
    clear = abs(totals) > 0.3
    shaded = [any(winding(loop, INPUT.at(probe)) for loop in loops) for probe in probes[clear]]
    assert clear.sum() > 30
    assert shaded == (totals[clear] > 0).tolist()


def test_the_diagram_carries_the_numbers_worked_by_hand():
    net = Network(Layer([[1, 1], [1, 1]], [0, -1]), Layer([[1, -2]], [0]))
    labels = parse(blame_diagram("", net, (1, 1), 0)).select("text")
    expected = {"h₁ = 2", "h₂ = 1", "y = 0.5", "error −0.5", "blame −0.5", "blame 1"}
    assert expected <= {label.text for label in labels}
