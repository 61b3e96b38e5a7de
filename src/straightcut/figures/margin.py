"""The room that a table leaves for a cut."""

from collections.abc import Sequence
from dataclasses import replace

from straightcut.counting import widest
from straightcut.figures.drawing import Drawing, side_by_side
from straightcut.figures.figure import Figure, in_words
from straightcut.figures.markup import element, line, path
from straightcut.figures.plane import Plane, as_gate
from straightcut.figures.regions import split
from straightcut.gates import Gate
from straightcut.neuron import Neuron

Rows = Sequence[Sequence[float]]


def margins(caption: str, tables: Sequence[Rows], targets: Gate, *, id: str = "margin") -> Figure:
    """For each table, its widest cut, and the strip where totals are within the margin of zero."""
    if any(len(row) != 2 for rows in tables for row in rows):
        return in_words(id, "A margin can be drawn only for rows of two inputs.")
    try:
        cuts = [widest(rows, targets) for rows in tables]
    except ValueError as error:
        return in_words(id, f"There is nothing to draw: {error}.")
    plane = Plane.around(row for rows in tables for row in rows)
    panels = {}
    for rows, cut in zip(tables, cuts, strict=True):
        margin = min(map(abs, cut.totals(rows)))
        panels[f"margin γ = {margin:.3f}"] = _strip(plane, rows, as_gate(targets), cut, margin)
    return Figure(id, caption, side_by_side(panels, across=2))


def _strip(plane: Plane, rows: Rows, targets: Gate, cut: Neuron, margin: float) -> Drawing:
    above_low, _, low = split(plane.window, replace(cut, bias=cut.bias + margin))
    _, strip, high = split(above_low, replace(cut, bias=cut.bias - margin))
    return plane.draw(
        "The widest cut runs down an empty strip, whose sides touch the nearest rows.",
        element("polygon", "strip", points=path(map(plane.at, strip))),
        plane.axes(),
        [line(map(plane.at, side), "mesh dashed") for side in (low, high)],
        line(map(plane.at, split(plane.window, cut)[2]), "edge"),
        plane.marks(rows, targets),
    )
