"""What a hidden layer does to the four corners."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from straightcut._inputs import Array
from straightcut.figures.drawing import side_by_side
from straightcut.figures.figure import Figure, in_words
from straightcut.figures.hidden import HiddenView, why_not
from straightcut.figures.markup import Point, element, line, rounded, text, typeset
from straightcut.figures.plane import Plane, as_gate
from straightcut.figures.player import Frame, player
from straightcut.gates import CORNERS, Gate
from straightcut.network import Bend, Network, no_bend, relu

STEPS = 10  # frames in each half of the fold
MESH = np.array(list(product(np.linspace(0, 1, 5), repeat=2)))


def bend_curve(caption: str, name: str, bend: Bend, *, id: str = "relu") -> Figure:
    """The graph of an activation function."""
    inputs = np.linspace(-2, 2, 41)
    outputs = bend(inputs)
    if not np.isfinite(outputs).all():
        return in_words(id, f"{name} does not give a number for every z from −2 to 2.")
    points = list(zip(inputs.tolist(), outputs.tolist(), strict=True))
    plane = Plane.around(points)
    plane = replace(plane, span=0.78 * plane.span)
    ticks = [text(plane.at((z, -0.08 * plane.span)), typeset(z), "faint") for z in (-2, -1, 1)]
    samples = ", ".join(f"{typeset(z)} gives {rounded(h)}" for z, h in points[::10])
    curve = line(map(plane.at, points), "curve")
    axes = plane.axes("z", f"{name}(z)")
    return Figure(id, caption, plane.draw(f"The graph of {name}: {samples}.", axes, ticks, curve))


def two_spaces(caption: str, network: Network, gate: Gate, *, id: str = "spaces") -> Figure:
    """The corners as they come, and as the output unit sees them."""
    if reason := why_not(network):
        return in_words(id, reason)
    gate, view, hidden = as_gate(gate), HiddenView(network), network.hidden(CORNERS)
    places = view.flat(hidden).tolist()
    plane = Plane.around(places)
    labels = []
    taken: list[Point] = []
    for place, values, fires in zip(places, hidden, gate, strict=True):
        words, (x, y) = _values(values), plane.at(place)
        half = 3.6 * len(words)
        x, y = min(max(x, half), plane.size - half), y + (22 if fires else -22)
        if view.width <= 2 and all(abs(x - a) > 2 * half or abs(y - b) > 14 for a, b in taken):
            labels.append(text((x, y), words))
            taken.append((x, y))
    marks = plane.marks(places, gate, view.output.outputs(hidden))
    parts = plane.cut(view.cut), plane.axes(*view.axes), marks, labels
    after = plane.draw(_describe(network, gate, view), parts)
    panels = {"Input space": Plane().gate(gate), view.title: after}
    return Figure(id, caption, side_by_side(panels))


def fold(caption: str, network: Network, gate: Gate, *, id: str = "fold") -> Figure:
    """Slide from input space to hidden space, with the bend or without it."""
    if reason := why_not(network):
        return in_words(id, reason)
    gate, view = as_gate(gate), HiddenView(network)
    stops = [MESH, view.flat(network.first(MESH)), view.flat(network.hidden(MESH))]
    plane = Plane.around(np.concatenate(stops).tolist(), size=260)
    tracks = {
        "on": list(_fold(network, gate, view, plane)),
        "off": list(_fold(replace(network, bend=no_bend), gate, view, plane)),
    }
    name = "ReLU" if network.bend is relu else "Bend"
    return player(id, caption, tracks, choice=name, start=("on", 0), seconds=0.12, as_switch=True)


def _fold(network: Network, gate: Gate, view: HiddenView, plane: Plane) -> Iterator[Frame]:
    sums, hidden = view.flat(network.first(MESH)), view.flat(network.hidden(MESH))
    story = _story(network, gate, view)
    for step in range(2 * STEPS + 1):
        # First the sums are taken, then the bend is applied.
        summed, bent = min(step / STEPS, 1), max(step / STEPS - 1, 0)
        grid = (MESH + summed * (sums - MESH) + bent * (hidden - sums)).reshape(5, 5, 2)
        threads = [*grid.tolist(), *grid.swapaxes(0, 1).tolist()]
        mesh = [line(np.rint(list(map(plane.at, t))).tolist(), "mesh") for t in threads]
        corners = grid[::4, ::4].reshape(4, 2).tolist()
        words = story[2 * (step // STEPS) + (step % STEPS > 0)]
        if step < 2 * STEPS:
            axes = plane.axes("", "") if step else plane.axes()
            picture = plane.draw(words, axes, mesh, plane.marks(corners, gate))
        else:
            marks = plane.marks(corners, gate, view.output.outputs(network.hidden(CORNERS)))
            parts = plane.cut(view.cut), plane.axes(*view.axes), mesh, marks
            picture = plane.draw(_describe(network, gate, view), parts)
        yield Frame(picture, element("p", "", words))


def _story(network: Network, gate: Gate, view: HiddenView) -> list[str]:
    """Words for the start, the first half, the middle, the second half and the end."""
    sums, hidden = network.first(MESH), network.hidden(MESH)
    w, corners = network.first.weights, network.first(CORNERS)
    if np.array_equal(np.outer(w[:, 0], w[:, 1]), np.outer(w[:, 1], w[:, 0])):
        moving, summed = "The sums flatten the square.", "The corners lie on one straight line."
    else:
        moving, summed = "The sums stretch and turn the square.", "Its sides are still straight."
    if gate == (0, 1, 1, 0) and np.array_equal(corners[1], corners[2]) and w.any():
        moving = "The sums flatten the square, and the two 1s move together."
        summed = "The 1s have met, but they lie between the 0s, on one straight line."
    if network.bend is no_bend:
        bending, shape = "With no bend, nothing moves.", "still straight"
    elif np.array_equal(hidden, sums):
        bending, shape = "The bend changes none of these sums, so nothing moves.", "still straight"
    elif np.array_equal(hidden, np.maximum(sums, 0)):
        bending, shape = "The ReLU lifts whatever is below zero.", "bent"
    else:
        bending, shape = "The bend moves each sum to its new value.", "bent"
    seen = f" of {view.width} units, seen edge-on" if view.width > 2 else ""
    score = view.output.score(network.hidden(CORNERS), gate)
    end = f"Hidden space{seen}, {shape}: the cut gets {score} of 4 right."
    return ["Input space: the four corners of the square.", moving, summed, bending, end]


def _describe(network: Network, gate: Gate, view: HiddenView) -> str:
    hidden = network.hidden(CORNERS)
    moves = ", ".join(f"{x} lands on {_values(h)}" for x, h in zip(CORNERS, hidden, strict=True))
    score = view.output.score(hidden, gate)
    return f"In hidden space, {moves}. One cut gets {score} of 4 right."


def _values(hidden: Array) -> str:
    return f"({', '.join(map(rounded, hidden.round(9)))})"
