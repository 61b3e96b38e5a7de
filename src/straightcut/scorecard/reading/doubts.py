"""Columns that may not be factors: identifiers, comments, counts and other measures.

Nothing here is settled. Each guess comes with its rival, and `check` asks if the two disagree.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from straightcut.scorecard.errors import Choice, Question
from straightcut.scorecard.reading.cells import ANY, has_lists
from straightcut.scorecard.reading.columns import FEW, Column, combinations
from straightcut.scorecard.reading.options import Options, joined
from straightcut.scorecard.reading.suspicion import COUNT, IDENTIFIER, Suspicion, suspicion
from straightcut.scorecard.reading.table import MAX_COLUMNS, Table
from straightcut.scorecard.text import listed, quoted

TICKS = {"x", "✓", "✔"}


@dataclass(frozen=True)
class Doubt:
    problem: str
    assumed: Choice
    rival: Choice | None = None
    firm: bool = False  # if so, only a clash is reason enough to try the rival
    left_out: tuple[str, str] | None = None  # a column's name, and why


def column_doubts(
    table: Table, options: Options, free: list[Column], results: list[Column]
) -> list[Doubt]:
    """Doubts about the `free` columns, which the options do not mention."""
    named = table.all_named(options.named_factors)
    suspects = {column: why for column in free if (why := suspicion(table, column, options))}
    if not named and len(suspects) == len(free):  # something must be a factor
        sure = [each for each in free if each.is_called(IDENTIFIER) or not each.sample]
        suspects = {each: suspects[each] for each in free if each.hidden or each in sure}
    for column in (each for each in free[::-1] if each.is_numeric and each not in suspects):
        others = [other for other in named + free if other is not column and other not in suspects]
        if others and len(results) == 1 and not options.count:
            ask_if_count(column, others, results[0])
        if others and options.rate and is_measure(table, column, others, results):
            suspects[column] = Suspicion("may be another measure")
    doubts = [leave_out(column, suspects[column], options) for column in free if column in suspects]
    rest = [column for column in free if column not in suspects]
    if options.rate:
        return [*doubts, *splitters(rest)] if len(results) == 1 else doubts
    return [*doubts, *echoes(table, rest, named, results[0]), *labels(rest)]


def leave_out(column: Column, suspected: Suspicion, options: Options) -> Doubt:
    (why, firm), keep = suspected, as_factors([column])
    fits = len(column.texts) <= MAX_COLUMNS or ("amounts" in keep.options and not options.rate)
    usable = fits and column.sample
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


def splitters(free: list[Column]) -> Iterator[Doubt]:
    """With a row for each case, a column of many values may leave too few cases in a cell."""
    if found := [column for column in free if len(column.sample) > FEW]:
        problem = f"{listed(quoted(each.name) for each in found)} may split the cases too finely"
        yield Doubt(problem, as_factors(found), ignoring(found))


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
        or has_lists(column)
    ]
    if names:
        problem = f"a cell in {listed(map(quoted, names))} may stand for several values"
        several = Choice("It does", {"levels": joined(names)})
        yield Doubt(problem, several, Choice("It is only a label", {"literal": joined(names)}))
