"""Backpropagation: the bends, and one step in numbers."""

from collections.abc import Mapping

import numpy as np

from straightcut._inputs import Array
from straightcut.figures.chart import Axis, Chart
from straightcut.figures.drawing import drawing, side_by_side
from straightcut.figures.figure import Figure, in_words
from straightcut.figures.hidden import why_not
from straightcut.figures.markup import (
    Content,
    Markup,
    Point,
    arrow,
    circle,
    text,
    typeset,
)
from straightcut.figures.wiring import SUBSCRIPTS
from straightcut.gradient import backward, forward
from straightcut.network import Bend, Network

ROW = 98  # the height that a hidden unit takes, with its blame
MOST_UNITS = 3


def bend_curves(caption: str, bends: Mapping[str, Bend], *, id: str = "bends") -> Figure:
    """Activation functions side by side, all on one scale."""
    chart = Chart(
        Axis("total", {-4: "−4", 0: "0", 4: "4"}),
        Axis("", {-1: "−1", 0: "0", 1: "1", 2: "2"}),
        left=26,
        right=112,
        top=8,
        bottom=80,
    )
    totals, panels = np.linspace(-4, 4, 25), {}
    for name, bend in bends.items():
        curve = chart.curve(((z, h) for z in totals if (h := float(bend(z))) <= 2), "curve")
        samples = typeset(bend(np.array([-4.0, 0, 4])).round(2).tolist())
        alternative = f"The graph of {name}. Totals of −4, 0 and 4 give {samples}."
        panels[name] = drawing(120, 120, alternative, chart.axes(), curve)
    return Figure(id, caption, side_by_side(panels))


def blame_diagram(
    caption: str, net: Network, point: tuple[int, int], target: int, *, id: str = "blame"
) -> Figure:
    """A network at work on one corner: its units' values, and the blame that comes back."""
    if reason := why_not(net):
        return in_words(id, reason)
    x, weights = np.array(point)[:, None], net.second.weights[0]
    if len(weights) > MOST_UNITS:
        return in_words(id, f"{len(weights):,} hidden units are too many to draw one by one.")
    h, y = forward(net, x)
    _, blames, _, errors = backward(net, x, np.array(target))
    if (np.size(h), np.size(blames), np.size(y), np.size(errors)) != (len(weights),) * 2 + (1, 1):
        return in_words(id, "The passes do not give one value and one blame for each unit.")
    height = ROW * max(len(weights), 2)
    middle = height / 2
    inputs, output = [(31, middle - ROW / 2), (31, middle + ROW / 2)], (300, middle)
    answer, error = f"y = {_number(y)}", f"error {_number(errors)}"
    parts: list[Content] = [_unit(at, f"x{'₁₂'[i]} = {point[i]}") for i, at in enumerate(inputs)]
    story = []
    for i, weight in enumerate(weights):
        digit, rise = str(i + 1).translate(SUBSCRIPTS), ROW * (i - (len(weights) - 1) / 2)
        at, value = (156, middle + rise), f"h{digit} = {_number(np.ravel(h)[i])}"
        blame = f"blame {_number(np.ravel(blames)[i])}"
        beside_wire = 194, middle + 0.8 * rise + (14 if rise > 0 else -14)
        parts += [
            [_wire(start, at) for start in inputs],
            _unit(at, value),
            _wire(at, output),
            text(beside_wire, f"v{digit} = {_number(weight)}", "faint start"),
            text((156, at[1] + (-41 if rise < 0 else 41)), blame, "strong"),
        ]
        story.append(f"{value} has output weight {_number(weight)} and gets {blame}.")
    parts += [_unit(output, answer), text((296, middle + 42), error, "strong")]
    alternative = f"A network sees {point} and answers {answer}, with {error}. {' '.join(story)}"
    return Figure(id, caption, drawing(340, height, alternative, parts))


def _number(value: Array) -> str:
    return typeset(round(float(np.ravel(value)[0]), 2))


def _unit(at: Point, label: str) -> list[Markup]:
    return [circle(at, 30, "part"), text(at, label)]


def _wire(start: Point, end: Point) -> list[Markup]:
    tail, tip = complex(*start), complex(*end)
    rim = 33 * (tip - tail) / abs(tip - tail)
    tail, tip = tail + rim, tip - rim
    return arrow((tail.real, tail.imag), (tip.real, tip.imag))
