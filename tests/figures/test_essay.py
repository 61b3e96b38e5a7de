import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from straightcut import Neuron, decide
from straightcut.counting import r_and_gamma
from straightcut.figures.blind_spot import blind_spot
from straightcut.figures.cuts import diagonals, one_cut
from straightcut.figures.diagrams import neuron_diagram
from straightcut.figures.margin import margins
from straightcut.figures.markup import typeset
from straightcut.figures.plane import Plane
from straightcut.gates import AND, CORNERS, GATES, XOR
from straightcut.neuron import fires
from tests.figures.reading import parse, points, shaded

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


@pytest.mark.parametrize("rule", [lambda w, b, x: x @ w + b < 0, lambda w, b, x: x @ w + b > 0.7])
def test_the_shading_follows_an_edit_to_fires(monkeypatch, rule):
    monkeypatch.setattr(fires, "__code__", rule.__code__)
    neuron, plane = Neuron((1, 1), -0.5), Plane()
    probes = [(0.05, 0.05), (0.05, 0.75), (0.75, 0.05), (1.05, 1.05)]
    assert neuron.outputs(probes) in ([1, 0, 0, 0], [0, 0, 0, 1])
    assert shaded(parse(plane.cut(neuron)), map(plane.at, probes)) == neuron.outputs(probes)


def test_the_diagram_names_the_test_that_fires_makes(monkeypatch):
    assert "above 0?" in neuron_diagram("", Neuron((2, 1), -2), (1, 0)).svg
    monkeypatch.setattr(fires, "__code__", (lambda w, b, x: x @ w + b >= 0).__code__)
    figure = neuron_diagram("", Neuron((2, 1), -2), (1, 0))
    assert "0 or more?" in figure.svg
    assert figure.picture.alternative.endswith("Total 0, output 1.")


@given(weight, weight, weight)
def test_the_weight_arrow_is_square_to_the_line_and_both_are_in_view(w1, w2, b):
    picture = parse(one_cut("", Neuron((w1, w2), b)).svg)
    if not (w1 or w2):
        assert "there is no line" in picture.svg["aria-label"]
        return
    shaft, edge = (points(picture.select_one(name)["points"]) for name in (".curve", ".edge"))
    assert ((shaft >= 0) & (shaft <= 260)).all()
    forward, along = (
        (ends[1] - ends[0]) / np.linalg.norm(ends[1] - ends[0]) for ends in (shaft, edge)
    )
    assert forward * (1, -1) == pytest.approx(np.array([w1, w2]) / np.hypot(w1, w2), abs=0.02)
    assert forward @ along == pytest.approx(0, abs=0.02)
    words = {label.text: (float(label["x"]), float(label["y"])) for label in picture.select("text")}
    assert shaded(picture, [words["fires"], words["silent"]]) == [1, 0]


@pytest.mark.parametrize("gate", GATES.values())
def test_the_diagonals_cross_just_when_no_cut_exists(gate):
    assert bool(parse(diagonals("", gate)).select(".ring")) != decide(CORNERS, gate).separable


def test_the_margin_is_the_bounds_and_its_strip_touches_the_nearest_rows():
    rows = [(0, 0), (0, 1), (1, 0.75), (1, 1)]
    picture = parse(margins("", [rows], AND))
    assert f"γ = {r_and_gamma(rows, AND)[1]:.3f}" in picture.text
    places = np.array([Plane.around(rows).at(row) for row in rows]) @ [1, 1j]
    for side in picture.select(".dashed"):
        start, end = points(side["points"]) @ [1, 1j]
        assert abs(((places - start) * abs(end - start) / (end - start)).imag).min() < 0.3
    assert "no margin" in margins("", [CORNERS], XOR).picture.alternative


def clash(*cases):
    return [
        {"factors": dict(zip("ABC", case[:-1], strict=False)), "outcome": case[-1]}
        for case in cases
    ]


@pytest.mark.parametrize(("high", "needs"), [("y", ["more", "fewer"]), ("n", ["fewer", "more"])])
def test_the_blind_spot_says_what_each_row_needs(high, needs):
    picture = parse(blind_spot("", clash("aczn", "adzy", "bczy", "bdzn"), high))
    assert re.findall(r"(more|fewer) points", picture.text) == needs
    assert "C: z" in picture.text


def test_other_clashes_get_a_larger_grid_or_words():
    ring = parse(blind_spot("", clash("axy", "ayn", "byy", "bzn", "czy", "cxn")))
    assert [len(ring.select(kind)) for kind in (".disc", ".square", ".tile")] == [3, 3, 3]
    assert "no blind spot" in blind_spot("", []).picture.alternative
    assert "do not fit" in blind_spot("", clash("aaay", "bbbn")).picture.alternative


def test_typeset():
    assert typeset((-1.0, -0.0, 2.5, -3)) == "(−1, 0, 2.5, −3)"
