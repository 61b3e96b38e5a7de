"""The check from end to end, and its options."""

import csv
from collections.abc import Sequence

from straightcut.scorecard.choice import choose_factors, read_outcome
from straightcut.scorecard.factors import Kind
from straightcut.scorecard.files import Source
from straightcut.scorecard.findings import judge
from straightcut.scorecard.question import outcome_question, rate_question, refuse_subtotals
from straightcut.scorecard.rates import rate_columns, read_threshold
from straightcut.scorecard.report import Report
from straightcut.scorecard.table import Column, Table, read_table
from straightcut.scorecard.text import TableError, folded, printable, quoted

Names = str | Sequence[str] | None
MARKS = {None: None, "point": ".", "comma": ","}


def check(
    source: Source | Table,
    *,
    outcome: str | None = None,
    factors: Names = None,
    ignore: Names = None,
    levels: Names = None,
    amounts: Names = None,
    rate: str | None = None,
    above: str | float | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
) -> Report:
    """Decide whether a scorecard can express a table, and show the scorecard or the reason.

    Several columns are given as a list, or as one string with commas between them.

    Args:
        source: A CSV, TSV or xlsx file, as a path, its bytes or an open file; or the
            result of `read_table`.
        outcome: The column with the two outcomes. By default, the last.
        factors: The columns that earn points. By default, the rest, but for row identifiers.
        ignore: Columns to leave out.
        levels: Columns in which each value earns its own points.
        amounts: Columns that earn points per unit.
        rate: Two columns, as in `"Claims/Insured"`, to pool by the factors and divide.
        above: With `rate`, the threshold, such as `"4.5%"` or `0.045`. Otherwise, the outcome
            that a high total should mean.
        sheet: The sheet to read, if a workbook has several tables.
        decimal: `"point"` or `"comma"`, for a column such as 1.234 that could be read both ways.

    Raises:
        TableError: If the table or an option cannot be used.

    Examples:
        >>> table = b"Young,Sports,Refer\\nno,no,no\\nno,yes,no\\nyes,no,no\\nyes,yes,yes\\n"
        >>> found = check(table).to_dict()
        >>> found["points"], found["cutoff"], found["above"]
        ({'Young': {'no': 0, 'yes': 1}, 'Sports': {'no': 0, 'yes': 1}}, 1, 'yes')
    """
    if decimal not in MARKS:
        raise TableError(f"--decimal is point or comma, not {quoted(str(decimal))}")
    if rate is not None and above is None:
        raise TableError("--rate needs a threshold, such as --above 4.5%")
    if rate is not None and outcome is not None:
        raise TableError("--rate takes the place of --outcome; give only one of them")
    threshold = read_threshold(str(above)) if rate is not None else None
    table = source if isinstance(source, Table) else read_table(source, sheet=sheet)
    mark = MARKS[decimal]
    last = table.columns[-1] if outcome is None else table.named(outcome)
    results = [last] if rate is None else rate_columns(table, rate)
    columns, kinds = roles(table, results, factors, ignore, levels, amounts)
    if threshold is None:
        labels = read_outcome(table, last, None if above is None else str(above))
        choice = choose_factors(table, columns, kinds, mark, pooling=False)
        question = outcome_question(table, choice, last.name, *labels)
    else:
        for column in columns:
            if kinds.get(column) != "levels":
                refuse_subtotals(column)
        choice = choose_factors(table, columns, kinds, mark, pooling=True)
        question = rate_question(table, choice, results, threshold, mark)
    return Report(question, judge(question))


def roles(
    table: Table,
    results: list[Column],
    factors: Names,
    ignore: Names,
    levels: Names,
    amounts: Names,
) -> tuple[list[Column], dict[Column, Kind | None]]:
    """The columns that may be factors, and how to read those that were named."""
    kinds: dict[Column, Kind | None] = dict.fromkeys(named(table, factors))
    kinds.update(dict.fromkeys(named(table, levels), "levels"))
    for column in named(table, amounts):
        if kinds.get(column):
            raise TableError(f"column {quoted(column.name)} is in both --levels and --amounts")
        kinds[column] = "amount"
    taken = dict.fromkeys(named(table, ignore), "ignored") | dict.fromkeys(results, "the outcome")
    for column in kinds:
        if column in taken:
            raise TableError(f"column {quoted(column.name)} is {taken[column]}, so not a factor")
    rest = [column for column in table.columns if column not in taken]
    return rest if factors is None else list(kinds), kinds


def named(table: Table, names: Names) -> list[Column]:
    if isinstance(names, str):
        whole = folded(names) in map(folded, table.header)  # one name may hold a comma
        names = [names] if whole else next(csv.reader([printable(names)], skipinitialspace=True))
    return [table.named(name) for name in names or () if name]
