"""A scorecard: points for each factor, and cut-offs."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, islice

import numpy as np

from straightcut import Neuron
from straightcut.scorecard.judging.cases import Cases, in_units
from straightcut.scorecard.judging.ordering import in_order
from straightcut.scorecard.judging.terms import Term, inputs_with
from straightcut.scorecard.reading.factors import Factor


@dataclass(frozen=True)
class Card:
    points: dict[Factor, list[int]]  # one for each level, or one for a unit of an amount
    combined: dict[Term, int]
    cutoffs: list[int | Decimal]


def make_card(cases: Cases, terms: Sequence[Term], neuron: Neuron) -> Card:
    """The neuron as a scorecard, in which "no", or else a factor's lowest level, earns nothing."""
    neuron = in_order(cases, inputs_with(terms, cases), neuron)
    weights = map(int, neuron.weights)
    cutoff, points = -int(neuron.bias), {}
    for factor in cases.factors:
        found = list(islice(weights, factor.width))
        if not factor.is_amount:
            found = [0, *(accumulate(found) if factor.kind == "bands" else found)]
            base = 0 if factor.kind == "cut" or factor.is_yes_or_no else min(found)
            found, cutoff = [each - base for each in found], cutoff - base
        points[factor] = found
    margin = clearance(cases, terms, neuron)
    cutoffs = [cutoff - head_start + margin for head_start in points.pop(cases.factors[-1])]
    return Card(points, dict(zip(terms, weights, strict=True)), cutoffs)


def clearance(cases: Cases, terms: Sequence[Term], neuron: Neuron) -> int | Decimal:
    """A little to add to the cut-off if a spreadsheet's rounding could tip a total over it."""
    if not cases.has_amounts or max(map(abs, [*neuron.weights, neuron.bias])) > 1e9:
        return 0
    inputs = inputs_with(terms, cases).astype(float)
    fractions = (inputs % 1).any()
    weights = np.array(neuron.weights, dtype=float)
    totals = inputs @ weights + neuron.bias
    blur = 1e-12 * (np.abs(inputs).max(axis=0) @ np.abs(weights) + abs(neuron.bias))
    scaled = any(in_units(factor)[1] > 1 for factor in cases.factors if factor.is_amount)
    if not (fractions or scaled) or totals[~cases.high].max() < -blur:
        return 0
    steps = (Decimal(5).scaleb(-places) for places in range(1, 6))
    room = totals[cases.high].min() - blur
    return next((step for step in steps if blur < step < room), 0)
