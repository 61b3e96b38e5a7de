"""The cases that beat a scorecard, laid out as a grid."""

from collections.abc import Mapping, Sequence
from typing import Any

from straightcut.figures.drawing import drawing
from straightcut.figures.figure import Figure, in_words
from straightcut.figures.markup import Content, arrow, box, text

LEFT, TOP, WIDTH, HEIGHT, GAP = 62, 64, 274, 54, 4
MOST_LEVELS = 4


def blind_spot(
    caption: str, conflict: Sequence[Mapping[str, Any]], high: str = "", *, id: str = "blind-spot"
) -> Figure:
    """`conflict` is from a report's `to_dict()`. `high` is the outcome that more points lead to."""
    if not conflict:
        return in_words(id, "No cases clash in this table, so there is no blind spot to draw.")
    cases = [case["factors"] for case in conflict]
    levels = {name: sorted({case[name] for case in cases}, key=str) for name in cases[0]}
    varying = [name for name in levels if len(levels[name]) > 1]
    if len(varying) != 2 or any(len(levels[name]) > MOST_LEVELS for name in varying):
        return in_words(id, "These cases clash, but do not fit a small grid of two factors.")
    down, across = varying
    outcomes = {(c["factors"][down], c["factors"][across]): str(c["outcome"]) for c in conflict}
    high = high if high in outcomes.values() else max(outcomes.values())
    shared = ", ".join(f"{name}: {levels[name][0]}" for name in levels if name not in varying)
    rows, columns = levels[down], levels[across]
    is_square = len(rows) == len(columns) == 2 and len(outcomes) == 4
    gap = 104 if is_square else GAP  # room for what the second column would have to do
    width = (WIDTH - gap * (len(columns) - 1)) / len(columns)

    parts: list[Content] = [
        text((LEFT + WIDTH / 2, 9), _fit(shared, WIDTH), "faint"),
        text((LEFT + WIDTH / 2, TOP - 32), _fit(across, WIDTH), "strong"),
        text((2, TOP - 12), _fit(down, LEFT), "strong start"),
    ]
    for j, column in enumerate(columns):
        parts.append(text((LEFT + j * (width + gap) + width / 2, TOP - 12), _fit(column, width)))
    for i, row in enumerate(rows):
        y = TOP + i * (HEIGHT + GAP)
        parts.append(text((2, y + HEIGHT / 2), _fit(row, LEFT), "start"))
        for j, column in enumerate(columns):
            parts.append(
                _cell(LEFT + j * (width + gap), y, width, outcomes.get((row, column)), high)
            )
        if is_square and outcomes[row, columns[0]] != outcomes[row, columns[1]]:
            needs = "more points" if outcomes[row, columns[1]] == high else "fewer points"
            start, end = LEFT + width + 8, LEFT + width + gap - 8
            parts += [
                text(((start + end) / 2, y + 18), needs),
                arrow((start, y + 34), (end, y + 34)),
            ]
    words = " ".join(
        f"{down} {a}, {across} {b}: {outcome}." for (a, b), outcome in outcomes.items()
    )
    height = TOP + len(rows) * (HEIGHT + GAP)
    return Figure(id, caption, drawing(340, height, f"A grid of cases. {words} {shared}", parts))


def _cell(x: float, y: float, width: float, outcome: str | None, high: str) -> Content:
    shape, ink = ("disc", "reversed strong") if outcome == high else ("square", "zero strong")
    if outcome is None:
        return box((x, y), width, HEIGHT, "tile")
    middle = x + width / 2, y + HEIGHT / 2
    return [box((x, y), width, HEIGHT, shape), text(middle, _fit(outcome, width), ink)]


def _fit(words: object, width: float) -> str:
    whole, most = str(words), int(width / 8)
    return whole if len(whole) <= most else whole[: most - 1] + "…"
