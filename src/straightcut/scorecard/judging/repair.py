"""Find a few combined factors that make a scorecard possible."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from straightcut import decide
from straightcut.scorecard.judging.cases import Cases
from straightcut.scorecard.judging.effort import Effort
from straightcut.scorecard.judging.misfit import Misfit
from straightcut.scorecard.judging.terms import Term, candidates, holds, inputs_with
from straightcut.scorecard.progress import progress

MAX_TERMS = 30
SMALL = 200  # cases; in so few, look for the narrowest term even if one has been found
SAMPLE = 2_000  # the cases that guide each guess; every verdict is on them all


def find_repair(cases: Cases, conflict: Sequence[int]) -> tuple[list[Term], bool] | None:
    """Terms that repair the table, and whether they are proved fewest. None if it needs many."""
    terms = add_terms(cases, conflict)
    if terms is None:
        return None
    terms, search = simplified(cases, terms), Search(cases, conflict)
    for size in range(1, max(len(terms), 2 if len(cases) <= SMALL else 1)):
        proved = search.exhaustive  # so far, which is what a repair of this size needs
        if fewer := search.extend([], size, set()):
            return simplified(cases, fewer), proved
    return terms, search.exhaustive or len(terms) == 1


def add_terms(cases: Cases, conflict: Sequence[int]) -> list[Term] | None:
    """Keep adding the term that does most for the cases that a best effort gets wrong."""
    terms: list[Term] = []
    guide, effort = np.random.default_rng(0).permutation(len(cases))[:SAMPLE], Effort(60_000)
    for _ in progress(range(MAX_TERMS), "Repairing", "factors"):
        guide = np.union1d(guide, conflict)
        term, share = Misfit(cases.keep(guide), terms).best(candidates(cases, conflict)[0])
        scattered = share < 1 / MAX_TERMS and len(cases) > 5 * MAX_TERMS  # as noise is
        terms.append(term)
        if scattered or not effort.spend(inputs := inputs_with(terms, cases)):
            return None
        if not (conflict := decide(inputs, cases.high).conflict):
            return terms
    return None


def simplified(cases: Cases, terms: list[Term]) -> list[Term]:
    """The repair without needless terms, and with its ranges open-ended where they can be."""
    effort = Effort()
    for place in reversed(range(len(terms))):
        for simpler in simplifications(cases, terms, place):
            inputs = inputs_with(simpler, cases)
            if not effort.spend(inputs):
                return terms
            if decide(inputs, cases.high).separable:
                return simplified(cases, simpler) if effort.left > 20_000 else simpler
    return terms


def simplifications(cases: Cases, terms: list[Term], place: int) -> Iterator[list[Term]]:
    before, term, after = terms[:place], terms[place], terms[place + 1 :]
    if before or after:
        yield before + after
    for condition in term:
        last = len(cases.factors[condition.factor].values) - 1
        if 0 < condition.low < condition.high < last:
            for wider in condition._replace(low=0), condition._replace(high=last):
                yield [
                    *before,
                    tuple(wider if each == condition else each for each in term),
                    *after,
                ]


class Balance:
    """A conflict: two groups of cases whose totals are equal whatever the points."""

    def __init__(self, cases: Cases, terms: list[Term], conflict: Sequence[int]) -> None:
        self.table, self.cases = cases, cases.keep(np.array(conflict))
        times = decide(inputs_with(terms, self.cases), self.cases.high).multipliers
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
        terms = list(filter(self.upset_by, terms))
        if len(self.table) <= SMALL:  # an exception reads best when it is short and narrow
            terms.sort(key=self.awkwardness)
        return terms, complete

    def awkwardness(self, term: Term) -> tuple[int, ...]:
        noes = sum(self.table.factors[factor].is_yes_or_no and not low for factor, low, _ in term)
        covered = self.table.high[holds(term, self.table)]
        return len(term), len(covered), noes, int(np.sum(~covered))


class Search:
    """Try every way to upset each conflict in turn, until the effort is spent."""

    def __init__(self, cases: Cases, conflict: Sequence[int]) -> None:
        self.cases, self.first = cases, conflict
        self.balances: list[Balance] = []
        self.effort = Effort()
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
            self.effort.left -= 1
            if self.effort.left < 0:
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
        self.effort.spend(inputs := inputs_with(terms, self.cases))
        conflict = decide(inputs, self.cases.high).conflict if terms else self.first
        if not conflict:
            return None
        self.balances.append(Balance(self.cases, terms, conflict))
        return self.balances[-1]
