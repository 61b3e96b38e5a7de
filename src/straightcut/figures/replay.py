"""A network's training, to play back: input space, hidden space and the loss."""

from collections.abc import Iterator, Sequence
from math import ceil, log1p

import numpy as np

from straightcut.backprop import TOLERANCE, Networks
from straightcut.figures.chart import Axis, Chart, inset
from straightcut.figures.drawing import TITLE, drawing
from straightcut.figures.figure import OTHER_DATA, Figure, in_words
from straightcut.figures.hidden import HiddenView, why_not
from straightcut.figures.markup import Content, Markup, line, rounded, text
from straightcut.figures.outline import outlines
from straightcut.figures.plane import Plane, as_gate
from straightcut.figures.player import Frame, player, say
from straightcut.gates import CORNERS, Gate
from straightcut.network import Network

MOMENTS = (0, 3, 10, 20, 30, 40, 50, 60, 70, 85, 100, 150, 300, 1000)  # in each thousand steps
MOST_SEEDS = 4
INPUT = Plane(size=165)
SAMPLES = 41  # along each side of the input space


def replay(caption: str, networks: Networks, gate: Gate, *, id: str = "replay") -> Figure:
    """How these networks were trained on this gate, with a track for each of the first seeds."""
    gate, first = as_gate(gate), networks.network(0)
    if reason := why_not(first):
        return in_words(id, reason)
    hidden = first.hidden(CORNERS)
    if hidden.shape != networks.hidden[0].shape or not np.allclose(hidden, networks.hidden[0]):
        return in_words(id, OTHER_DATA)
    history = list(networks.history({ceil(networks.steps * moment / 1000) for moment in MOMENTS}))
    tracks = {}
    for index, seed in enumerate(networks.seeds[:MOST_SEEDS]):
        ending = "solves it" if networks.solved[index] else "sticks"
        tracks[f"Seed {seed}: {ending}"] = list(_frames(history, index, gate))
    finished = next(iter(tracks)), len(history) - 1
    return player(id, caption, tracks, choice="Run", start=finished, seconds=0.5)


def _frames(history: Sequence[Networks], index: int, gate: Gate) -> Iterator[Frame]:
    losses = [(then.steps, float(then.loss[index])) for then in history]
    views = [HiddenView(then.network(index)) for then in history]
    places = [
        view.flat(then.hidden[index]).tolist() for view, then in zip(views, history, strict=True)
    ]
    plane, chart = Plane.around((p for each in places for p in each), INPUT.size), _chart(losses)
    for then, view, corners, (step, loss) in zip(history, views, places, losses, strict=True):
        outputs = then.outputs[index]
        right = (abs(outputs - gate) < TOLERANCE).tolist()
        answers = [
            target if is_right else 1 - target for target, is_right in zip(gate, right, strict=True)
        ]
        before: Content = [
            _boundary(then.network(index)),
            INPUT.axes(),
            INPUT.marks(CORNERS, gate, answers),
        ]
        after: Content = [
            plane.cut(view.cut),
            plane.axes(*view.axes),
            plane.marks(corners, gate, answers),
        ]
        headline = f"Step {step:,}: loss {loss:.2f}, {sum(right)} of 4 right."
        landings = ", ".join(f"({x:.1f}, {y:.1f})" for x, y in corners)
        picture = drawing(
            340,
            324,
            f"{headline} In hidden space the corners land on {landings}.",
            _titled("Input space", 0, before),
            _titled(view.title, 340 - INPUT.size, after),
            chart.axes(),
            chart.curve(losses),
            chart.dots([(step, loss)]),
        )
        yield Frame(picture, say(headline, f"Outputs: {', '.join(f'{y:.2f}' for y in outputs)}"))


def _chart(losses: Sequence[tuple[int, float]]) -> Chart:
    last, highest = max(losses[-1][0], 1), max(1.2, *(1.01 * loss for _, loss in losses))
    steps = [0, *(10**power for power in range(1, 7) if 3 * 10**power < last), last]
    top = float(f"{highest:.3g}")
    return Chart(
        Axis(
            "steps",
            {step: f"{step:,}" if step < 10_000 else f"{step // 1000}k" for step in steps},
            log1p,
        ),
        Axis("loss", {loss: rounded(loss) for loss in (0, top / 2, top)}),
        left=38,
        top=224,
        bottom=284,
    )


def _titled(title: str, x: int, parts: Content) -> list[Markup]:
    return [text((x + INPUT.size / 2, 9), title, "strong"), inset(INPUT, (x, TITLE), parts)]


def _boundary(network: Network) -> list[Markup]:
    """Shade the inputs that get an output above one half."""
    low, pitch = -0.55, 2.1 / (SAMPLES - 1)  # a little wider than the view, to hide the ends
    grid = low + pitch * np.indices((SAMPLES, SAMPLES)).reshape(2, -1).T
    totals = network.output(grid).reshape(SAMPLES, SAMPLES)
    loops = [map(INPUT.at, (low + pitch * loop).tolist()) for loop in outlines(totals, slack=0.1)]
    return [line(((round(x), round(y)) for x, y in loop), "firing edge") for loop in loops]
