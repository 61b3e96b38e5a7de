import re
from dataclasses import FrozenInstanceError
from xml.etree import ElementTree

import pytest

from straightcut import Neuron
from straightcut.figures import ink
from straightcut.figures.cuts import gate_cuts
from straightcut.figures.drawing import drawing
from straightcut.figures.figure import Figure, in_words
from straightcut.figures.markup import element, text
from straightcut.figures.player import Frame, player
from tests.figures.reading import frames, parse
from tests.support import ROOT

BOTH = {"AND": Neuron((1, 1), -1.5)}


def test_a_figure_is_a_frozen_value():
    figure = gate_cuts("A cut.", BOTH)
    assert len({figure, gate_cuts("A cut.", BOTH)}) == 1
    with pytest.raises(FrozenInstanceError):
        figure.id = "other"


def test_figures_with_no_id_do_not_clash():
    figures = [gate_cuts("One.", BOTH), gate_cuts("Two.", BOTH)]
    figures.append(gate_cuts("One.", {"AND": Neuron((2, 1), -2)}))
    assert len({path for figure in figures for path in figure.files()}) == 6


def test_the_page_and_the_files_hold_the_same_picture():
    figure = gate_cuts("A cut.", BOTH, id="both")
    files = figure.files()
    assert list(files) == ["figures/both.svg", "figures/both.html"]
    assert files["figures/both.svg"] in str(figure)
    assert files["figures/both.svg"] in files["figures/both.html"]
    assert parse(figure).figure["id"] == "both"
    svg = ElementTree.fromstring(files["figures/both.svg"])
    assert svg.tag == "{http://www.w3.org/2000/svg}svg"
    assert {ink.ONE, ink.FIRING, ink.TILE} <= {shape.get("fill") for shape in svg.iter()}


@pytest.mark.parametrize("name", ["", "../index", "a b", "A", "1st", "a\n"])
def test_an_id_must_suit_a_path_and_an_address(name):
    with pytest.raises(ValueError, match="a figure's id"):
        in_words(name, "Nothing to draw.")


def test_words_stay_text():
    words = '<!--<script></script><b>"1" & {2}</b>'
    picture = drawing(9, 9, words, text((0, 0), words))
    page = parse(Figure("f", words, picture).files()["figures/f.html"])
    assert page.figcaption.text == page.title.text == page.svg["aria-label"] == words
    assert page.svg.text == words
    live = player(
        "p", "", {words: [Frame(picture, element("p", "", words))]}, choice="", start=(words, 0)
    )
    assert frames(live)[words][0].p.text == words


def test_every_colour_follows_the_theme():
    css = {
        name: (ROOT / f"docs/assets/css/{name}.css").read_text() for name in ("theme", "figures")
    }
    light = dict(re.findall(r"--([a-z]+): var\(--light, (#\w+)\)", css["theme"]))
    for attributes in ink.STYLES.values():
        for paint in ("fill", "stroke"):
            if (colour := attributes.get(paint, "none")) not in ("none", ink.FIRING):
                [name] = re.findall(
                    rf'\[{paint}="{colour}"\] {{ {paint}: var\(--(\w+)', css["figures"]
                )
                assert light[name] == colour
