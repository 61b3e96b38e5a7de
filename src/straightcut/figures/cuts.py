"""Gates and the cuts that neurons make through them."""

from collections.abc import Mapping
from itertools import combinations

from straightcut import decide
from straightcut.figures.drawing import side_by_side
from straightcut.figures.figure import Figure, digest, in_words
from straightcut.figures.markup import (
    Content,
    Point,
    arrow,
    circle,
    element,
    line,
    rounded,
    text,
    typeset,
)
from straightcut.figures.plane import Plane, as_gate, describe
from straightcut.figures.player import Frame, player
from straightcut.gates import CORNERS, GATES, Gate
from straightcut.neuron import Neuron


def gate_cuts(caption: str, neurons: Mapping[str, Neuron], *, id: str = "") -> Figure:
    """Named gates side by side, each with a neuron's cut and its score.

    With no id, it takes one from what it shows.
    """
    plane = Plane(size=124 if len(neurons) > 2 else 166, span=2.1)
    picture = side_by_side(
        {
            f"{name}: {neuron.score(CORNERS, GATES[name])} of 4": plane.gate(GATES[name], neuron)
            for name, neuron in neurons.items()
        }
    )
    return Figure(id or f"cuts-{digest(caption + picture.svg)}", caption, picture)


def one_cut(caption: str, neuron: Neuron, *, id: str = "cut") -> Figure:
    """A neuron's line, and its weights as an arrow square to that line."""
    if len(neuron.weights) != 2:
        return in_words(id, f"A cut in {len(neuron.weights)} inputs does not fit on a flat page.")
    w = complex(*map(float, neuron.weights))
    if not w:
        return in_words(id, "Both weights are 0, so every total is the same and there is no line.")
    forward = w / abs(w)
    foot = -float(neuron.bias) / abs(w) * forward  # the line's nearest point to the origin
    step = max(abs(w), abs(foot), abs(w - foot), 1) / 16 * forward
    aside = 1j * step
    sides = [foot + 7 * aside + 4 * step, foot + 7 * aside - 4 * step]  # where the words go
    plane = Plane.around([(z.real, z.imag) for z in (w, foot, *sides)], size=260)

    def at(point: complex) -> Point:
        return plane.at((point.real, point.imag))

    outputs = neuron.outputs([(side.real, side.imag) for side in sides])
    name = f"w = ({', '.join(map(rounded, neuron.weights))})"
    parts: Content = [
        plane.cut(neuron),
        plane.axes(),
        line([at(0), at(foot)], "mesh dashed"),
        line(map(at, [foot + aside, foot + aside + step, foot + step]), "mesh"),
        arrow(at(0), at(w), "curve") if abs(w) > plane.span / 100 else "",
        text(at(w + 1.7j * abs(step) * (1 if w.imag >= 0 else -1)), name, "one strong"),
        [
            text(at(side), "fires" if fires else "silent", "one strong" if fires else "zero strong")
            for side, fires in zip(sides, outputs, strict=True)
        ],
    ]
    words = f"The line of the neuron {typeset(neuron)}. Its weights, as an arrow, are square to it."
    return Figure(id, caption, plane.draw(words, parts))


def diagonals(caption: str, gate: Gate, *, id: str = "diagonals") -> Figure:
    """The 1s joined up and the 0s joined up. Where the joins cross, no cut can part them."""
    gate, plane = as_gate(gate), Plane(size=240, span=1.5)
    if len(gate) != len(CORNERS):
        return in_words(id, f"A square has four corners, but there are {len(gate)} targets.")
    joins = [
        line(
            [plane.at(CORNERS[a]), plane.at(CORNERS[b])],
            "edge one" if gate[a] else "edge zero dashed",
        )
        for a, b in combinations(range(4), 2)
        if gate[a] == gate[b]
    ]
    if gate[0] == gate[3] != gate[1] == gate[2]:
        centre = plane.at((0.5, 0.5))
        note = [
            text((120, 40), "shaded", "one strong"),
            text((120, 56), "and spared?", "zero strong"),
        ]
        crossing: Content = [
            note,
            arrow((120, 70), (120, 102)),
            circle(centre, 12, "ring"),
            circle(centre, 4, "knob"),
        ]
        words = "The diagonal that joins the 1s crosses the one that joins the 0s."
    else:
        crossing = [text((120, 228), "nothing crosses", "faint")]
        words = "No line between two 1s crosses a line between two 0s."
    picture = plane.draw(f"{describe(gate)} {words}", joins, crossing, plane.marks(CORNERS, gate))
    return Figure(id, caption, picture)


def verdicts(caption: str, start: str, *, id: str = "proof") -> Figure:
    """For any gate the reader picks, its weights or the proof that it has none."""
    tracks = {}
    for name, gate in GATES.items():
        verdict = decide(CORNERS, gate)
        tracks[name] = [
            Frame(Plane(size=220).gate(gate, verdict.neuron), element("pre", "", str(verdict)))
        ]
    return player(id, caption, tracks, choice="Rule", start=(start, 0), rule="recall")
