"""Judge the cases. Each finding is worked out when it is first wanted, so the verdict is quick."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from straightcut import Verdict, decide
from straightcut.scorecard.judging.card import Card, make_card
from straightcut.scorecard.judging.cases import Cases, make_cases
from straightcut.scorecard.judging.conflict import banding_would_do, smallest_conflict
from straightcut.scorecard.judging.interaction import Model, fit_rates
from straightcut.scorecard.judging.repair import find_repair
from straightcut.scorecard.judging.terms import Term, inputs_with
from straightcut.scorecard.reading.columns import group
from straightcut.scorecard.reading.reading import Reading


@dataclass(frozen=True, eq=False)
class Findings:
    reading: Reading

    @cached_property
    def cases(self) -> Cases:
        return make_cases(self.reading)

    @cached_property
    def clashes(self) -> list[list[int]]:
        """For each combination of factors with several outcomes, two of the reading's cases."""
        first, alike = group([factor.codes for factor in self.reading.factors])
        later = np.flatnonzero(first[alike] != np.arange(len(alike)))
        later = later[np.unique(alike[later], return_index=True)[1]]
        return list(np.column_stack([first[alike[later]], later]).tolist())

    @cached_property
    def verdict(self) -> Verdict:
        return decide(self.cases.inputs, self.cases.high)

    @property
    def finding(self) -> str:
        if self.clashes:
            return "clash"
        return "scorecard" if self.verdict.separable else "blind spot"

    @cached_property
    def blind_spot(self) -> tuple[list[int], bool]:
        """A small conflict among `cases`, and whether it is proved the smallest."""
        conflict, fewest = smallest_conflict(self.cases, self.verdict.conflict)
        return conflict, fewest and len(self.reading.outcome.values) == 2

    @property
    def conflict(self) -> list[int]:
        """The reading's cases that show why there is no scorecard."""
        if self.finding != "blind spot":
            return self.clashes[0] if self.clashes else []
        return sorted(set(self.cases.origins[self.blind_spot[0]].tolist()))

    @cached_property
    def repair(self) -> tuple[list[Term], bool] | None:
        """Combined factors, and whether they are proved fewest. Rates are too noisy to repair."""
        if self.finding != "blind spot" or self.reading.pooled:
            return None
        return find_repair(self.cases, self.blind_spot[0])

    @cached_property
    def card(self) -> Card | None:
        """The scorecard, repaired if need be."""
        if self.repair:
            terms = self.repair[0]
            neuron = decide(inputs_with(terms, self.cases), self.cases.high).neuron
        else:
            terms, neuron = [], None if self.clashes else self.verdict.neuron
        return make_card(self.cases, terms, neuron) if neuron else None

    @property
    def bands_repair_it(self) -> bool:
        return self.repair is not None and all(len(term) == 1 for term in self.repair[0])

    @cached_property
    def banding(self) -> bool | None:
        return self.bands_repair_it or banding_would_do(self.cases)

    @cached_property
    def model(self) -> Model | None:
        pooled = self.reading.pooled
        return fit_rates(self.reading.factors, pooled) if pooled else None
