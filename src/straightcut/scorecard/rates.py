"""Pool events and exposure into cells, and ask what noise alone would make of them."""

from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import cache
from math import floor

import numpy as np

from straightcut import decide
from straightcut._inputs import Array
from straightcut.scorecard.cases import Cases
from straightcut.scorecard.factors import read_numbers, refuse_gaps, refuse_stray_text
from straightcut.scorecard.numerals import number_and_unit, written
from straightcut.scorecard.progress import progress
from straightcut.scorecard.table import Column, Table
from straightcut.scorecard.text import TableError, folded, quoted

SEED = 0
TRIALS, FEWER_TRIALS, MANY_CELLS = 1000, 200, 200
MAX_EVENTS = 10**9  # in one cell; numpy draws 32-bit counts on some platforms


@dataclass(frozen=True)
class Threshold:
    value: Fraction
    percent: bool

    def show(self, rate: Fraction) -> str:
        """A rate in the threshold's style, with digits enough to show which side it is on."""
        scale, digits = 100 if self.percent else 1, 3
        while True:
            shown = Context(digits).divide(rate.numerator * scale, rate.denominator)
            gap, true_gap = Fraction(shown) / scale - self.value, rate - self.value
            if gap * true_gap > 0 or gap == true_gap:
                return written(shown) + "%" * self.percent
            digits += 1

    def __str__(self) -> str:
        return self.show(self.value)


@dataclass(frozen=True, eq=False)
class Pooled:
    """Each cell's events and exposure, as Fractions."""

    events: Array
    exposure: Array
    threshold: Threshold

    def rate(self, cell: int) -> str:
        return self.threshold.show(self.events[cell] / self.exposure[cell])


@dataclass(frozen=True)
class Noise:
    trials: int
    inexpressible: int


def read_threshold(above: str) -> Threshold:
    text = above.strip()
    number, unit = number_and_unit(text.replace(",", "."), ".") or ("", "")
    if not number or unit not in ("", "%") or float(number) < 0:
        raise TableError(f"--above needs a rate such as 4.5% or 0.045, not {quoted(text)}")
    return Threshold(Fraction(Decimal(number)), unit == "%")


def rate_columns(table: Table, rate: str) -> list[Column]:
    """The columns of EVENTS/EXPOSURE, either of which may have a slash in its name."""
    names = set(map(folded, table.header))
    splits = [(rate[:place], rate[place + 1 :]) for place, char in enumerate(rate) if char == "/"]
    if not splits:
        raise TableError(f"--rate needs two columns, as in Claims/Insured, not {quoted(rate)}")
    events, exposure = max(splits, key=lambda pair: len(names & set(map(folded, pair))))
    return [table.named(events), table.named(exposure)]


def pool(table: Table, column: Column, cells: Array, decimal: str | None) -> Array:
    """The column's exact sum over each cell's rows."""
    refuse_gaps(table, column)
    numbers = read_numbers(table, column, decimal)
    if None in numbers:
        refuse_stray_text(column, numbers, always=True)
    values = np.array([Decimal(number) for number in numbers if number], dtype=object)
    if (negative := values < 0).any():
        code = int(negative.argmax())
        raise column.error(code, f"{column.texts[code]} is negative")
    sums = np.zeros(cells.max() + 1, dtype=object)
    with localcontext(prec=1000):
        np.add.at(sums, cells, values[column.codes])
    return np.array(list(map(Fraction, sums)), dtype=object)


def simulate(cases: Cases, pooled: Pooled) -> Noise | None:
    """Redraw the events with no interaction, and count the tables that no scorecard expresses."""
    if any(events.denominator > 1 or events > MAX_EVENTS for events in pooled.events):
        return None
    means = expected_events(cases, pooled.events.astype(float), pooled.exposure.astype(float))
    most = np.array([floor(pooled.threshold.value * each) for each in pooled.exposure], dtype=float)

    @cache
    def expressible(high: bytes) -> bool:
        return decide(cases.points, np.frombuffer(high, dtype=bool)).separable

    random = np.random.default_rng(SEED)
    trials = FEWER_TRIALS if len(cases) > MANY_CELLS else TRIALS
    draws = (random.poisson(means) > most for _ in progress(range(trials), "Simulating", "tables"))
    return Noise(trials, sum(not expressible(high.tobytes()) for high in draws))


def expected_events(cases: Cases, events: Array, exposure: Array) -> Array:
    """The likeliest Poisson means if each level multiplies the rate, by proportional fitting."""
    means = exposure
    for _ in range(1000):
        before = means
        for codes in cases.codes.T:
            seen, fitted = np.bincount(codes, events), np.bincount(codes, means)
            means = means * (seen / np.where(fitted, fitted, 1))[codes]
        if np.allclose(means, before, rtol=1e-9, atol=1e-9):
            break
    return means
