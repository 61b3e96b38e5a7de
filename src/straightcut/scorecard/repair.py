"""Find a few combined factors that make a scorecard possible."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from straightcut import decide
from straightcut.scorecard.cases import Cases
from straightcut.scorecard.misfit import Misfit
from straightcut.scorecard.progress import progress, status
from straightcut.scorecard.terms import Term, candidates, holds, points_with

MAX_TERMS = 30
SAMPLE = 2_000  # the cases that guide each guess; every verdict is on them all
EFFORT = 30_000  # the steps spent on looking for fewer terms; a small verdict counts as 50


def find_repair(cases: Cases, conflict: Sequence[int]) -> tuple[list[Term], bool] | None:
    """Terms that repair the table, and whether they are proved fewest. None if it needs many."""
    terms = add_terms(cases, conflict)
    if terms is None:
        return None
    with status("Shortening the repair", slow=len(terms) > 2):
        for term in terms[:-1]:  # later terms may have made an earlier one needless
            others = [other for other in terms if other != term]
            if decide(points_with(others, cases), cases.high).separable:
                terms = others
        search = Search(cases, conflict)
        for size in range(1, len(terms)):
            proved = search.exhaustive  # so far, which is what a repair of this size needs
            if fewer := search.extend([], size, set()):
                return fewer, proved
    return terms, search.exhaustive


def add_terms(cases: Cases, conflict: Sequence[int]) -> list[Term] | None:
    """Keep adding the term that does most for the cases that a best effort gets wrong."""
    terms: list[Term] = []
    guide = np.random.default_rng(0).permutation(len(cases))[:SAMPLE]
    for _ in progress(range(MAX_TERMS), "Repairing", "factors"):
        guide = np.union1d(guide, conflict)
        term, share = Misfit(cases.keep(guide), terms).best(candidates(cases, conflict)[0])
        if share < 1 / MAX_TERMS and len(cases) > 5 * MAX_TERMS:
            return None  # the misfit is spread thinly over many cases, as noise is
        terms.append(term)
        if not (conflict := decide(points_with(terms, cases), cases.high).conflict):
            return terms
    return None


class Balance:
    """A conflict: two groups of cases whose totals are equal whatever the points."""

    def __init__(self, cases: Cases, terms: list[Term], conflict: Sequence[int]) -> None:
        self.cases = cases.keep(np.array(conflict))
        times = decide(points_with(terms, self.cases), self.cases.high).multipliers
        self.times = np.array(times, dtype=object) * np.where(self.cases.high, 1, -1)
        self.known: dict[Term, bool] = {}

    def upset_by(self, term: Term) -> bool:
        """Whether the term adds more to one group than the other. Every repair has one such."""
        if term not in self.known:
            self.known[term] = self.times[holds(term, self.cases)].sum() != 0
        return self.known[term]

    @cached_property
    def cures(self) -> tuple[list[Term], bool]:
        terms, complete = candidates(self.cases, range(len(self.cases)))
        return list(filter(self.upset_by, terms)), complete


class Search:
    """Try every way to upset each conflict in turn, until the effort is spent."""

    def __init__(self, cases: Cases, conflict: Sequence[int]) -> None:
        self.cases, self.first = cases, conflict
        self.balances: list[Balance] = []
        self.effort = EFFORT
        self.exhaustive = True

    def extend(self, terms: list[Term], size: int, tried: set[Term]) -> list[Term] | None:
        """A repair of this size that starts with these terms, and has none of those tried."""
        if (balance := self.standing(terms)) is None:
            return terms
        if len(terms) == size:
            return None
        cures, complete = balance.cures
        self.exhaustive &= complete
        tried = set(tried)
        for term in (term for term in cures if term not in tried):
            self.effort -= 1
            if self.effort < 0:
                self.exhaustive = False
                return None
            if found := self.extend([*terms, term], size, tried):
                return found
            tried.add(term)
        return None

    def standing(self, terms: list[Term]) -> Balance | None:
        """A conflict that the terms leave as it was."""
        for balance in self.balances:
            if not any(map(balance.upset_by, terms)):
                return balance
        points = points_with(terms, self.cases)
        self.effort -= 50 + points.size // 500 + points.shape[1] ** 2 // 4
        conflict = decide(points, self.cases.high).conflict if terms else self.first
        if not conflict:
            return None
        self.balances.append(Balance(self.cases, terms, conflict))
        return self.balances[-1]
