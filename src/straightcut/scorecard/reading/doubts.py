"""Columns that may not be factors: identifiers, comments, counts and other measures.

Nothing here is settled. Each guess comes with its rival, and `check` asks if the two disagree.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from straightcut.scorecard.errors import Choice, Question
from straightcut.scorecard.reading.cells import ANY, ELSE, members
from straightcut.scorecard.reading.columns import FEW, Column, combinations
from straightcut.scorecard.reading.options import Options, joined
from straightcut.scorecard.reading.ranges import form_of
from straightcut.scorecard.reading.table import MAX_COLUMNS, Table
from straightcut.scorecard.text import listed, quoted

UNNAMED = r"column \d+|unnamed: 0"
IDENTIFIER = r"(.*\W)?(id|uuid|no|nr|num|number|ref|reference|key|name)|.*#|id .*|rule|row|index"
COMMENT = r"(.* )?(note|comment|remark|reason|rationale|description|explanation)s?(\W.*)?"
COUNT = r"count|freq|frequency|number of (cases|rows|records)"
TICKS = {"x", "✓", "✔"}
DATE = re.compile(r"\d{1,4}([-/. ])(\d\d?|[a-z]{3,9})\1\d{2,4}([ t].*)?")


@dataclass(frozen=True)
class Doubt:
    problem: str
    assumed: Choice
    rival: Choice | None = None
    firm: bool = False  # if so, only a clash is reason enough to try the rival
    left_out: tuple[str, str] | None = None  # a column's name, and why


class Suspicion(NamedTuple):
    why: str
    firm: bool = False


def column_doubts(
    table: Table, options: Options, free: list[Column], results: list[Column]
) -> list[Doubt]:
    """Doubts about the `free` columns, which the options do not mention."""
    named = table.all_named(options.named_factors)
    suspects = {column: why for column in free if (why := suspicion(table, column, options))}
    if not named and len(suspects) == len(free):  # something must be a factor
        suspects = {column: why for column, why in suspects.items() if why.firm or column.hidden}
    for column in (each for each in free[::-1] if each.is_numeric and each not in suspects):
        others = [other for other in named + free if other is not column and other not in suspects]
        if others and len(results) == 1 and not options.count:
            ask_if_count(column, others, results[0])
        if others and options.rate and is_measure(table, column, others, results):
            suspects[column] = Suspicion("may be another measure")
    doubts = [leave_out(column, suspects[column], options) for column in free if column in suspects]
    rest = [column for column in free if column not in suspects]
    return (
        doubts
        if options.rate
        else [*doubts, *echoes(table, rest, named, results[0]), *labels(rest)]
    )


def leave_out(column: Column, suspected: Suspicion, options: Options) -> Doubt:
    (why, firm), keep = suspected, as_factors([column])
    usable = len(column.texts) <= MAX_COLUMNS or ("amounts" in keep.options and not options.rate)
    problem = f"column {quoted(column.name)} {why}"
    return Doubt(problem, ignoring([column]), keep if usable else None, firm, (column.name, why))


def ignoring(columns: list[Column]) -> Choice:
    return Choice("Leave it out", {"ignore": joined(column.name for column in columns)})


def as_factors(columns: list[Column]) -> Choice:
    names: dict[str, list[str]] = {}
    for each in columns:
        amount = each.is_numeric and len(each.sample) > FEW and not each.is_called(IDENTIFIER)
        names.setdefault("amounts" if amount else "levels", []).append(each.name)
    return Choice("Make it a factor", {option: joined(names[option]) for option in names})


def suspicion(table: Table, column: Column, options: Options) -> Suspicion | None:
    """Why the column may not be a factor, whatever the others hold."""
    values, many = len(column.texts), len(column.sample) > FEW
    if column.hidden:
        return Suspicion("is hidden")
    if not column.sample:
        return Suspicion("is empty", firm=True)
    if column.is_called(COMMENT):
        return Suspicion("looks like a comment")
    if many and all(map(DATE.fullmatch, column.sample)):
        return Suspicion("holds dates", firm=True)
    if many and options.rate and column.is_numeric and np.median(np.bincount(column.codes)) < 2:
        return Suspicion("is a number that seldom repeats", firm=True)
    rows = len(table) if 2 * values > len(table) else table.different_rows
    if not (2 * values > rows if many else len(column.sample) == rows > 2):
        return None
    named = column.is_called(f"{IDENTIFIER}|{UNNAMED}") and not column.has_fractions
    ranges = all(form_of(text, column.name)[0] or text in ANY | ELSE for text in column.sample)
    if named or (is_serial(column, table) if column.is_numeric else not ranges):
        alike = len({re.sub(r"\d+", "0", text) for text in column.sample}) == 1  # P-7 and P-12
        return Suspicion("looks like a row identifier", firm=named or (many and alike))
    return None


def is_serial(column: Column, table: Table) -> bool:
    """Whether its numbers count the rows, or are long codes in the first column."""
    digits = [re.sub(r"\.0$|(?<=\d{3})[A-Z]$", "", text) for text in column.texts[:1000]]
    if not all(text.isdecimal() and len(text) < 40 for text in digits):
        return False
    numbers = sorted(map(int, digits))
    counting = numbers[-1] - numbers[0] < 1.25 * len(column.texts) and not 1 < numbers[0] < 100
    long = len(set(map(len, digits))) == 1 and len(digits[0]) > 4 and any(n % 5 for n in numbers)
    return counting or (long and column is table.columns[0])


def is_measure(table: Table, column: Column, others: list[Column], results: list[Column]) -> bool:
    """Whether it stands among the events and exposure, or tells no rows apart."""
    among = len(results) > 1 and 0 < min(map(table.columns.index, results)) < table.columns.index(
        column
    )
    return among or combinations(others) == combinations([*others, column])


def ask_if_count(column: Column, others: list[Column], outcome: Column) -> None:
    """Ask about a column that is named as a count, or stands beside both outcomes of every case."""
    rows, name = len(column.codes), joined([column.name])
    small = all(len(other.sample) <= FEW for other in others)
    varied = small and 6 <= rows < 2 * len(column.texts) and not column.has_fractions
    tally = varied and rows == combinations([*others, outcome]) == 2 * combinations(others)
    named = column.is_called(f"{COUNT}|n") and column.sample - {"0", "1"}
    if len(outcome.sample) == 2 and (tally or named):
        choices = [
            Choice("It does, so judge the rate", {"rate": outcome.name, "count": column.name}),
            Choice("Make it a factor", {"amounts": name}),
            ignoring([column]),
        ]
        raise Question(f"column {quoted(column.name)} may count the cases in each row", choices)


def echoes(
    table: Table, free: list[Column], named: list[Column], outcome: Column
) -> Iterator[Doubt]:
    """A column may only annotate the outcome if it follows it, or settles it all alone."""
    after = table.columns[table.columns.index(outcome) :] if outcome is not table.columns[0] else []
    few = [each for each in free if len(each.sample) <= FEW and not each.sample & ANY]
    found = [each for each in free if each in after or (each in few and each.settles(outcome))]
    others = [column for column in free + named if column not in found]
    if found and others and all(len(column.sample) <= FEW for column in others):
        problem = f"{listed(quoted(each.name) for each in found)} may only annotate the outcome"
        yield Doubt(problem, as_factors(found), ignoring(found))


def labels(free: list[Column]) -> Iterator[Doubt]:
    """Columns in which "all", a list, or a dash among ticks may be a plain label."""
    names = [
        column.name
        for column in free
        if "all" in column.sample
        or (len(column.sample) == 2 and column.sample & ANY and column.sample & TICKS)
        or (not column.is_numeric and any(members(key, column.sample)[1:] for key in column.sample))
    ]
    if names:
        problem = f"a cell in {listed(map(quoted, names))} may stand for several values"
        several = Choice("It does", {"levels": joined(names)})
        yield Doubt(problem, several, Choice("It is only a label", {"literal": joined(names)}))
