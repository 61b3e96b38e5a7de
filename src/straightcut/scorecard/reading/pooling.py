"""Pool events and exposure into cells, one for each combination of factors."""

from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from fractions import Fraction

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.errors import Choice, Question, TableError
from straightcut.scorecard.reading.columns import Column
from straightcut.scorecard.reading.margins import TOTAL
from straightcut.scorecard.reading.numerals import number_and_unit, written
from straightcut.scorecard.reading.options import Options, joined
from straightcut.scorecard.reading.outcomes import read_outcomes
from straightcut.scorecard.reading.table import Table
from straightcut.scorecard.reading.values import numbers_in
from straightcut.scorecard.text import folded, quoted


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
    event: str | None  # if each case is a yes or a no, the one that is counted

    @property
    def are_counts(self) -> bool:
        return all(events.denominator == 1 for events in self.events)

    @property
    def high(self) -> Array:
        return np.array([int(rate > self.threshold.value) for rate in self.events / self.exposure])

    def rate(self, cell: int) -> str:
        return self.threshold.show(self.events[cell] / self.exposure[cell])


def rate_columns(table: Table, rate: str) -> list[Column]:
    """The one column, or those of EVENTS/EXPOSURE. Any of them may have a slash in its name."""
    names = set(map(folded, table.header))
    splits = [(rate[:place], rate[place + 1 :]) for place, char in enumerate(rate) if char == "/"]
    if folded(rate) in names or not splits:
        return [table.named(rate)]
    return list(map(table.named, max(splits, key=lambda pair: len(names & set(map(folded, pair))))))


def pool(table: Table, columns: list[Column], cells: Array, options: Options) -> Pooled:
    event = None
    if len(columns) == 2:
        events, exposure = (amounts(table, column, options) for column in columns)
    else:
        exposure = np.ones(len(table), dtype=int)
        outcomes = read_outcomes(table, columns[0], options, exposure)
        if options.count:
            exposure = amounts(table, table.named(options.count), options)
        events, event = np.where(outcomes.codes, exposure, 0), outcomes.label(1)
    events, exposure = add_up(events, cells), add_up(exposure, cells)
    if (impossible := ((exposure == 0) & (events > 0))[cells]).any() or not exposure.any():
        raise TableError(
            f"line {table.lines[impossible.argmax()]}, column {quoted(columns[-1].name)}: "
            "these factors have no exposure, so they have no rate"
        )
    return Pooled(events, exposure, read_threshold(options.above, events, exposure), event)


def amounts(table: Table, column: Column, options: Options) -> Array:
    """Each row's number, exactly. Accounts write a dash for nothing."""
    texts = ["0" if text in ("-", "–") else text for text in column.texts]
    numbers = numbers_in(table, column, options, texts)
    for code, number in enumerate(numbers):
        if number is None or float(number) < 0:
            problem = "is negative" if number else "is not a number"
            raise column.error(
                code, f"{quoted(texts[code])} {problem}" if texts[code] else "the cell is empty"
            )
    return np.array([Decimal(number or 0) for number in numbers], dtype=object)[column.codes]


def add_up(values: Array, cells: Array) -> Array:
    sums = np.zeros(cells.max() + 1, dtype=object)
    with localcontext(prec=1000):
        np.add.at(sums, cells, values.astype(object))
    return np.array(list(map(Fraction, sums)), dtype=object)


def read_threshold(above: str | None, events: Array, exposure: Array) -> Threshold:
    """The threshold, which must have some rates on each side of it."""
    overall, rates = events.sum() / exposure.sum(), events[exposure > 0] / exposure[exposure > 0]
    show = Threshold(Fraction(-1), percent=overall < 1).show
    if rates.min() == rates.max():
        raise TableError(f"every rate is {show(overall)}, so there is only one outcome")
    # With digits enough to fall between the lowest rate and the highest.
    ends = [Threshold(rate, percent=overall < 1) for rate in (rates.min(), rates.max())]
    middle = max((end.show(overall) for end in ends), key=len)
    choices = [Choice(f"Use {middle}, the overall rate", {"above": middle})]
    spread = f"the rates run from {show(rates.min())} to {show(rates.max())}"
    if above is None:
        raise Question(f"the check needs a threshold, as {spread}", choices)
    number, unit = number_and_unit(above.strip().replace(",", "."), ".") or ("", "")
    if not number or unit not in ("", "%"):
        raise TableError(f"--above needs a rate such as 4.5% or 0.045, not {quoted(above)}")
    threshold = Threshold(Fraction(Decimal(number)), unit == "%")
    if not rates.min() <= threshold.value < rates.max():
        many = "every" if threshold.value < rates.min() else "no"
        raise Question(f"{many} rate is above {threshold}; {spread}", choices)
    return threshold


def refuse_subtotals(column: Column) -> None:
    """Pooled with the rest, a subtotal would count its rows twice."""
    for code, text in enumerate(column.texts[:1000]):
        key = folded(text)
        if TOTAL.fullmatch(key) or key == "all" or key.endswith((" total", " subtotal")):
            problem = (
                f"{column.where(code)}: {quoted(text)} looks like a subtotal; remove such rows"
            )
            raise Question(problem, [Choice("It is a level", {"levels": joined([column.name])})])
