"""A factor: levels, which each earn points, or an amount, which earns them per unit."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.reading.numerals import written
from straightcut.scorecard.text import folded

Kind = Literal["levels", "bands", "amount", "cut"]  # bands are levels that have an order
YES_OR_NO = dict.fromkeys(["yes", "y", "true", "t", "1"], "yes")
YES_OR_NO |= dict.fromkeys(["no", "n", "false", "f", "0"], "no")


@dataclass(frozen=True, eq=False)
class Factor:
    name: str
    kind: Kind
    values: Array  # the names of the levels, or the amounts in ascending order
    codes: Array  # for each case, its place in `values`

    @property
    def is_amount(self) -> bool:
        return self.kind == "amount"

    @property
    def is_ordered(self) -> bool:
        return self.kind in ("bands", "amount") and len(self.values) > 2

    @cached_property
    def is_yes_or_no(self) -> bool:
        words = [YES_OR_NO.get(folded(str(value))) for value in self.values[:3]]
        return not self.is_amount and words == ["no", "yes"]

    @property
    def width(self) -> int:
        """How many numbers a scorecard must find for it. One level can always be worth 0."""
        return 1 if self.is_amount else len(self.values) - 1

    def label(self, code: int) -> str:
        return written(self.values[code]) if self.is_amount else str(self.values[code])

    def of(self, case: int) -> str:
        """Such as "Driver is young"."""
        return f"{self.name} is {self.label(self.codes[case])}"

    def at(self, cases: Array) -> "Factor":
        """For some of the cases, with its values as they were."""
        return replace(self, codes=self.codes[cases])

    def keep(self, cases: Array) -> "Factor":
        """For some of the cases, with only the values that they have."""
        used, codes = np.unique(self.codes[cases], return_inverse=True)
        return replace(self, values=self.values[used], codes=codes)
