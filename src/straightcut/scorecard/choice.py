"""Choose which columns are factors, and which of the two outcomes is the high one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.cases import group
from straightcut.scorecard.factors import Factor, Kind, read_factor
from straightcut.scorecard.identifiers import LeftOut, identifier
from straightcut.scorecard.numerals import is_number
from straightcut.scorecard.table import MAX_COLUMNS, Column, Table
from straightcut.scorecard.text import TableError, folded, listed, quoted

LOW_WORDS = {"no", "n", "false", "f", "not", "non", "none", "low", "nej", "nein", "falsch", "faux"}
HIGH_WORDS = {"yes", "y", "true", "high", "refer", "decline", "declined", "reject", "bad", "pass"}


@dataclass
class Choice:
    factors: list[Factor] = field(default_factory=list)
    left_out: dict[str, LeftOut] = field(default_factory=dict)

    def refuse_doubts(self) -> None:
        """Ask about a column that was left out on a guess, now that the guess matters."""
        for name, why in self.left_out.items():
            if not why.sure:
                raise TableError(
                    f"column {quoted(name)} has a new value in most rows, so it may be a row "
                    "identifier; drop it with --ignore, or keep it with --levels or --amounts"
                )


def choose_factors(
    table: Table,
    columns: Sequence[Column],
    kinds: dict[Column, Kind | None],
    decimal: str | None,
    pooling: bool,
) -> Choice:
    """Read the columns as factors. Those in `kinds` were asked for, and are never left out."""
    choice = Choice()
    different_rows = len(group([column.codes for column in table.columns])[0])
    for column in columns:
        asked = column in kinds
        why = None if asked else identifier(column, column is table.columns[0], different_rows)
        if why is None or (len(columns) == 1 and not why.sure):
            factor = read_factor(table, column, kinds.get(column), decimal)
            why = measure(factor) if pooling and not asked else None
        if why:
            choice.left_out[column.name] = why
        else:
            choice.factors.append(factor)
            refuse_width(choice.factors)
    if not choice.factors:
        choice.refuse_doubts()
        reasons = [f"{quoted(name)} ({why.reason})" for name, why in choice.left_out.items()]
        without = f" without {listed(reasons)}" if reasons else ""
        raise TableError(f"there are no factors{without}; name them with --factors")
    return choice


def measure(factor: Factor) -> LeftOut | None:
    """An amount whose values seldom repeat, such as the sum paid, is nothing to pool by."""
    if factor.is_amount and np.median(np.bincount(factor.codes)) < 2:
        return LeftOut("an amount that seldom repeats")
    return None


def refuse_width(factors: list[Factor]) -> None:
    if sum(factor.width for factor in factors) > MAX_COLUMNS:
        widest = max(factors, key=lambda factor: factor.width)
        cause = f"; {quoted(widest.name)} has {widest}" if widest.width > 1 else ""
        raise TableError(
            f"the factors need more than the limit of {MAX_COLUMNS} points columns{cause}; "
            "group some levels, or drop columns with --ignore"
        )


def read_outcome(table: Table, column: Column, above: str | None) -> tuple[Array, str, str]:
    """Which rows have the high outcome, and the names of the low and the high outcome."""
    outcome = read_factor(table, column, "levels", table.decimal or ".")
    names: list[str] = outcome.values.tolist()
    counts = np.bincount(outcome.codes)
    hint = "if the outcome is another column, name it with --outcome"
    if len(names) == 1:
        raise TableError(
            f"column {quoted(column.name)} is {quoted(names[0])} in every row, "
            f"but an outcome needs two values; {hint}"
        )
    if len(names) > 2:
        usual = np.argsort(-counts, kind="stable")[:2]
        row = np.argmax(~np.isin(outcome.codes, usual))
        third, others = names[outcome.codes[row]], listed(quoted(names[code]) for code in usual)
        raise column.error(
            column.codes[row],
            f"{quoted(third)} is a third outcome, after {others}; {hint}",
        )
    if above is None:
        high = max(0, 1, key=lambda code: height(names, code, int(counts[code])))
    elif folded(above) in map(folded, names):
        high = int(folded(above) == folded(names[1]))
    else:
        raise TableError(f"without --rate, --above names an outcome: {listed(map(quoted, names))}")
    return outcome.codes == high, names[1 - high], names[high]


def height(names: list[str], code: int, count: int) -> tuple[int, int, str]:
    """High is the larger number, or the word that means yes, or else the rarer outcome."""
    if all(map(is_number, names)):
        return code, 0, ""
    name = folded(names[code])
    word = name.replace("-", " ").partition(" ")[0]
    return (word in HIGH_WORDS) - (word in LOW_WORDS), -count, name
