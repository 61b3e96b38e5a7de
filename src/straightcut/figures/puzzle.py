"""The first puzzle: one line to drag, and corners to relabel. Its script is puzzle.js."""

from dataclasses import asdict

from straightcut.figures.controls import button, controls, grips, menu, slider
from straightcut.figures.figure import Figure
from straightcut.figures.markup import Markup, circle, element, join, moved, text, typeset
from straightcut.figures.plane import Plane, label
from straightcut.gates import CORNERS, GATES
from straightcut.neuron import Neuron

PLANE = Plane(size=260)
SLIDERS = {"w1": "w₁", "w2": "w₂", "b": "b"}


def puzzle(caption: str, name: str, neuron: Neuron, *, id: str = "puzzle") -> Figure:
    """It opens on the named gate, and on this neuron's cut."""
    gate = GATES[name]
    corners = map(_corner, CORNERS, gate, neuron.outputs(CORNERS), neuron.totals(CORNERS))
    words = PLANE.gate(gate, neuron).alternative
    picture = PLANE.draw(words, PLANE.cut(neuron), PLANE.axes(), corners, grips())
    score = f"{name}: {neuron.score(CORNERS, gate)} of 4 corners right."
    below = [
        controls(slider(symbol, key, limit=5, step=0.1) for key, symbol in SLIDERS.items()),
        controls(menu("Rule", GATES), button("Reset", "reset")),
    ]
    data = {
        "gates": list(GATES.items()),
        "corners": CORNERS,
        "start": {"rule": name, "cut": [*map(float, neuron.weights), float(neuron.bias)]},
        "plane": asdict(PLANE),
    }
    above = element("p", "words score", score, aria_live="polite")
    return Figure(id, caption, picture, above, join(below), script="puzzle", data=data)


def _corner(corner: tuple[int, ...], target: int, output: int, total: float) -> Markup:
    """It holds both labels and a ring, for the script to show or hide."""
    return moved(
        PLANE.at(corner),
        circle((0, 0), 22, "reach"),
        circle((0, 0), 24.5, "ring hidden" if output == target else "ring"),
        [element("g", "label" if n == target else "label hidden", label(n, 15)) for n in (0, 1)],
        text((0, -35 if corner[1] else 36), f"total {typeset(total)}", "total"),
        classes="corner",
    )
