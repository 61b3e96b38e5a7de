"""Combined factors: conditions that earn points when they all hold."""

from collections.abc import Iterable, Sequence
from itertools import chain, combinations, islice, product
from math import prod
from typing import NamedTuple

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.judging.cases import Cases

MAX_CANDIDATES = 2_000


class Condition(NamedTuple):
    """That a factor's code is from `low` to `high`."""

    factor: int
    low: int
    high: int


Term = tuple[Condition, ...]


def holds(term: Term, cases: Cases) -> Array:
    found = np.ones(len(cases), dtype=bool)
    for factor, low, high in term:
        codes = cases.factors[factor].codes
        found &= (low <= codes) & (codes <= high)
    return found


def inputs_with(terms: Iterable[Term], cases: Cases) -> Array:
    """The cases' inputs, and one more for each term."""
    return np.column_stack([cases.inputs, *(holds(term, cases) for term in terms)])


def candidates(cases: Cases, conflict: Sequence[int]) -> tuple[list[Term], bool]:
    """Terms that hold for some case of a conflict, short ones first, and whether that is all."""
    conflict, factors = conflict[:50], cases.factors[:-1]
    ranges = (
        prod(
            (int(code) + 1) * (len(factor.values) - int(code)) if factor.is_ordered else 2
            for factor, code in zip(factors, cases.codes[case], strict=False)
        )
        for case in conflict
    )
    complete = sum(ranges) <= MAX_CANDIDATES and len(conflict) < 50
    each = [conditions(cases, case, complete) for case in conflict]
    short_first = (
        term
        for size in range(1, len(each[0]) + 1)
        for met in each
        for chosen in combinations(met, size)
        if size > 1 or factors[chosen[0][0].factor].is_amount  # a level has its points already
        for term in product(*chosen)
    )
    alone = (tuple(ways[0] for ways in met) for met in each)  # these always break the conflict
    return list(dict.fromkeys(chain(islice(short_first, MAX_CANDIDATES), alone))), complete


def conditions(cases: Cases, case: int, every_range: bool) -> list[list[Condition]]:
    """For each factor, what can be said of one case. The narrowest comes first."""
    found = []
    for place, factor in enumerate(cases.factors[:-1]):
        code, last = int(factor.codes[case]), len(factor.values) - 1
        spans = [(code, code), (code, last), (0, code)] if factor.is_ordered else [(code, code)]
        if every_range and factor.is_ordered:
            spans += product(range(code + 1), range(code, last + 1))
        if last:
            found.append(
                [Condition(place, *span) for span in dict.fromkeys(spans) if span != (0, last)]
            )
    return found
