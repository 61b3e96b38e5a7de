"""Columns that may not be factors: identifiers, comments, counts and other measures.

Nothing here is settled. Each guess comes with its rival, and `check` asks if the two disagree.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from straightcut.scorecard.errors import Choice
from straightcut.scorecard.reading.cells import ANY, has_lists, read_meaning
from straightcut.scorecard.reading.columns import FEW, Column, combinations
from straightcut.scorecard.reading.options import Options, joined
from straightcut.scorecard.reading.questions import ask_if_count, ignoring
from straightcut.scorecard.reading.suspicion import IDENTIFIER, Suspicion, suspicion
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
    if extras := splitters(rest, results) if options.rate else echoes(table, rest, named, *results):
        doubts.append(keep_in(table, extras, options))
    return doubts if options.rate else [*doubts, *labels(rest)]


def leave_out(column: Column, suspected: Suspicion, options: Options) -> Doubt:
    (why, firm), problem = suspected, f"column {quoted(column.name)} {suspected.why}"
    amount = column.is_numeric and len(column.sample) > FEW and not column.is_called(IDENTIFIER)
    fits = len(column.texts) <= MAX_COLUMNS or (amount and not options.rate)
    keep = as_factors([column], [column] if amount else []) if fits and column.sample else None
    return Doubt(problem, ignoring([column]), keep, firm, (column.name, why))


def keep_in(table: Table, columns: list[Column], options: Options) -> Doubt:
    why = "may split the cases too finely" if options.rate else "may only annotate the outcome"
    amounts = [each for each in columns if read_meaning(table, each, options).factor.is_amount]
    problem = f"{listed(quoted(each.name) for each in columns)} {why}"
    return Doubt(problem, as_factors(columns, amounts), ignoring(columns))


def as_factors(columns: list[Column], amounts: list[Column]) -> Choice:
    kinds = {"amounts": amounts, "levels": [each for each in columns if each not in amounts]}
    options = {kind: joined(each.name for each in kinds[kind]) for kind in kinds if kinds[kind]}
    return Choice("Make it a factor", options)


def is_measure(table: Table, column: Column, others: list[Column], results: list[Column]) -> bool:
    """Whether it stands among the events and exposure, or tells no rows apart."""
    place = table.columns.index
    among = len(results) > 1 and 0 < min(map(place, results)) < place(column)
    return among or combinations(others) == combinations([*others, column])


def splitters(free: list[Column], results: list[Column]) -> list[Column]:
    """With a row for each case, a column of many values may leave too few cases in a cell."""
    return [column for column in free if len(results) == 1 and len(column.sample) > FEW]


def echoes(table: Table, free: list[Column], named: list[Column], outcome: Column) -> list[Column]:
    """A column may only annotate the outcome if it follows it, or settles it all alone."""
    after = table.columns[table.columns.index(outcome) :] if outcome is not table.columns[0] else []
    few = [each for each in free if len(each.sample) <= FEW and not each.sample & ANY]
    found = [each for each in free if each in after or (each in few and each.settles(outcome))]
    others = [column for column in free + named if column not in found]
    return found if others and all(len(column.sample) <= FEW for column in others) else []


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
