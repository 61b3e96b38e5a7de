import pytest
from hypothesis import given
from hypothesis import strategies as st

from straightcut import Neuron
from straightcut.figures.layers import fold
from straightcut.figures.learning import stepper
from straightcut.figures.markup import typeset
from straightcut.figures.plane import Plane
from straightcut.gates import CORNERS, GATES, XOR
from straightcut.network import Layer, Network
from tests.figures.reading import frames, parse, shaded

weight = st.integers(-9, 9)


@given(weight, weight, weight)
def test_the_shaded_side_is_the_side_that_fires(w1, w2, b):
    neuron, plane = Neuron((w1, w2), b + 0.5), Plane()
    assert shaded(parse(plane.cut(neuron)), map(plane.at, CORNERS)) == neuron.outputs(CORNERS)


def test_classes_differ_in_shape_and_mistakes_are_ringed_and_described():
    picture = Plane().gate(XOR, Neuron((1, 1), -0.5))
    marks = parse(picture.svg).select(".mark")
    assert [bool(mark.select(".disc")) for mark in marks] == [False, True, True, False]
    assert [bool(mark.select(".ring")) for mark in marks] == [False, False, False, True]
    assert picture.alternative.endswith("gets (1, 1) wrong.")


def test_every_rule_steps_to_its_proper_ending():
    tracks = frames(stepper("", "AND"))
    assert list(tracks) == list(GATES)
    for name, track in tracks.items():
        assert ("seen before" if name in ("XOR", "XNOR") else "Settled") in track[-1].text
    assert [line.text for line in tracks["AND"][2].select("p")] == [
        "Pass 2: (0, 0) should be 0.",
        "1×0 + 1×0 + 1 = 1, which gives 1.",
        "w = (1, 1) − (0, 0) = (1, 1)",
        "b = 1 − 1 = 0",
    ]


@pytest.mark.parametrize(("relu", "wrong"), [("on", 0), ("off", 1)])
def test_the_fold_joins_the_ones_and_needs_its_relu(relu, wrong):
    network = Network(Layer([[1, 1], [1, 1]], [0, -1]), Layer([[1, -2]], [0]))
    first, *_, last = frames(fold("", network, XOR))[relu]
    places = [
        {mark["transform"] for mark in frame.select(".mark:has(.disc)")} for frame in (first, last)
    ]
    assert list(map(len, places)) == [2, 1]
    assert len(last.select(".wrong")) == wrong


def test_typeset():
    assert typeset((-1.0, -0.0, 2.5, -3)) == "(−1, 0, 2.5, −3)"
