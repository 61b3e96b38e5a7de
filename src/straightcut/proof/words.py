"""Put a certificate in words, in lines that fit a phone."""

from collections.abc import Sequence
from decimal import MAX_EMAX, MIN_EMIN, ROUND_DOWN, Context, Inexact
from fractions import Fraction
from textwrap import fill

import numpy as np

from straightcut._inputs import Array
from straightcut.neuron import Neuron, exact
from straightcut.proof.conflict import Conflict
from straightcut.proof.numbers import as_fractions
from straightcut.prose import MOST_ROWS, WIDTH, in_a_sentence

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
    needs = _needs(rows, points, fire)
    if len(rows) == 2:
        ending = "They are the same point, and its total cannot be both above 0 and at most 0."
        return "\n\n".join([opening, needs, _wrap(ending)])
    sums = []
    for fires in (True, False):
        counts = np.array(times, dtype=object) * (fire == fires)
        sums.append(_wrap(_recipe(rows, counts)))
        sums.append(_wrap(_inequality([*counts @ points, counts.sum()], fires), 2))
    ending = "The same sum cannot be both above 0 and at most 0. So no weights will do."
    return "\n\n".join([opening, needs, "\n".join(sums), _wrap(ending)])


def _needs(rows: Sequence[int], points: Array, fire: Array) -> str:
    """What each row asks of the weights: in two columns if they fit, with the points if they do."""
    needs = [_inequality([*point, 1], fires) for point, fires in zip(points, fire, strict=True)]
    verbs = ["fires" if fires else "is silent" for fires in fire]
    places = [f" ({', '.join(map(_number, point))})" for point in points]
    for shown in (places, [""] * len(rows)):
        labels = [
            f"row {row}{at} {verb}:" for row, at, verb in zip(rows, shown, verbs, strict=True)
        ]
        pairs = list(zip(labels, needs, strict=True))
        width = max(len(label) + 1 + len(need) for label, need in pairs)
        if width <= WIDTH:
            lines = [label + need.rjust(width - len(label)) for label, need in pairs]
            return "\n".join(lines).replace(GLUE, " ")
    return "\n".join(f"{label}\n{_wrap(need, 2)}" for label, need in pairs)


def _outline(rows: Sequence[int], conflict: Conflict) -> str:
    """The argument without its arithmetic."""
    firing = [row for row, fires in zip(rows, conflict.fire, strict=True) if fires]
    silent = [row for row in rows if row not in firing]
    paragraphs = [
        f"Must fire (total > 0): {in_a_sentence(firing)}.",
        f"Must stay silent (total ≤ 0): {in_a_sentence(silent)}.",
        "Multiply each row's inequality by its number in `multipliers`, and add up each group. "
        "Both give the same sum, which cannot be both above 0 and at most 0.",
    ]
    return "\n\n".join(map(_wrap, paragraphs))


def _recipe(rows: Sequence[int], counts: Array) -> str:
    names = [
        f"row {row}" if count == 1 else f"{_number(count)} × row {row}"
        for row, count in zip(rows, counts, strict=True)
        if count
    ]
    verb = "Add" if len(names) > 1 else "Take"
    return f"{verb} {in_a_sentence(name.replace(' ', GLUE) for name in names)}:"


def _inequality(coefficients: Sequence[Fraction | int], fires: bool) -> str:
    """Such as "w1 − 2·w2 + b > 0"."""
    names = [*(f"w{i}" for i in range(1, len(coefficients))), "b"]
    terms = [_term(c, name) for c, name in zip(coefficients, names, strict=True) if c]
    if len(terms) > MOST_TERMS:
        terms[3:-2] = [f"+{GLUE}…"]
    terms[0] = terms[0].replace(GLUE, "").removeprefix("+")
    return GLUE.join([" ".join(terms), ">" if fires else "≤", "0"])


def _term(coefficient: Fraction | int, name: str) -> str:
    size = "" if abs(coefficient) == 1 else f"{_number(abs(Fraction(coefficient)))}·"
    return f"{'−' if coefficient < 0 else '+'}{GLUE}{size}{name}"


def _number(value: Fraction | int) -> str:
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
