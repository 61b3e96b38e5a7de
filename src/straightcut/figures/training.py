"""Backpropagation: the bends, one step in numbers, and a replay of training."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from math import log1p

import numpy as np

from straightcut._inputs import Array
from straightcut.backprop import TOLERANCE, Networks
from straightcut.figures.chart import Axis, Chart, inset
from straightcut.figures.drawing import drawing, side_by_side
from straightcut.figures.figure import Figure, in_words
from straightcut.figures.hidden import why_not
from straightcut.figures.markup import (
    Content,
    Markup,
    Point,
    arrow,
    circle,
    line,
    text,
    typeset,
)
from straightcut.figures.outline import outlines
from straightcut.figures.plane import Plane, mark
from straightcut.figures.player import Frame, player, say
from straightcut.figures.wiring import SUBSCRIPTS
from straightcut.gates import CORNERS, Gate
from straightcut.gradient import backward, forward
from straightcut.network import Bend, Network
from straightcut.neuron import Neuron

SHOWN_STEPS = (0, 3, 10, 20, 30, 40, 50, 60, 70, 85, 100, 150, 300, 1000)
INPUT, HIDDEN = Plane(size=165), Plane(size=165, centre=(0, 0), span=2.7)
LOSS = Chart(
    Axis("steps", {0: "0", 10: "10", 100: "100", 1000: "1,000"}, log1p),
    Axis("loss", {0: "0", 0.6: "0.6", 1.2: "1.2"}),
    left=32,
    top=224,
    bottom=284,
)
ROW = 98  # the height that a hidden unit takes, with its blame
MOST_UNITS = 4
SAMPLES = 41  # along each side of the input space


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
    middle = height / 2 - 8
    inputs, output = [(31, middle - ROW / 2), (31, middle + ROW / 2)], (300, middle)
    answer, error = f"y = {_number(y)}", f"error {_number(errors)}"
    parts: list[Content] = [_unit(at, f"x{'₁₂'[i]} = {point[i]}") for i, at in enumerate(inputs)]
    story = []
    for i, weight in enumerate(weights):
        digit, rise = str(i + 1).translate(SUBSCRIPTS), ROW * (i - (len(weights) - 1) / 2)
        at, value = (156, middle + rise), f"h{digit} = {_number(np.ravel(h)[i])}"
        blame = f"blame {_number(np.ravel(blames)[i])}"
        beside_wire = 206, middle + 0.7 * rise + (14 if rise > 0 else -14)
        parts += [
            [_wire(start, at) for start in inputs],
            _unit(at, value),
            _wire(at, output),
            text(beside_wire, f"v{digit} = {_number(weight)}", "faint start"),
            text((156, at[1] + 42), blame, "strong"),
        ]
        story.append(f"{value} has output weight {_number(weight)} and gets {blame}.")
    parts += [_unit(output, answer), text((298, middle + 42), error, "strong")]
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


def replay(
    caption: str, start: Networks, gate: Gate, names: Sequence[str], *, id: str = "replay"
) -> Figure:
    """Train networks of two tanh units, with a named track for each seed."""
    strides = [after - before for before, after in pairwise(SHOWN_STEPS)]
    history = list(accumulate(strides, Networks.train, initial=start))
    tracks = {name: list(_frames(history, index, gate)) for index, name in enumerate(names)}
    finished = names[0], len(history) - 1
    return player(id, caption, tracks, choice="Run", start=finished, seconds=0.5)


def _frames(history: Sequence[Networks], index: int, gate: Gate) -> Iterator[Frame]:
    losses = [(step, float(n.loss[index])) for step, n in zip(SHOWN_STEPS, history, strict=True)]
    for (step, loss), networks in zip(losses, history, strict=True):
        network, outputs = networks.network(index), networks.outputs[index]
        wrong = (abs(outputs - gate) >= TOLERANCE).tolist()
        headline = f"Step {step:,}: loss {loss:.2f}, {wrong.count(False)} of 4 right."
        answers = f"Outputs: {', '.join(f'{y:.2f}' for y in outputs)}"
        cut = Neuron(tuple(network.second.weights[0].tolist()), float(network.second.bias[0]))
        hidden = networks.hidden[index].tolist()
        before = [_boundary(network), INPUT.axes(), _marks(INPUT, CORNERS, gate, wrong)]
        after: Content = [
            HIDDEN.cut(cut),
            HIDDEN.axes("h₁", "h₂"),
            _marks(HIDDEN, hidden, gate, wrong),
        ]
        places = ", ".join(typeset([round(h, 1) for h in place]) for place in hidden)
        picture = drawing(
            340,
            324,
            f"{headline} In hidden space the corners land on {places}.",
            _titled("Input space", 0, before),
            _titled("Hidden space", 340 - HIDDEN.size, after),
            LOSS.axes(),
            LOSS.curve(losses),
            LOSS.dots([(step, loss)]),
        )
        yield Frame(picture, say(headline, answers))


def _titled(title: str, x: int, parts: Content) -> list[Markup]:
    return [text((x + INPUT.size / 2, 9), title, "strong"), inset(INPUT, (x, 22), parts)]


def _marks(
    plane: Plane, points: Sequence[Sequence[float]], gate: Gate, wrong: Sequence[bool]
) -> list[Markup]:
    # Discs go on top of larger squares, so that a 1 and a 0 both show when they meet.
    rows = sorted(range(len(gate)), key=gate.__getitem__)
    return [mark(plane.at(points[r]), gate[r], 8 if gate[r] else 11, wrong[r]) for r in rows]


def _boundary(network: Network) -> list[Markup]:
    """Shade the inputs that get an output above one half."""
    low, pitch = -0.55, 2.1 / (SAMPLES - 1)  # a little wider than the view, to hide the ends
    grid = low + pitch * np.indices((SAMPLES, SAMPLES)).reshape(2, -1).T
    totals = network.output(grid).reshape(SAMPLES, SAMPLES)
    loops = [map(INPUT.at, (low + pitch * loop).tolist()) for loop in outlines(totals, slack=0.1)]
    return [line(((round(x), round(y)) for x, y in loop), "firing edge") for loop in loops]
