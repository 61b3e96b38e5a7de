"""The stepper and the loop draw the run that they are given."""

import pytest

from straightcut import train
from straightcut.figures.learning import loop, mistakes
from straightcut.figures.stepper import stepper
from straightcut.gates import AND, CORNERS, GATES, OR, XOR, corners, parity
from straightcut.neuron import fires
from straightcut.perceptron import nudge
from tests.figures.reading import frames, marks, parse


def steps(gate, run):
    [track] = frames(stepper("", gate, run, {})).values()
    return track


def lines(frame):
    return [line.text for line in frame.select("p")]


@pytest.mark.parametrize("name", GATES)
def test_every_rule_steps_to_its_proper_ending(name):
    gate, run = GATES[name], train(CORNERS, GATES[name])
    track = steps(gate, run)
    assert ("seen before" if name in ("XOR", "XNOR") else "Settled") in track[-1].text
    for frame, update in zip(track[1:-1], run.updates, strict=False):
        wrong = [a != b for a, b in zip(update.after.outputs(CORNERS), gate, strict=True)]
        assert [ringed for *_, ringed in marks(frame)] == wrong
    assert len(track) == 2 + len(run.updates) or not run.settled


def test_the_arithmetic_is_what_a_hand_would_write():
    assert lines(steps(AND, train(CORNERS, AND))[2]) == [
        "Pass 2: (0, 0) should be 0.",
        "1×0 + 1×0 + 1 = 1, which gives 1.",
        "w = (1, 1) − (0, 0) = (1, 1)",
        "b = 1 − 1 = 0",
    ]


def test_it_opens_on_the_run_given_and_still_offers_the_others():
    others = {name: train(CORNERS, gate) for name, gate in GATES.items()}
    figure = stepper("", [-1, 1, 1, 1], train(CORNERS, OR, passes=1), others)
    tracks = frames(figure)
    assert list(tracks) == list(GATES)
    assert figure.data["start"] == ("OR", 0)
    assert lines(tracks["OR"][-1]) == [
        "Not settled.",
        "Training stopped after pass 1, at w = (0, 1), b = 1.",
    ]


def test_it_follows_an_edit_to_fires(monkeypatch):
    monkeypatch.setattr(fires, "__code__", (lambda w, b, x: x @ w + b >= 0).__code__)
    first, *_, last = steps(AND, train(CORNERS, AND))
    assert "every corner fires" in first.text
    assert [ringed for *_, ringed in marks(first)] == [True, True, True, False]
    assert "Settled: w = (2, 1), b = −3." in last.text
    assert not last.select(".ring")


def test_it_follows_an_edit_to_nudge_that_never_settles(monkeypatch):
    backwards = (lambda w, b, x, error: (w - 0.5 * error * x, b - error)).__code__
    monkeypatch.setattr(nudge, "__code__", backwards)
    run = train(CORNERS, AND, passes=100)
    track = steps(AND, run)
    assert lines(track[1])[2:] == ["w = (0, 0) + (−0.5, −0.5) = (−0.5, −0.5)", "b = 0 − 1 = −1"]
    assert lines(track[-1])[0] == "Skip 70 more. Not settled."
    assert "no state had come round again by pass 100" in loop("", AND, run).picture.alternative


def test_runs_on_other_data_get_words():
    for gate, run in [(AND, train(CORNERS, XOR)), (parity(3), train(corners(3), parity(3)))]:
        for figure in (stepper("", gate, run, {}), loop("", gate, run)):
            assert "the run is on other data" in figure.picture.alternative


def test_the_loop_shows_its_states_or_says_that_there_is_none():
    titles = [
        state.select_one("text").text
        for state in parse(loop("", XOR, train(CORNERS, XOR))).select(".state")
    ]
    assert titles == [
        "(−1, 0, 1): 2 of 4",
        "(−1, 0, 0): 2 of 4",
        "(−1, 1, 1): 1 of 4",
        "(0, 1, 2): 2 of 4",
    ]
    assert "settles on pass 4" in loop("", OR, train(CORNERS, OR)).picture.alternative


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (lambda w, b, x, error: (w + error * x, b), {1, 3, 4}),
        (lambda w, b, x, error: (w, b + error), {2}),
    ],
)
def test_loops_of_other_lengths_are_drawn_without_overlap(monkeypatch, rule, expected):
    monkeypatch.setattr(nudge, "__code__", rule.__code__)
    lengths = set()
    for gate in GATES.values():
        run = train(CORNERS, gate)
        places = {state["transform"] for state in parse(loop("", gate, run)).select(".state")}
        assert len(places) == (len(run.loop) if len(run.loop) > 1 else 0)
        lengths.add(len(run.loop))
    assert lengths >= expected


def test_tall_bars_stay_in_the_picture():
    picture = parse(mistakes("", {"parity": train(corners(4), parity(4)).mistakes_per_pass}))
    assert min(float(bar["y"]) for bar in picture.select(".bar")) == 20
