"""Put a certificate in words, in lines that fit a phone."""

from collections.abc import Iterable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, ROUND_DOWN, Context, Inexact
from fractions import Fraction
from textwrap import fill

import numpy as np

from straightcut.neuron import Neuron, exact
from straightcut.proof.conflict import Conflict
from straightcut.proof.numbers import as_fractions

WIDTH = 44
MOST_ROWS = 12  # nobody would add up more by hand
MOST_TERMS = 12
MOST_DIGITS = 40
GLUE = "\N{NO-BREAK SPACE}"  # holds words together until the lines are broken


def solution(neuron: Neuron) -> str:
    """The weights that work."""
    weights = ", ".join(_number(exact(weight)) for weight in neuron.weights)
    bias = f"b{GLUE}={GLUE}{_number(exact(neuron.bias))}"
    return "Separable. This neuron gets every row right:\n" + _wrap(f"w = ({weights}), {bias}", 2)


def contradiction(rows: Sequence[int], conflict: Conflict) -> str:
    """Each row's inequality, what to add, and the two sums that cannot both hold."""
    opening = _wrap(f"Not separable. No neuron gets these {len(rows)} rows right together:")
    if len(rows) > MOST_ROWS:
        return f"{opening}\n\n{_outline(rows, conflict)}"
    points, fire, times = as_fractions(conflict.points), conflict.fire, conflict.multipliers
    needs = [
        _inequality(f"row {row} {'fires' if fires else 'is silent'}:", [*point, 1], fires)
        for row, point, fires in zip(rows, points, fire, strict=True)
    ]
    if len(rows) == 2:
        ending = "They are the same point, and its total cannot be both above 0 and at most 0."
        return "\n\n".join([opening, "\n".join(needs), _wrap(ending)])
    firing = np.array(times, dtype=object) * fire
    sums = [
        _wrap(_recipe([(rows[i], times[i]) for i in (fire == side).nonzero()[0]]))
        + "\n"
        + _inequality("", [*firing @ points, firing.sum()], side)
        for side in (True, False)
    ]
    ending = "The same sum cannot be both above 0 and at most 0. So no weights will do."
    return "\n\n".join([opening, "\n".join(needs), "\n".join(sums), _wrap(ending)])


def _outline(rows: Sequence[int], conflict: Conflict) -> str:
    """The argument without its arithmetic."""
    firing = [row for row, fires in zip(rows, conflict.fire, strict=True) if fires]
    silent = [row for row in rows if row not in firing]
    paragraphs = [
        f"Must fire (total > 0): {_listed(map(str, firing))}.",
        f"Must stay silent (total ≤ 0): {_listed(map(str, silent))}.",
        "Multiply each row's inequality by its number in `multipliers`, and add up each group. "
        "Both give the same sum, which cannot be both above 0 and at most 0.",
    ]
    return "\n\n".join(map(_wrap, paragraphs))


def _recipe(parts: list[tuple[int, int]]) -> str:
    names = [
        f"row {row}" if times == 1 else f"{_number(Fraction(times))} × row {row}"
        for row, times in parts
    ]
    verb = "Add" if len(parts) > 1 else "Take"
    return f"{verb} {_listed(name.replace(' ', GLUE) for name in names)}:"


def _listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def _inequality(label: str, coefficients: Sequence[Fraction | int], fires: bool) -> str:
    """Such as "w1 − 2·w2 + b > 0", after its label and flush right if it fits on the line."""
    names = [*(f"w{i}" for i in range(1, len(coefficients))), "b"]
    terms = [_term(Fraction(c), name) for c, name in zip(coefficients, names, strict=True) if c]
    if len(terms) > MOST_TERMS:
        terms[3:-2] = [f"+{GLUE}…"]
    text = " ".join(terms).removeprefix(f"+{GLUE}") + f" {'>' if fires else '≤'} 0".replace(
        " ", GLUE
    )
    if text.startswith("−"):
        text = text.replace(GLUE, "", 1)
    room = WIDTH - 6 - len(label)
    if len(text) < room:
        return label + text.replace(GLUE, " ").rjust(room)
    return f"{label}\n{_wrap(text, 2)}".lstrip("\n")


def _term(coefficient: Fraction, name: str) -> str:
    size = "" if abs(coefficient) == 1 else f"{_number(abs(coefficient))}·"
    return f"{'−' if coefficient < 0 else '+'}{GLUE}{size}{name}"


def _number(value: Fraction) -> str:
    """A decimal, or else a fraction. One too long to read is cut short with "…"."""
    context = Context(MOST_DIGITS, ROUND_DOWN, MIN_EMIN, MAX_EMAX, traps=[])
    decimal = context.divide(value.numerator, value.denominator)
    if not context.flags[Inexact]:
        return f"{context.normalize(decimal):{'f' if -10 < decimal.adjusted() < 21 else 'e'}}"
    if max(abs(value.numerator), value.denominator) < 10 ** (MOST_DIGITS // 2):
        return f"({value})"
    digits, power = f"{decimal:e}".split("e")
    return f"{digits[:12]}…e{power}"


def _wrap(text: str, indent: int = 0) -> str:
    margin = " " * indent
    lines = fill(
        text, WIDTH, initial_indent=margin, subsequent_indent=margin, break_long_words=False
    )
    return lines.replace(GLUE, " ")
