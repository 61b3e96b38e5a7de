"""A training run as a whole: its mistakes, and its loop."""

from collections.abc import Mapping

from straightcut.figures.drawing import TITLE, Drawing, drawing, side_by_side
from straightcut.figures.figure import OTHER_DATA, Figure, in_words
from straightcut.figures.markup import Content, Point, arrow, box, moved, rounded, text, typeset
from straightcut.figures.plane import Plane, as_gate
from straightcut.figures.stepper import is_run_of
from straightcut.gates import CORNERS, Gate
from straightcut.perceptron import Run

TILE = Plane(size=112, span=2.2)
LEFT, RIGHT, PITCH = 14, 214, 176  # where a loop's two columns stand, and its rows
MOST_STATES = 12


def mistakes(
    caption: str, runs: Mapping[str, list[int]], passes: int = 8, *, id: str = "mistakes"
) -> Figure:
    """A bar for the mistakes in each of the first passes of each run."""
    counts = {name: per_pass[:passes] for name, per_pass in runs.items()}
    most = max(4, *map(max, counts.values()))
    panels = {name: _bars(each, passes, most) for name, each in counts.items()}
    return Figure(id, caption, side_by_side(panels))


def _bars(counts: list[int], passes: int, most: int) -> Drawing:
    floor, pitch = 84, 120 / passes
    parts = [text((63, floor + 28), "pass", "faint")]
    for index, count in enumerate(counts):
        x, height = 3 + (index + 0.5) * pitch, max(64 * count / most, 1)
        parts += [
            box((x - 0.4 * pitch, floor - height), 0.8 * pitch, height, "bar"),
            text((x, floor - height - 9), str(count), "" if count else "strong"),
            text((x, floor + 12), str(index + 1), "faint"),
        ]
    return drawing(126, 122, f"Mistakes, pass by pass: {typeset(counts)}.", parts)


def loop(caption: str, gate: Gate, run: Run, *, id: str = "loop") -> Figure:
    """The states that a run repeats, clockwise from the top left."""
    gate, count = as_gate(gate), len(run.loop)
    if reason := _why_not(gate, run):
        return in_words(id, reason)
    rows = (count + 1) // 2
    down = [(RIGHT, PITCH * row) for row in range(rows)]
    up = [(LEFT, PITCH * row) for row in range(count - rows - 1, 0, -1)]
    places = [(LEFT, 0), *down, *up]
    parts: list[Content] = []
    story = []
    for update, place, following in zip(run.loop, places, [*places[1:], places[0]], strict=True):
        neuron, outputs = update.before, update.before.outputs(CORNERS)
        numbers = ", ".join(map(rounded, (*neuron.weights, neuron.bias)))
        state = f"({numbers}): {neuron.score(CORNERS, gate)} of 4"
        tile = TILE.draw("", TILE.cut(neuron), TILE.marks(CORNERS, gate, outputs)).content
        parts += [
            moved(place, text((56, 9), state), moved((0, TITLE), tile), classes="state"),
            _link(place, following, str(update.point), two_way=count == 2),
        ]
        story.append(f"State {state}, then an update for {update.point}.")
    alternative = " ".join(story) + " That leads back to the first state."
    height = PITCH * (rows - 1) + TITLE + TILE.size
    return Figure(id, caption, drawing(340, height, alternative, parts))


def _why_not(gate: Gate, run: Run) -> str:
    passes, count = len(run.mistakes_per_pass), len(run.loop)
    if run.settled:
        return f"There is no loop to draw: this run settles on pass {passes:,}."
    if not count:
        return f"There is no loop to draw: no state had come round again by pass {passes:,}."
    if not is_run_of(gate, run):
        return OTHER_DATA
    if count == 1:
        return f"The loop has one state, {typeset(run.neuron)}. Its update changes nothing."
    return f"This loop has {count:,} states, too many to draw." if count > MOST_STATES else ""


def _link(start: Point, end: Point, words: str, two_way: bool) -> Content:
    """An arrow across the gap between two states, with its words on the left of its path."""
    tail, tip = (complex(x + 56, y + 67) for x, y in (start, end))
    span = tip - tail
    clear = span * min(64 / abs(span.real or 1), 72 / abs(span.imag or 1))
    left = -1j * span / abs(span)
    if two_way:
        tail, tip = tail + 8 * left, tip + 8 * left
    tail, tip = tail + clear, tip - clear
    at = (tail + tip) / 2 + complex(26 * left.real, 13 * left.imag)
    return [
        arrow((tail.real, tail.imag), (tip.real, tip.imag)),
        text((at.real, at.imag), words, "faint"),
    ]
