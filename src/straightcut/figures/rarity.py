"""Which rules one cut can make, and what it costs to find one."""

from collections.abc import Mapping, Sequence
from math import log

from straightcut import decide
from straightcut.counting import cover
from straightcut.figures.chart import Axis, Chart, inset
from straightcut.figures.drawing import drawing
from straightcut.figures.figure import Figure
from straightcut.figures.markup import (
    Content,
    line,
    text,
)
from straightcut.figures.plane import Plane
from straightcut.gates import CORNERS, GATES
from straightcut.neuron import Neuron


def gallery(caption: str, *, id: str = "gallery") -> Figure:
    """All sixteen gates, each with a cut or with the crossing diagonals that rule one out."""
    plane, parts, uncut = Plane(size=79, span=2.1), [], []
    for index, (name, gate) in enumerate(GATES.items()):
        x, y = 87 * (index % 4), 104 * (index // 4)
        picture: Content
        if neuron := decide(CORNERS, gate).neuron:
            # Totals are whole numbers, so a half moves the line clear of every corner.
            picture = plane.cut(Neuron(neuron.weights, neuron.bias - 0.5))
        else:
            picture = [line(map(plane.at, CORNERS[ends])) for ends in (slice(0, 4, 3), slice(1, 3))]
            uncut.append(name)
        parts += [
            text((x + plane.size / 2, y + 10), name, "faint" if neuron else "strong"),
            inset(plane, (x, y + 20), picture, plane.marks(CORNERS, gate)),
        ]
    cut = ", ".join(name for name in GATES if name not in uncut)
    alternative = (
        f"Sixteen squares. One line makes each of: {cut}. None makes {' or '.join(uncut)}."
    )
    return Figure(id, caption, drawing(340, 412, alternative, parts))


def cover_chart(
    caption: str, inputs: int, measured: Mapping[int, float], *, id: str = "cover"
) -> Figure:
    """Cover's formula as a curve, and a dot for the share measured at each number of points."""
    capacity = 2 * (inputs + 1)
    chart = Chart(
        Axis("points", {n: str(n) for n in range(0, 2 * capacity + 1, inputs + 1)}),
        Axis("labellings that one cut can make", {0: "0%", 0.5: "50%", 1: "100%"}),
    )
    expected = {n: cover(n, inputs) / 2**n for n in range(1, 2 * capacity + 1)}
    x, y = chart.at((capacity, 0.75))
    alternative = "The share that one cut can make, by formula and by experiment. " + " ".join(
        f"{n} points: {expected[n]:.0%} and {share:.0%}." for n, share in measured.items()
    )
    key = [text((x + 30, y - 9), "line: formula", "start")]
    key += [text((x + 30, y + 9), "dots: experiment", "start")]
    parts: Content = [
        chart.axes(),
        chart.curve(expected.items()),
        chart.dots(measured.items()),
        key,
    ]
    return Figure(id, caption, drawing(340, 222, alternative, parts))


def bound_chart(
    caption: str, runs: Sequence[tuple[float, float, int]], *, id: str = "bound"
) -> Figure:
    """Each run's margin, against its bound (a line) and the updates that it made (dots)."""
    chart = Chart(
        Axis("margin γ, shrinking", {0.3: "0.3", 0.1: "0.1", 0.03: "0.03", 0.01: "0.01"}, log),
        Axis("updates", {10**power: f"{10**power:,}" for power in range(1, 6)}, log),
        left=60,
    )
    bounds = [(margin, bound) for margin, bound, _ in runs]
    made = [(margin, updates) for margin, _, updates in runs]
    (x, high), (_, low) = chart.at(bounds[-2]), chart.at(made[-2])
    labels = [text((x - 8, high - 11), "the bound", "end"), text((x, low + 21), "measured")]
    alternative = " ".join(
        f"Margin {margin:.3f}: at most {bound:,.0f} updates, and {updates} made."
        for margin, bound, updates in runs
    )
    parts: Content = [chart.axes(), chart.curve(bounds), chart.dots(made), labels]
    return Figure(id, caption, drawing(340, 222, alternative, parts))
