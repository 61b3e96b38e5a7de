"""What a hidden layer does to the four corners."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from straightcut._inputs import Array
from straightcut.figures.drawing import side_by_side
from straightcut.figures.figure import Figure
from straightcut.figures.markup import (
    Content,
    element,
    line,
    text,
    typeset,
)
from straightcut.figures.plane import Plane
from straightcut.figures.player import Frame, player
from straightcut.gates import CORNERS, Gate
from straightcut.network import Network, no_bend
from straightcut.neuron import Neuron

STEPS = 10  # frames in each half of the fold


def bend_curve(
    caption: str, name: str, bend: Callable[[Array], Array], *, id: str = "relu"
) -> Figure:
    plane, inputs = Plane(centre=(0, 0.9), span=5), np.linspace(-2.5, 2.5, 21)
    curve = line(map(plane.at, zip(inputs, bend(inputs), strict=True)), "curve")
    ticks = [text(plane.at((z, -0.4)), typeset(z), "faint") for z in (-2, -1, 1)]
    samples = ", ".join(
        f"{typeset(z)} gives {typeset(float(bend(np.array(z))))}" for z in range(-2, 3)
    )
    picture = plane.draw(
        f"The graph of {name}: {samples}.", plane.axes("z", f"{name}(z)"), ticks, curve
    )
    return Figure(id, caption, picture)


def two_spaces(caption: str, network: Network, gate: Gate, *, id: str = "spaces") -> Figure:
    """The corners as they come, and as the output unit sees them."""
    plane, cut = Plane(centre=(1, 0.5), span=3.2), _output_cut(network)
    hidden = network.hidden(CORNERS).tolist()
    labels = [
        text(plane.at((x, y + (-0.42 if fires else 0.42))), typeset((x, y)))
        for (x, y), fires in dict(zip(map(tuple, hidden), gate, strict=True)).items()
    ]
    axes, marks = plane.axes("h₁", "h₂"), plane.marks(hidden, gate, cut)
    picture = plane.draw(_describe(network, gate), plane.cut(cut), axes, marks, labels)
    return Figure(
        id, caption, side_by_side({"Input space": Plane().gate(gate), "Hidden space": picture})
    )


def fold(caption: str, network: Network, gate: Gate, *, id: str = "fold") -> Figure:
    """Slide from input space to hidden space, with the bend or without it."""
    tracks = {
        "on": list(_fold(network, gate)),
        "off": list(_fold(replace(network, bend=no_bend), gate)),
    }
    return player(id, caption, tracks, choice="ReLU", start=("on", 0), seconds=0.12, as_switch=True)


def _fold(network: Network, gate: Gate) -> Iterator[Frame]:
    plane, cut = Plane(size=260, centre=(1, 0.1), span=3.2), _output_cut(network)
    mesh = np.array(list(product(np.linspace(0, 1, 5), repeat=2)))
    for step in range(2 * STEPS + 1):
        done = step == 2 * STEPS
        corners = _partway(network, np.array(CORNERS), step).tolist()
        grid = _partway(network, mesh, step).reshape(5, 5, 2)
        threads = [line(map(plane.at, thread), "mesh") for thread in (*grid, *grid.swapaxes(0, 1))]
        axes = plane.axes(*(("x₁", "x₂") if step == 0 else ("h₁", "h₂") if done else ("", "")))
        parts: Content = [
            plane.cut(cut) if done else "",
            axes,
            threads,
            plane.marks(corners, gate, cut if done else None),
        ]
        words = _commentary(network, gate, step)
        yield Frame(
            plane.draw(_describe(network, gate) if done else words, parts), element("p", "", words)
        )


def _partway(network: Network, points: Array, step: int) -> Array:
    """First the sums are taken, then the bend is applied."""
    sums, hidden = network.first(points), network.hidden(points)
    summed, bent = min(step / STEPS, 1), max(step / STEPS - 1, 0)
    return points + summed * (sums - points) + bent * (hidden - sums)


def _commentary(network: Network, gate: Gate, step: int) -> str:
    if step == 0:
        return "Input space: the four corners of the square."
    if step < STEPS:
        return "The two sums flatten the square, and the two 1s move together."
    if step == STEPS:
        return "The 1s have met, but they lie between the 0s, on one straight line."
    bends = network.bend is not no_bend
    if step < 2 * STEPS:
        return "The ReLU lifts whatever is below zero." if bends else "With no ReLU, nothing moves."
    score = _output_cut(network).score(network.hidden(CORNERS), gate)
    return (
        f"Hidden space, {'bent' if bends else 'still straight'}: the cut gets {score} of 4 right."
    )


def _output_cut(network: Network) -> Neuron:
    # An output above one half is read as a 1.
    return Neuron(tuple(network.second.weights[0].tolist()), float(network.second.bias[0]) - 0.5)


def _describe(network: Network, gate: Gate) -> str:
    hidden = network.hidden(CORNERS).tolist()
    moves = ", ".join(
        f"{corner} lands on {typeset(h)}" for corner, h in zip(CORNERS, hidden, strict=True)
    )
    score = _output_cut(network).score(hidden, gate)
    return f"Hidden space: {moves}. One line gets {score} of 4 right."
