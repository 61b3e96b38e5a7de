from math import log

import pytest
from bs4 import BeautifulSoup

from straightcut.figures.chart import Axis, Chart
from straightcut.figures.rarity import bound_chart, cover_chart, gallery
from straightcut.gates import GATES


def parse(markup):
    return BeautifulSoup(str(markup), "html.parser")


def test_the_gallery_cuts_every_gate_but_two():
    picture = parse(gallery(""))
    tiles = dict(zip(GATES, picture.select(".inset"), strict=True))
    assert [name for name, tile in tiles.items() if not tile.select(".cut")] == ["XOR", "XNOR"]
    for name, tile in tiles.items():
        assert tuple(int(label.text) for label in tile.select(".mark text")) == GATES[name]
    assert picture.svg["aria-label"].endswith("None makes XOR or XNOR.")


def test_a_chart_places_points_on_plain_and_logarithmic_axes():
    chart = Chart(Axis("", {100: "", 1: ""}, log), Axis("", {0: "", 4: ""}), 0, 200, 0, 100)
    assert chart.at((10, 1)) == pytest.approx((100, 75))
    assert chart.at((1, 4)) == pytest.approx((200, 0))


@pytest.mark.parametrize(
    "markup",
    [
        lambda: cover_chart("", 2, {4: 14 / 16, 6: 32 / 64}),
        lambda: bound_chart("", [(0.2, 50, 50), (0.1, 200, 200)]),
    ],
)
def test_measurements_that_match_the_theory_lie_on_its_curve(markup):
    picture = parse(markup())
    dots = {f"{dot['cx']},{dot['cy']}" for dot in picture.select(".dot")}
    assert len(dots) == 2
    assert dots <= set(picture.select_one(".ink")["points"].split())
