"""Cases that must each score high or low, and the numbers that their points multiply."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.reading.factors import Factor
from straightcut.scorecard.reading.numerals import as_array, written
from straightcut.scorecard.reading.reading import Reading


@dataclass(frozen=True, eq=False)
class Cases:
    factors: list[Factor]  # the last says which cut-off the case is held against
    high: Array  # whether it must score above that cut-off
    origins: Array  # its place in the reading

    def __len__(self) -> int:
        return len(self.high)

    def keep(self, cases: Array) -> "Cases":
        """Some of the cases, with every factor's values and codes as they were."""
        factors = [factor.at(cases) for factor in self.factors]
        return Cases(factors, self.high[cases], self.origins[cases])

    @property
    def has_amounts(self) -> bool:
        return any(factor.is_amount for factor in self.factors)

    @cached_property
    def codes(self) -> Array:
        return np.column_stack([factor.codes for factor in self.factors])

    @cached_property
    def inputs(self) -> Array:
        """The inputs of the neuron that a scorecard is."""
        return np.hstack(list(map(inputs_of, self.factors)))


def make_cases(reading: Reading) -> Cases:
    """A middle outcome gives two cases: above the cut-off below it, and not above the next."""
    ranks, cutoffs = reading.outcome.codes, len(reading.outcome.values) - 1
    origins, high = np.nonzero(np.column_stack([ranks < cutoffs, ranks > 0]))
    cut = Factor("", "cut", np.arange(cutoffs), ranks[origins] - high)
    return Cases([*(factor.at(origins) for factor in reading.factors), cut], high == 1, origins)


def inputs_of(factor: Factor) -> Array:
    """An amount itself, a 0 or 1 for each step up in bands, or one for each level but the first."""
    if factor.is_amount:
        return in_units(factor)[0][factor.codes, None]
    compare = np.greater_equal if factor.kind == "bands" else np.equal
    return compare(factor.codes[:, None], np.arange(1, len(factor.values))).view(np.int8)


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
