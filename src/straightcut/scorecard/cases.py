"""The different rows of a table, and the numbers that a scorecard multiplies by its points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.factors import Factor
from straightcut.scorecard.numerals import as_array, written


@dataclass(frozen=True, eq=False)
class Cases:
    """One case for each combination of factors, in order of first appearance."""

    factors: list[Factor]
    high: Array  # whether each case has the high outcome

    def __len__(self) -> int:
        return len(self.high)

    def keep(self, cases: Array) -> "Cases":
        """Some of the cases, with every factor's values and codes as they were."""
        factors = [replace(factor, codes=factor.codes[cases]) for factor in self.factors]
        return Cases(factors, self.high[cases])

    @property
    def has_amounts(self) -> bool:
        return any(factor.is_amount for factor in self.factors)

    @cached_property
    def codes(self) -> Array:
        return np.column_stack([factor.codes for factor in self.factors])

    @cached_property
    def points(self) -> Array:
        """A column for each amount, and a 0/1 column for each level but a factor's first."""
        columns = [
            in_units(factor)[0][factor.codes, None]
            if factor.is_amount
            else (factor.codes[:, None] == np.arange(1, len(factor.values))).view(np.int8)
            for factor in self.factors
        ]
        return np.hstack(columns)


def in_units(amount: Factor) -> tuple[Array, int]:
    """Large sums in hundreds or thousands, so that the other points can stay small."""
    values = amount.values
    power = len(str(int(values[-1] - values[0]))) - 2
    if power < 2 or np.abs(values).max() >= 1e12:
        return values, 1
    if values.dtype == float and ((cents := np.round(values * 100)) / 100 == values).all():
        # After a single division, each still prints as its decimal.
        return cents / 10.0 ** (power + 2), 10**power
    if len(amount.codes) <= 1000:  # the general way is slow, and so are the numbers it may give
        return as_array([f"{written(value)}e-{power}" for value in values]), 10**power
    return values, 1


def group(columns: Sequence[Array]) -> tuple[Array, Array]:
    """The first row of each different combination of codes, and the combination of each row."""
    key = np.zeros(len(columns[0]), dtype=np.int64)
    for codes in columns:
        if key.max() >= 2**40:
            key = np.unique(key, return_inverse=True)[1].astype(np.int64)
        key = key * (int(codes.max()) + 1) + codes
    _, first, places = np.unique(key, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return first[order], np.argsort(order)[places]
