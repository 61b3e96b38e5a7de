"""The lab's picture: the points and their regions, the loss, and what the hidden units do."""

from math import log1p

import numpy as np

from straightcut.figures.chart import Axis, Chart, inset
from straightcut.figures.drawing import Drawing, drawing
from straightcut.figures.hidden import units
from straightcut.figures.markup import Content, Markup, element, line, text, typeset
from straightcut.figures.outline import outlines
from straightcut.figures.plane import Plane
from straightcut.figures.regions import split
from straightcut.figures.scatter import dots, joins
from straightcut.lab.diagnosis import Finding, dead_units
from straightcut.lab.experiment import LAST_PASS, TIE, Moment
from straightcut.lab.points import Points
from straightcut.network import Bend, Network, sigmoid, tanh

SIZE, SMALL, TOP = 340, 138, 366  # the input space, the panels under it, and where they start
HEIGHT = TOP + SMALL + 2
SAMPLES = 49  # along each side of the input space
BOUNDED: dict[Bend, Plane] = {
    tanh: Plane(SMALL, (0, 0), 2.5),
    sigmoid: Plane(SMALL, (0.5, 0.5), 1.25),
}


def input_plane(points: Points, size: int = SIZE) -> Plane:
    return Plane(size, points.centre, points.span)


def untrained(points: Points, words: str) -> Drawing:
    """Points that there is nothing to learn from yet."""
    plane = input_plane(points)
    shown = dots(plane, points.x, points.targets, np.zeros(len(points.x), bool))
    parts = inset(plane, (0, 0), _axes(plane, points), shown), _loss((), SIZE - 8)
    return drawing(SIZE, HEIGHT, words, parts)


def picture(moment: Moment, width: int, finding: Finding, words: str) -> Drawing:
    points, network, plane = moment.points, moment.network, input_plane(moment.points)
    colours = ["green", "violet"] if width == 2 else ["mesh"] * width
    edges = [split(plane.window, unit)[2] for unit in units(network.first)[:width]]
    space: Content = [
        _axes(plane, points),
        _regions(plane, network),
        [line(map(plane.at, e), f"unit dashed {c}") for e, c in zip(edges, colours, strict=True)],
        joins(plane, points, finding.rows),
        dots(plane, points.x, points.targets, moment.wrong, finding.rows),
    ]
    parts: list[Content] = [inset(plane, (0, 0), space)]
    if width < 2:
        parts.append(_loss(moment.losses, SIZE - 8))
    else:
        title = "Hidden space" if width == 2 else "Units and their weights"
        inside = _hidden_space(moment, finding) if width == 2 else _tiles(moment)
        heading = text((SIZE, TOP - 12), title, "faint end")
        parts += [_loss(moment.losses, SIZE - SMALL - 20), heading, inside]
    return drawing(SIZE, HEIGHT, words, parts)


def _axes(plane: Plane, points: Points) -> Content:
    """With the reader's own numbers at their ends, if the points had to be scaled."""
    if points.scale == (1, 1) and points.shift == (0, 0):
        return plane.axes("x", "y")
    (left, low), _, (right, high), _ = (np.array(plane.window) * points.scale + points.shift).round(
        9
    )
    return [
        text((4, SIZE - 10), typeset((float(f"{left:.4g}"), float(f"{low:.4g}"))), "faint start"),
        text((SIZE - 4, 10), typeset((float(f"{right:.4g}"), float(f"{high:.4g}"))), "faint end"),
    ]


def _regions(plane: Plane, network: Network) -> Markup:
    """Shade where the output is above one half."""
    pitch = 1.05 * plane.span / (SAMPLES - 1)  # a little wider than the view, to hide the ends
    low = np.array(plane.centre) - pitch * (SAMPLES - 1) / 2
    grid = low + pitch * np.indices((SAMPLES, SAMPLES)).reshape(2, -1).T
    totals = network.output(grid).reshape(SAMPLES, SAMPLES) - TIE
    loops = [(low + pitch * loop).tolist() for loop in outlines(totals, slack=0.06)]
    edges = [line(map(plane.at, loop), "edge") for loop in loops]
    return element("g", "regions", plane.shade(*loops), edges)


def _loss(losses: tuple[tuple[int, float], ...], right: int) -> list[Markup]:
    ticks: dict[float, str] = {0: "0", 10: "10", 100: "100", LAST_PASS: f"{LAST_PASS:,}"}
    across, up = Axis("passes", ticks, log1p), Axis("", {0: "0", 0.5: "0.5", 1: "1"})
    chart = Chart(across, up, left=28, right=right - 8, top=TOP + 6, bottom=TOP + SMALL - 38)
    shown = [(passes, min(loss, 1.05)) for passes, loss in losses]
    title = f"Loss {losses[-1][1]:,.3f}" if losses else "Loss"
    heading = text((0, TOP - 12), title, "faint start")
    return [heading, *chart.axes(), chart.curve(shown, "loss"), *chart.dots(shown[-1:])]


def _hidden_space(moment: Moment, finding: Finding) -> Markup:
    hidden, network = moment.networks.hidden[0], moment.network
    plane = BOUNDED.get(network.bend) or Plane.around(hidden.tolist(), SMALL)
    firing, _, edge = split(plane.window, *units(network.second))
    parts: Content = [
        plane.shade(firing),
        line(map(plane.at, edge), "edge"),
        plane.axes("", ""),
        dots(plane, hidden, moment.points.targets, moment.wrong, finding.rows),
        text((SMALL - 4, plane.at((0, 0))[1] + 9), "h₁", "green end"),
        text((plane.at((0, 0))[0] + 4, 10), "h₂", "violet start"),
    ]
    return inset(plane, (SIZE - SMALL, TOP), parts)


def _tiles(moment: Moment) -> list[Markup]:
    """Each unit's own cut of the input space, and the output's weight on that unit."""
    hidden, weights = units(moment.network.first), moment.network.second.weights[0]
    across = 2 if len(hidden) <= 4 else 3
    pitch = (SMALL + 3) // across
    plane, tiles = input_plane(moment.points, pitch - 3), []
    for index, (unit, weight, dead) in enumerate(
        zip(hidden, weights, dead_units(moment), strict=True)
    ):
        firing, _, edge = split(plane.window, unit)
        words = (
            "dead" if dead else typeset(f"{weight:.1f}" if abs(weight) < 100 else f"{weight:.0e}")
        )
        label = text((plane.size / 2, plane.size / 2), words, "strong" if dead else "")
        row, column = divmod(index, across)
        at = SIZE - SMALL + pitch * column, TOP + pitch * row
        tiles.append(
            inset(plane, at, plane.shade(firing), line(map(plane.at, edge), "axis"), label)
        )
    return tiles
