"""The perceptron rule, one update at a time."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from straightcut.figures.figure import OTHER_DATA, Figure, in_words
from straightcut.figures.markup import Markup, typeset
from straightcut.figures.plane import Plane, as_gate
from straightcut.figures.player import Frame, player, say
from straightcut.gates import CORNERS, GATES, Gate
from straightcut.neuron import Neuron
from straightcut.perceptron import Run, Update

PLANE = Plane(size=220)
MOST_SHOWN = 30  # updates of one run
MOST_LISTED = 100_000

Look = Callable[[Neuron], tuple[Markup, list[int]]]


def stepper(
    caption: str, gate: Gate, run: Run, others: Mapping[str, Run], *, id: str = "steps"
) -> Figure:
    """It opens on this run of this gate. Its menu also offers the `others`, by gate name."""
    gate = as_gate(gate)
    if sum(run.mistakes_per_pass) > MOST_LISTED:
        return in_words(id, "This run has too many updates to step through. Try fewer passes.")
    if not is_run_of(gate, run):
        return in_words(id, OTHER_DATA)

    @cache  # the runs pass through the same few neurons
    def look(neuron: Neuron) -> tuple[Markup, list[int]]:
        return PLANE.cut(neuron), neuron.outputs(CORNERS)

    [start] = [name for name in GATES if GATES[name] == gate]
    runs = {**others, start: run}
    tracks = {name: list(_frames(GATES[name], each, look)) for name, each in runs.items()}
    return player(id, caption, tracks, choice="Rule", start=(start, 0), rule="remember")


def is_run_of(gate: Gate, run: Run) -> bool:
    """Whether the run was made on the four corners, with these targets."""
    if len(gate) != len(CORNERS) or len(run.neuron.weights) != 2:
        return False
    examples = set(zip(CORNERS, gate, strict=True))
    return all((update.point, update.target) in examples for update in run.loop or run.updates)


def _frames(gate: Gate, run: Run, look: Look) -> Iterator[Frame]:
    def frame(neuron: Neuron, *words: str) -> Frame:
        return Frame(PLANE.attempt(gate, neuron, *look(neuron)), say(*words))

    last_pass = max(run.repeating_passes, default=len(run.mistakes_per_pass))
    updates = run.updates[: sum(run.mistakes_per_pass[:last_pass])]
    blank = updates[0].before if updates else run.neuron
    firing = "every corner fires" if all(look(blank)[1]) else "nothing fires"
    yield frame(
        blank, f"Start: {blank}.", f"Every total is 0, so there is no line yet and {firing}."
    )
    for update in updates[:MOST_SHOWN]:
        yield frame(update.after, *_arithmetic(update))

    unseen = len(updates) - MOST_SHOWN
    skipped = f"Skip {unseen:,} more. " if unseen > 0 else ""
    if run.settled:
        clean = f"Pass {last_pass} makes no mistakes."
        yield frame(run.neuron, f"{skipped}Settled: {run.neuron}.", clean)
    elif run.loop:
        first = run.loop[0]
        yield frame(
            first.before,
            f"{skipped}This state has been seen before.",
            f"Pass {first.pass_number} began with {first.before}, and so will pass {last_pass + 1}."
            " The same updates repeat for ever.",
        )
    else:
        stop = f"Training stopped after pass {last_pass:,}, at {run.neuron}."
        yield frame(run.neuron, f"{skipped}Not settled.", stop)


def _arithmetic(update: Update) -> list[str]:
    before, after, point = update.before, update.after, update.point
    products = list(zip(before.weights, point, strict=True))
    terms = " + ".join([*(f"{w:g}×{x}" for w, x in products), f"{before.bias:g}"])
    total = round(sum(w * x for w, x in products) + before.bias, 9)
    # The change is read from the run, because the reader may have edited `nudge`.
    error, sign = (1, "+") if update.target else (-1, "-")
    pairs = zip(before.weights, after.weights, strict=True)
    change = tuple(round(error * (new - old), 9) for old, new in pairs)
    shift = round(error * (after.bias - before.bias), 9)
    lines = [
        f"Pass {update.pass_number}: {point} should be {update.target}.",
        f"{terms} = {total + 0.0:g}, which gives {update.output}.",
        f"w = {_pair(before.weights)} {sign} {_pair(change)} = {_pair(after.weights)}",
        f"b = {before.bias:g} {sign} {shift + 0.0:g} = {after.bias:g}",
    ]
    return [line.replace("+ -", "- ").replace("- -", "+ ") for line in lines]


def _pair(numbers: tuple[float, ...]) -> str:
    return typeset(tuple(map(float, numbers)))
