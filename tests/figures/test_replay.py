import numpy as np
import pytest

from straightcut.backprop import train_networks
from straightcut.figures.replay import INPUT, replay
from straightcut.gates import CORNERS, XOR, corners, parity
from tests.figures.reading import frames, marks, points
from tests.figures.test_outline import winding

SETTINGS = [
    {"steps": 1000},
    {"steps": 300, "width": 3, "rate": 0.5},
    {"steps": 500, "width": 8, "bend": "relu"},
    {"steps": 200, "width": 1, "bend": "sigmoid", "rate": 9},
    {"steps": 100, "width": 0},
]


@pytest.mark.parametrize("settings", SETTINGS)
@pytest.mark.parametrize("frame", [0, 7, -1])
def test_a_frame_shows_the_network_trained_for_that_long(settings, frame):
    networks = train_networks(CORNERS, XOR, seeds=[5, 1], **settings)
    picture = list(frames(replay("", networks, XOR)).values())[1][frame]
    steps = int(picture.strong.text.split()[1].strip(":").replace(",", ""))
    assert frame != -1 or steps == settings["steps"]
    trained = train_networks(CORNERS, XOR, seeds=[1], **settings | {"steps": steps})
    assert f"loss {trained.loss[0]:.2f}" in picture.text
    assert ", ".join(f"{y:.2f}" for y in trained.outputs[0]) in picture.text
    assert len(picture.select(".ring")) == 2 * (abs(trained.outputs[0] - XOR) >= 0.4).sum()
    assert all(10 < value < INPUT.size - 10 for place, *_ in marks(picture) for value in place)

    loops = [points(shape["points"]) for shape in picture.select("polyline.firing")]
    probes = np.random.default_rng(0).uniform(-0.5, 1.5, (100, 2))
    totals = trained.network(0).output(probes).ravel()
    clear = abs(totals) > 0.1 * abs(totals).max()
    shaded = [sum(winding(loop, INPUT.at(probe)) for loop in loops) != 0 for probe in probes[clear]]
    assert clear.sum() > 30
    assert shaded == (totals[clear] > 0).tolist()


def test_tracks_are_named_for_their_seeds_and_endings():
    figure = replay("", train_networks(CORNERS, XOR, seeds=[0, 1]), XOR)
    assert list(frames(figure)) == ["Seed 0: solves it", "Seed 1: sticks"]


def test_no_training_is_one_frame_and_other_data_gets_words():
    [track] = frames(replay("", train_networks(CORNERS, XOR, steps=0), XOR)).values()
    assert len(track) == 1
    cube = train_networks(corners(3), parity(3), steps=1)
    assert "takes 3" in replay("", cube, parity(3)).picture.alternative
    moved = train_networks(CORNERS[::-1], XOR, steps=1)
    assert "other data" in replay("", moved, XOR).picture.alternative


def test_history_follows_a_change_of_rate():
    first = train_networks(CORNERS, XOR, steps=5, rate=2)
    history = list(first.train(10, 0.5).history([0, 5, 8]))
    expected = [train_networks(CORNERS, XOR, steps=0), first, first.train(3, 0.5)]
    assert [then.outputs.tolist() for then in history] == [e.outputs.tolist() for e in expected]
    with pytest.raises(ValueError, match="from 0 to 5"):
        list(first.history([6]))
