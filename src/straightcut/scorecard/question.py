"""From a table and the options to the cases that a scorecard must get right."""

from dataclasses import dataclass

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.cases import Cases, group
from straightcut.scorecard.choice import Choice
from straightcut.scorecard.rates import Pooled, Threshold, pool
from straightcut.scorecard.table import TOTAL, Column, Table
from straightcut.scorecard.text import TableError, counted, folded, quoted


@dataclass(frozen=True, eq=False)
class Question:
    table: Table
    choice: Choice
    cases: Cases
    case_of_row: Array  # -1 for a row that was skipped
    outcome: str
    low: str
    high: str
    pooled: Pooled | None = None

    def lines(self, case: int) -> list[int]:
        """Every line of the file that belongs to the case."""
        return list(self.table.lines[self.case_of_row == case].tolist())

    def outcome_of(self, case: int) -> str:
        return self.high if self.cases.high[case] else self.low

    def remarks(self) -> list[str]:
        """What was skipped, and anything in the reading that could mislead."""
        found = list(self.table.notes)
        if skipped := int(np.sum(self.case_of_row < 0)):
            found.append(f"Skipped {counted(skipped, 'row')} whose factors have no exposure.")
        for factor in self.cases.factors:
            if not factor.is_amount and 2 < len(factor.values) == len(self.cases):
                found.append(f"Each level of {factor.name} is one case, so any outcomes would fit.")
            if factor.is_amount and "%" in "".join(self.table.named(factor.name).texts[:2]):
                found.append(f"In {factor.name}, 1% counts as 0.01.")
        return found


def outcome_question(
    table: Table, choice: Choice, name: str, high: Array, low_name: str, high_name: str
) -> Question:
    first, case_of_row = group([*(factor.codes for factor in choice.factors), high])
    cases = Cases(choice.factors, high).keep(first)
    return Question(table, choice, cases, case_of_row, name, low_name, high_name)


def rate_question(
    table: Table,
    choice: Choice,
    columns: list[Column],
    threshold: Threshold,
    decimal: str | None,
) -> Question:
    choice.refuse_doubts()
    first, cells = group([factor.codes for factor in choice.factors])
    events, exposure = (pool(table, column, cells, decimal) for column in columns)
    exposed = exposure > 0
    if (impossible := ~exposed[cells] & (events > 0)[cells]).any() or not exposed.any():
        raise TableError(
            f"line {table.lines[impossible.argmax()]}, column {quoted(columns[1].name)}: "
            "these factors have no exposure, so they have no rate"
        )
    pooled = Pooled(events[exposed], exposure[exposed], threshold)
    rates = pooled.events / pooled.exposure
    high = np.array([rate > threshold.value for rate in rates])
    if high.all() or not high.any():
        raise TableError(
            f"{'every' if high.any() else 'no'} rate is above {threshold}, so there is only one "
            "outcome; "
            f"they run from {threshold.show(min(rates))} to {threshold.show(max(rates))}"
        )
    cases = Cases([factor.keep(first[exposed]) for factor in choice.factors], high)
    case_of_row = np.where(exposed, np.cumsum(exposed) - 1, -1)[cells]
    name = "/".join(column.name for column in columns)
    return Question(table, choice, cases, case_of_row, name, "low", "high", pooled)


def refuse_subtotals(column: Column) -> None:
    """Pooled with the rest, a subtotal would count its rows twice."""
    for code, text in enumerate(column.texts[:1000]):
        words = folded(text).split(" ")
        if TOTAL.fullmatch(folded(text)) or words[-1] in ("total", "subtotal"):
            raise column.error(
                code,
                f"{quoted(text)} looks like a subtotal; remove such rows, "
                "or name the column in --levels if it is a level",
            )
