"""The second puzzle: a line for each hidden unit, and one for the output. See two-lines.js."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import product
from math import atan2, degrees

from straightcut.figures.controls import button, controls, grips, slider, switch
from straightcut.figures.drawing import Drawing, side_by_side
from straightcut.figures.figure import Figure, in_words
from straightcut.figures.hidden import units, why_not
from straightcut.figures.markup import (
    Markup,
    arrow,
    circle,
    element,
    join,
    line,
    moved,
    short,
    text,
)
from straightcut.figures.plane import Plane, describe, label
from straightcut.figures.regions import Shape, split
from straightcut.gates import CORNERS, XOR
from straightcut.network import Network
from straightcut.neuron import Neuron

INPUT = Plane(size=220, span=2.3)
HIDDEN = {"on": Plane(220, (0.9, 0.9), 3.4), "off": Plane(220, (0, 0), 5.6)}  # by the ReLU
LARGEST = 2.4  # of a hidden unit's totals, if the corners are to stay in view
COLOURS = {"h₁": "green", "h₂": "violet"}
# The 1s start between the 0s in hidden space, so the output's line alone cannot win.
START = [Neuron((-1.2, -0.75), 1.45), Neuron((0.9, 1.1), -2.2), Neuron((-1, -1), 0.45)]


def two_lines(caption: str, answer: Network, *, id: str = "two-lines") -> Figure:
    """XOR for the reader to solve. "Show me" moves to the `answer`, a network of two ReLU units."""
    if reason := why_not(answer):
        return in_words(id, reason)
    if len(answer.first.bias) != 2 or abs(answer.first(CORNERS)).max() > LARGEST:
        return in_words(id, f"This puzzle needs two hidden units, with totals within ±{LARGEST}.")
    *lines, output = START
    hidden = [[max(unit.totals([x])[0], 0) for unit in lines] for x in CORNERS]
    outputs = output.outputs(hidden)
    panels = {"Input space": _input_space(outputs), "Hidden space": _hidden_space(hidden, outputs)}
    data = {
        "corners": CORNERS,
        "targets": XOR,
        "start": [_hundredths(unit) for unit in START],
        "answer": [_hundredths(unit) for unit in units(answer.first) + units(answer.second)],
        "input": asdict(INPUT),
        "hidden": {relu: asdict(plane) for relu, plane in HIDDEN.items()},
        "largest": 100 * LARGEST,
    }
    score = f"{output.score(hidden, XOR)} of 4 corners right."
    above = element("p", "words score", score, aria_live="polite")
    picture = side_by_side(panels, gap=12)
    return Figure(id, caption, picture, above, _controls(id), script="two-lines", data=data)


def firing_region(first: Neuron, second: Neuron, output: Neuron, window: Shape) -> list[Shape]:
    """The two lines cut the window into pieces, and on each the network is one straight cut."""
    shapes: list[Shape] = []
    for first_on, second_on in product((1, 0), repeat=2):
        piece = split(split(window, first)[1 - first_on], second)[1 - second_on]
        v1, v2 = first_on * output.weights[0], second_on * output.weights[1]
        weights = tuple(v1 * a + v2 * b for a, b in zip(first.weights, second.weights, strict=True))
        shapes.append(
            split(piece, Neuron(weights, v1 * first.bias + v2 * second.bias + output.bias))[0]
        )
    return shapes


def _input_space(outputs: Sequence[int]) -> Drawing:
    first, second, output = START
    return INPUT.draw(
        f"{describe(XOR)} Two lines cross it, one for each hidden unit.",
        INPUT.shade(*firing_region(first, second, output, INPUT.window)),
        INPUT.axes(),
        map(_unit_line, (first, second), COLOURS),
        _corners(INPUT, CORNERS, outputs, radii=(12, 12)),
        map(grips, COLOURS.values()),
    )


def _hidden_space(hidden: Sequence[Sequence[float]], outputs: Sequence[int]) -> Drawing:
    axes = [
        element("g", "axes" if relu == "on" else "axes hidden", plane.axes(*COLOURS))
        for relu, plane in HIDDEN.items()
    ]
    return HIDDEN["on"].draw(
        "The same corners, each moved to its two hidden values, and the output's line.",
        HIDDEN["on"].cut(START[2]),
        axes,
        _corners(HIDDEN["on"], hidden, outputs, radii=(12, 8.5)),  # so that a 0 shows under a 1
        grips(),
    )


def _unit_line(unit: Neuron, name: str) -> Markup:
    """A hidden unit's line, with an arrow into the side where the unit is above zero."""
    colour, (w1, w2) = COLOURS[name], unit.weights
    ends = [INPUT.at(end) for end in split(INPUT.window, unit)[2]]
    x, y = (sum(pair) / 2 for pair in zip(*ends, strict=True))
    turn = -degrees(atan2(w2, w1))
    upright = f"translate(25 0) rotate({short(-turn)})"
    side = element(
        "g",
        "side",
        arrow((0, 0), (14, 0), f"edge {colour}"),
        element("g", "name", text((0, 0), name, f"strong {colour}"), transform=upright),
        transform=f"translate({short(x)} {short(y)}) rotate({short(turn)})",
    )
    return element("g", "unit", line(ends, f"edge {colour}"), side)


def _corners(
    plane: Plane, places: Sequence[Sequence[float]], outputs: Sequence[int], radii: Sequence[float]
) -> Iterator[Markup]:
    for row in sorted(range(len(XOR)), key=XOR.__getitem__):
        target = XOR[row]
        ring = circle(
            (0, 0), 1.3 * radii[target] + 5, "ring hidden" if outputs[row] == target else "ring"
        )
        spot = element("g", "spot", ring, label(target, radii[target]), data_row=row)
        yield moved(plane.at(places[row]), spot, classes="mark")


def _controls(id: str) -> Markup:
    buttons = [button("Hint", "hint"), button("Show me", "show"), button("Reset", "reset")]
    choices = [
        element("label", colour, element("input", type="radio", name=f"{id}-line"), element("span"))
        for colour in (*COLOURS.values(), "ink")
    ]
    lines = element("div", "formulas", choices, role="radiogroup", aria_label="The line to move")
    sliders = [slider("Turn", "turn", 180, step=5), slider("Slide", "slide", 100, step=4)]
    return join(
        [
            element("p", "words advice control", aria_live="polite"),
            controls(buttons, switch("ReLU")),
            element("div", "by-numbers control", lines, controls(sliders, button("Flip", "flip"))),
        ]
    )


def _hundredths(unit: Neuron) -> list[int]:
    return [round(100 * number) for number in (*unit.weights, unit.bias)]
