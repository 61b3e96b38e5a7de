"""Diagrams with no plane in them: a neuron's parts, and a timeline."""

from collections.abc import Sequence

from straightcut.figures.drawing import drawing
from straightcut.figures.figure import Figure, in_words
from straightcut.figures.markup import (
    arrow,
    circle,
    element,
    line,
    rounded,
    text,
    typeset,
)
from straightcut.neuron import Neuron


def neuron_diagram(
    caption: str, neuron: Neuron, point: tuple[int, int], *, id: str = "neuron"
) -> Figure:
    """A two-input neuron at work on one point."""
    if len(neuron.weights) != 2:
        return in_words(id, f"This diagram has two inputs; the neuron has {len(neuron.weights)}.")
    (w1, w2), (x1, x2) = neuron.weights, point
    near_zero = tuple(Neuron((1,), 0).outputs([[-0.001], [0], [0.001]]))  # `fires` can be edited
    tests: dict[tuple[int, ...], str] = {(0, 0, 1): "above 0?", (0, 1, 1): "0 or more?"}
    [total], [output] = neuron.totals([point]), neuron.outputs([point])
    parts = [
        text((2, 28), f"x₁ = {x1}", "start"),
        text((2, 112), f"x₂ = {x2}", "start"),
        *arrow((48, 30), (132, 60)),
        *arrow((48, 110), (132, 80)),
        text((96, 26), f"w₁ = {rounded(w1)}", "faint"),
        text((96, 114), f"w₂ = {rounded(w2)}", "faint"),
        *arrow((162, 130), (162, 102)),
        text((162, 142), f"b = {rounded(neuron.bias)}", "faint"),
        element("circle", "part", cx=162, cy=70, r=28),
        text((162, 70), rounded(total), "strong"),
        text((162, 28), "total", "faint"),
        *arrow((192, 70), (216, 70)),
        element("rect", "part", x=220, y=46, width=52, height=48, rx=6),
        line([(228, 82), (246, 82), (246, 58), (264, 58)], "curve"),
        text((246, 28), tests.get(near_zero, "fires?"), "faint"),
        *arrow((274, 70), (300, 70)),
        text((316, 70), str(output), "strong"),
        text((316, 28), "output", "faint"),
    ]
    alternative = f"Inputs {point} enter a neuron with {neuron}. Total {total}, output {output}."
    return Figure(id, caption, drawing(340, 154, typeset(alternative), parts))


def timeline(
    caption: str, events: Sequence[tuple[int, str]], highlight: int, *, id: str = "timeline"
) -> Figure:
    """Events in order, each tied to its year on a true scale."""
    pitch, first, last = 32, events[0][0], events[-1][0]
    length = pitch * (len(events) - 1)
    parts = [line([(8, 14), (8, 14 + length)], "axis")]
    for index, (year, event) in enumerate(events):
        on_scale, in_list = 14 + length * (year - first) / (last - first), 14 + index * pitch
        weight = " strong" if year == highlight else ""
        parts += [
            line([(8, on_scale), (38, in_list), (44, in_list)], "axis"),
            circle((8, on_scale), 5 if weight else 3, "dot" + weight),
            text((48, in_list), str(year), "start strong"),
            text((88, in_list), event, "start" + weight),
        ]
    alternative = "A timeline. " + " ".join(f"{year}: {event}." for year, event in events)
    return Figure(id, caption, drawing(340, length + 28, alternative, parts))
