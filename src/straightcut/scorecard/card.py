"""A scorecard: points for each factor, and a cut-off."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from straightcut import Neuron
from straightcut.scorecard.cases import Cases, in_units
from straightcut.scorecard.factors import Factor
from straightcut.scorecard.numerals import PLAIN, json_number
from straightcut.scorecard.terms import Condition, Term, points_with

TESTS = {"=": "is", ">=": "at_least", "<=": "at_most"}


@dataclass(frozen=True)
class Card:
    factors: list[Factor]
    points: list[list[int]]  # for each factor: one for each level, or one for a unit of amount
    combined: dict[Term, int]
    cutoff: int | Decimal
    high: str
    low: str

    def rows(self) -> Iterator[tuple[str, str, int]]:
        """Factor, level and points."""
        for factor, points in zip(self.factors, self.points, strict=True):
            if factor.is_amount:
                yield factor.name, f"per {in_units(factor)[1]}", points[0]
            else:
                yield from zip([factor.name] * len(points), factor.values, points, strict=True)

    def name(self, term: Term) -> str:
        """Such as "Driver is young and Age is 25 or more"."""
        forms = {"=": "{} is {}", ">=": "{} is {} or more", "<=": "{} is {} or less"}
        return " and ".join(
            forms[test].format(self.factors[place].name, self.factors[place].label(code))
            for place, test, code in term
        )

    def to_dict(self) -> dict[str, Any]:
        # If a float would round some amount's points for one unit, scale the whole card up.
        units = [in_units(factor)[1] if factor.is_amount else 1 for factor in self.factors]
        scale = max(units) if max(abs(points[0]) for points in self.points) >= 1e15 else 1
        found: dict[str, Any] = {"points": {}}
        for factor, points, unit in zip(self.factors, self.points, units, strict=True):
            scaled = [json_number(Fraction(each * scale, unit)) for each in points]
            found["points"][factor.name] = (
                scaled[0] if factor.is_amount else dict(zip(factor.values, scaled, strict=True))
            )
        if self.combined:
            found["combined"] = [
                {"when": list(map(self.condition, term)), "points": points * scale}
                for term, points in self.combined.items()
            ]
        cutoff = json_number(Fraction(self.cutoff) * scale)
        return {**found, "cutoff": cutoff, "above": self.high, "otherwise": self.low}

    def condition(self, condition: Condition) -> dict[str, Any]:
        factor = self.factors[condition.factor]
        return {"factor": factor.name, TESTS[condition.test]: factor.value(condition.code)}

    def to_csv(self) -> str:
        rows = [
            ("Factor", "Level", "Points"),
            *self.rows(),
            *(("Combined", self.name(term), points) for term, points in self.combined.items()),
            ("Cut-off", f"{self.high} if the total is above this, else {self.low}", self.cutoff),
        ]
        text = io.StringIO()
        csv.writer(text).writerows((inert(a), inert(b), c) for a, b, c in rows)
        return text.getvalue()


def make_card(cases: Cases, terms: Sequence[Term], neuron: Neuron, high: str, low: str) -> Card:
    """The neuron as a scorecard, in which each factor's lowest level earns nothing."""
    weights = map(int, neuron.weights)
    cutoff, points = -int(neuron.bias), []
    for factor in cases.factors:
        found = list(islice(weights, factor.width))
        if not factor.is_amount:
            least = min([0, *found])
            found, cutoff = [each - least for each in [0, *found]], cutoff - least
        points.append(found)
    combined = dict(zip(terms, weights, strict=True))
    return Card(
        cases.factors, points, combined, cutoff + clearance(cases, terms, neuron), high, low
    )


def clearance(cases: Cases, terms: Sequence[Term], neuron: Neuron) -> int | Decimal:
    """A little to add to the cut-off if a spreadsheet's rounding could tip a total over it."""
    if not cases.has_amounts or max(map(abs, [*neuron.weights, neuron.bias])) > 1e9:
        return 0
    points = points_with(terms, cases).astype(float)
    fractions = (points % 1).any()
    weights = np.array(neuron.weights, dtype=float)
    totals = points @ weights + neuron.bias
    blur = 1e-12 * (np.abs(points).max(axis=0) @ np.abs(weights) + abs(neuron.bias))
    scaled = any(in_units(factor)[1] > 1 for factor in cases.factors if factor.is_amount)
    if not (fractions or scaled) or totals[~cases.high].max() < -blur:
        return 0
    steps = (Decimal(5).scaleb(-places) for places in range(1, 6))
    room = totals[cases.high].min() - blur
    return next((step for step in steps if blur < step < room), 0)


def inert(text: str) -> str:
    """The text, marked if a spreadsheet would otherwise run it as a formula."""
    # Some spreadsheets split at semicolons, and so would find the start of a cell after one.
    if PLAIN.fullmatch(text):
        return text
    return re.sub(r'(^|;)(?=[ "]*[-=+@])', r"\1'", text)
