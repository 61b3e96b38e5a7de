"""Combined factors: conditions that earn points when they all hold."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb
from typing import Literal, NamedTuple

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.cases import Cases

MAX_CANDIDATES = 2_000


class Condition(NamedTuple):
    factor: int
    test: Literal["=", ">=", "<="]
    code: int

    def holds(self, cases: Cases) -> Array:
        compare = {"=": np.equal, ">=": np.greater_equal, "<=": np.less_equal}[self.test]
        return np.asarray(compare(cases.factors[self.factor].codes, self.code))


Term = tuple[Condition, ...]


def holds(term: Term, cases: Cases) -> Array:
    found = np.ones(len(cases), dtype=bool)
    for condition in term:
        found &= condition.holds(cases)
    return found


def is_band(term: Term) -> bool:
    """Whether it is a range of one amount, and so combines nothing."""
    return len({condition.factor for condition in term}) == 1


def points_with(terms: Iterable[Term], cases: Cases) -> Array:
    """The cases' points columns, and one more for each term."""
    return np.column_stack([cases.points, *(holds(term, cases) for term in terms)])


def candidates(cases: Cases, conflict: Sequence[int]) -> tuple[list[Term], bool]:
    """Terms that hold for some case of a conflict, short ones first, and whether that is all."""
    each = [conditions(cases, case) for case in conflict]
    width = len(each[0])
    terms: dict[Term, None] = {}
    for size in range(1, width + 1):
        if size > 2 and len(terms) + len(each) * comb(width, size) > MAX_CANDIDATES:
            break
        for met in each:
            if len(terms) < MAX_CANDIDATES:
                terms.update(dict.fromkeys(combinations(met, size)))
    complete = size == width and len(terms) < MAX_CANDIDATES and not cases.has_amounts
    terms.update(dict.fromkeys(each))  # a term for one case alone always breaks the conflict
    return [term for term in terms if len(term) > 1 or term[0].test != "="], complete


def conditions(cases: Cases, case: int) -> Term:
    """All that can be said of one case."""
    found = []
    for place, factor in enumerate(cases.factors):
        code, last = int(factor.codes[case]), len(factor.values) - 1
        if not factor.is_amount and last:
            found.append(Condition(place, "=", code))
        if factor.is_amount and code > 0:
            found.append(Condition(place, ">=", code))
        if factor.is_amount and code < last:
            found.append(Condition(place, "<=", code))
    return tuple(found)
