import json
import re
from math import cos, radians, sin

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from straightcut import Neuron
from straightcut.figures.layers import fold
from straightcut.figures.learning import stepper
from straightcut.figures.markup import figure, typeset
from straightcut.figures.plane import Plane
from straightcut.figures.player import Frame, player
from straightcut.gates import CORNERS, GATES, XOR
from straightcut.network import Layer, Network

weight = st.integers(-9, 9)


def frames(markup):
    data = json.loads(BeautifulSoup(markup, "html.parser").script.string)
    return {
        name: [BeautifulSoup("".join(frame), "html.parser") for frame in track]
        for name, track in data["tracks"]
    }


@given(weight, weight, weight)
def test_the_shaded_side_is_the_side_that_fires(w1, w2, b):
    neuron, plane = Neuron((w1, w2), b + 0.5), Plane()
    x0, y0, turn, shift = map(float, re.findall(r"-?[\d.]+", plane.cut(neuron).get("transform")))
    along = [
        (x - x0) * cos(radians(turn)) + (y - y0) * sin(radians(turn))
        for x, y in map(plane.at, CORNERS)
    ]
    assert [distance > shift for distance in along] == neuron.outputs(CORNERS)


def test_classes_differ_in_shape_and_mistakes_are_ringed_and_described():
    picture = Plane().gate(XOR, Neuron((1, 1), -0.5))
    marks = [mark for mark in picture if "mark" in mark.get("class")]
    assert [mark[1].tag for mark in marks] == ["rect", "circle", "circle", "rect"]
    assert ["wrong" in mark.get("class") for mark in marks] == [False, False, False, True]
    assert picture.get("aria-label").endswith("gets (1, 1) wrong.")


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
    places = [{mark["transform"] for mark in frame.select(".one")} for frame in (first, last)]
    assert list(map(len, places)) == [2, 1]
    assert len(last.select(".wrong")) == wrong


def test_words_stay_text():
    words = "</script><b>1 & 2</b>"
    assert BeautifulSoup(figure(words), "html.parser").figcaption.text == words
    markup = player("p", "", {words: [Frame([], words)]}, choice="", start=(words, 0))
    assert frames(markup)[words][0].text == words


def test_typeset():
    assert typeset((-1.0, -0.0, 2.5, -3)) == "(−1, 0, 2.5, −3)"
