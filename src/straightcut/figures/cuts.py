"""Gates and the cuts that neurons make through them."""

from collections.abc import Mapping

from straightcut import decide
from straightcut.figures.markup import element, figure, panel, text, typeset
from straightcut.figures.plane import Plane, describe, mark
from straightcut.figures.player import Frame, controls, live_figure, menu, player
from straightcut.gates import CORNERS, GATES
from straightcut.neuron import Neuron

SLIDERS = {"w1": "w₁", "w2": "w₂", "b": "b"}


def gate_cuts(caption: str, neurons: Mapping[str, Neuron]) -> str:
    """Named gates side by side, each with a neuron's cut and its score."""
    plane = Plane(size=130 if len(neurons) > 2 else 170, span=2.1)
    return figure(
        caption,
        [
            panel(
                f"{name}: {neuron.score(CORNERS, GATES[name])} of 4",
                plane.gate(GATES[name], neuron),
            )
            for name, neuron in neurons.items()
        ],
    )


def puzzle(caption: str, name: str, neuron: Neuron) -> str:
    """A cut for the reader to drag, and corners to relabel. Its script is puzzle.js."""
    plane, gate = Plane(size=260, span=2), GATES[name]
    handles = [
        element(
            "g",
            "handle",
            element("circle", "reach", r=24),
            element("circle", r=7),
            transform=f"translate(0 {y})",
        )
        for y in (-48, 48)
    ]
    grips = element(
        "g", "control", element("rect", "reach", x=-16, y=-400, width=32, height=800), handles
    )
    corners = []
    answers = zip(CORNERS, gate, neuron.outputs(CORNERS), neuron.totals(CORNERS), strict=True)
    for corner, target, output, total in answers:
        x, y = plane.at(corner)
        marks = [mark((x, y), label, 15, wrong=label != output) for label in (0, 1)]
        reach = element("circle", "reach", cx=x, cy=y, r=22)
        label = text((x, y + (-33 if corner[1] else 34)), f"total {typeset(total)}", "total")
        corners.append(element("g", "corner", reach, marks, label, data_target=target))
    picture = plane.draw(describe(gate, neuron), plane.cut(neuron, grips), plane.axes(), corners)
    score = f"{name}: {neuron.score(CORNERS, gate)} of 4 corners right."
    sliders = [
        element(
            "label",
            "slider",
            label,
            element("input", type="range", name=key, min=-5, max=5, step="0.1"),
            element("span", aria_hidden="true"),
        )
        for key, label in SLIDERS.items()
    ]
    data = {
        "gates": list(GATES.items()),
        "corners": CORNERS,
        "start": {"rule": name, **dict(zip(SLIDERS, (*neuron.weights, neuron.bias), strict=True))},
        "size": plane.size,
        "span": plane.span,
    }
    return live_figure(
        "puzzle",
        "puzzle",
        caption,
        data,
        element("p", "words score", score, aria_live="polite"),
        element("div", "panels", picture),
        controls(sliders, element("label", "choice", "Rule", menu(list(GATES)))),
    )


def verdicts(caption: str, start: str) -> str:
    """For any gate the reader picks, its weights or the proof that it has none."""
    tracks = {}
    for name, gate in GATES.items():
        verdict = decide(CORNERS, gate)
        tracks[name] = [
            Frame(Plane(size=220).gate(gate, verdict.neuron), element("pre", "", str(verdict)))
        ]
    return player("proof", caption, tracks, choice="Rule", start=(start, 0))
