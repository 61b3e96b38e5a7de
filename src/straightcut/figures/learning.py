"""A training run: its updates one by one, its mistakes, and its loop."""

from collections.abc import Iterator, Mapping

from straightcut.figures.chart import inset
from straightcut.figures.drawing import Drawing, drawing, side_by_side
from straightcut.figures.figure import Figure
from straightcut.figures.markup import (
    arrow,
    box,
    text,
    typeset,
)
from straightcut.figures.plane import Plane
from straightcut.figures.player import Frame, player, say
from straightcut.gates import CORNERS, GATES, Gate
from straightcut.neuron import Neuron
from straightcut.perceptron import Run, Update, train


def stepper(caption: str, start: str, *, id: str = "steps") -> Figure:
    """The rule on each of the sixteen gates, an update at a time."""
    tracks = {name: list(_steps(gate)) for name, gate in GATES.items()}
    return player(id, caption, tracks, choice="Rule", start=(start, 0), rule="remember")


def _steps(gate: Gate) -> Iterator[Frame]:
    plane, run = Plane(size=220), train(CORNERS, gate)
    zero = Neuron((0, 0), 0)
    yield Frame(
        plane.gate(gate, zero),
        say(f"Start: {zero}.", "Every total is 0, so there is no line yet and nothing fires."),
    )
    last_pass = max(run.repeating_passes, default=len(run.mistakes_per_pass))
    for update in train(CORNERS, gate, passes=last_pass).updates:
        yield Frame(plane.gate(gate, update.after), say(*_arithmetic(update)))
    if run.settled:
        ending = say(f"Settled: {run.neuron}.", f"Pass {last_pass} makes no mistakes.")
        yield Frame(plane.gate(gate, run.neuron), ending)
    else:
        first = run.loop[0]
        ending = say(
            "This state has been seen before.",
            f"Pass {first.pass_number} began with {first.before}, and so will pass {last_pass + 1}."
            " The same updates repeat for ever.",
        )
        yield Frame(plane.gate(gate, first.before), ending)


def _arithmetic(update: Update) -> list[str]:
    before, after, point = update.before, update.after, update.point
    terms = [f"{w}×{x}" for w, x in zip(before.weights, point, strict=True)] + [str(before.bias)]
    total = " + ".join(terms).replace("+ -", "- ")
    sign = "+" if update.target else "-"
    return [
        f"Pass {update.pass_number}: {point} should be {update.target}.",
        f"{total} = {before.totals([point])[0]}, which gives {update.output}.",
        f"w = {before.weights} {sign} {point} = {after.weights}",
        f"b = {before.bias} {sign} 1 = {after.bias}",
    ]


def mistakes(
    caption: str, runs: Mapping[str, Run], passes: int = 8, *, id: str = "mistakes"
) -> Figure:
    """A bar for the mistakes in each pass of each run."""
    panels = {
        name: _bars(name, run.mistakes_per_pass[:passes], passes) for name, run in runs.items()
    }
    return Figure(id, caption, side_by_side(panels))


def _bars(name: str, counts: list[int], passes: int) -> Drawing:
    floor, unit, pitch = 84, 16, 120 / passes
    parts = [text((63, floor + 28), "pass", "faint")]
    for index, count in enumerate(counts):
        x, height = 3 + (index + 0.5) * pitch, max(count * unit, 1)
        parts += [
            box((x - 0.4 * pitch, floor - height), 0.8 * pitch, height, "bar"),
            text((x, floor - height - 9), str(count), "" if count else "strong"),
            text((x, floor + 12), str(index + 1), "faint"),
        ]
    return drawing(126, 122, f"{name}'s mistakes, pass by pass: {typeset(counts)}.", parts)


def loop(caption: str, gate: Gate, run: Run, *, id: str = "loop") -> Figure:
    """A loop of four states, clockwise from the top left."""
    plane = Plane(size=112, span=2.2)
    places = [(10, 24), (218, 24), (218, 190), (10, 190)]
    arrows = [
        ((132, 80), (208, 80)),
        ((274, 142), (274, 184)),
        ((208, 246), (132, 246)),
        ((66, 184), (66, 142)),
    ]
    labels = [(170, 66), (246, 163), (170, 232), (94, 163)]
    parts, story = [], []
    for update, (x, y), (start, end), label in zip(run.loop, places, arrows, labels, strict=True):
        neuron = update.before
        state = f"{typeset((*neuron.weights, neuron.bias))}: {neuron.score(CORNERS, gate)} of 4"
        parts += [
            inset(plane, (x, y), plane.cut(neuron), plane.marks(CORNERS, gate, neuron)),
            text((x + 56, y - 12 if y < 100 else y + 126), state),
            *arrow(start, end),
            text(label, str(update.point), "faint"),
        ]
        story.append(f"State {state}, then an update for {update.point}.")
    alternative = " ".join(story) + " That leads back to the first state."
    return Figure(id, caption, drawing(340, 328, alternative, parts))
