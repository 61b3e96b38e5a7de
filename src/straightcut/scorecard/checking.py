"""The check from end to end. Where a guess about the table would change the verdict, it asks."""

from straightcut.scorecard.errors import Choice, Question, TableError
from straightcut.scorecard.judging.findings import Findings
from straightcut.scorecard.reading.doubts import Doubt
from straightcut.scorecard.reading.files import Source
from straightcut.scorecard.reading.options import Names, Options, read_options
from straightcut.scorecard.reading.reading import read
from straightcut.scorecard.reading.table import Table, read_table
from straightcut.scorecard.report import Report

VERDICTS = {"scorecard": "a scorecard", "blind spot": "no scorecard", "clash": "a clash"}
VERDICTS["question"] = "one more question"


def check(
    source: Source | Table,
    *,
    outcome: str | None = None,
    order: Names = None,
    factors: Names = None,
    ignore: Names = None,
    levels: Names = None,
    amounts: Names = None,
    literal: Names = None,
    blank: str | None = None,
    grid: bool = False,
    first_match: bool = False,
    rate: str | None = None,
    count: str | None = None,
    above: str | float | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
) -> Report:
    """Decide whether a scorecard can express a table, and show the scorecard or the reason.

    Several names are given as a list, or as one string with commas between them.

    Args:
        source: A CSV, TSV or xlsx file, as a path, its bytes or an open file; a pandas
            frame; or the result of `read_table`.
        outcome: The column of outcomes. By default, one named as such, or else the last.
        order: The outcomes from the lowest total to the highest, if there are more than two.
        factors: The columns that earn points. By default, all but identifiers and comments.
        ignore: Columns to leave out.
        levels: Columns in which each value earns its own points.
        amounts: Columns that earn points per unit.
        literal: Columns in which "-", "any", ranges and lists are only labels.
        blank: What an empty cell in a factor means: `"any"` value, or a `"level"` of its own.
        grid: Whether the table has one factor down the side and another along the top.
        first_match: Whether the first row wins where rules overlap.
        rate: Two columns to pool and divide, as in `"Claims/Insured"`, or one of yes and no.
        count: With a `rate` of one column, the column that says how many cases a row is.
        above: With `rate`, the threshold, such as `"4.5%"` or `0.045`. Otherwise, the outcome
            that a high total should mean.
        sheet: The sheet to read, if a workbook has several tables.
        decimal: `"point"` or `"comma"`, for a column such as 1.234 that could be read both ways.

    Raises:
        TableError: If the table or an option cannot be used, or needs a `Question` answered.

    Examples:
        >>> table = b"Young,Sports,Refer\\nno,no,no\\nno,yes,no\\nyes,no,no\\nyes,yes,yes\\n"
        >>> found = check(table).to_dict()
        >>> found["points"], found["cutoff"], found["above"]
        ({'Young': {'no': 0, 'yes': 1}, 'Sports': {'no': 0, 'yes': 1}}, 1, 'yes')
    """
    table = source if isinstance(source, Table) else read_table(source, sheet=sheet)
    threshold = None if above is None else str(above)
    options = read_options(
        Options(outcome, blank, grid, first_match, rate, count, threshold, decimal),
        table.header,
        order=order,
        factors=factors,
        ignore=ignore,
        levels=levels,
        amounts=amounts,
        literal=literal,
    )
    found = Findings(read(table, options))
    for doubt in found.reading.doubts:
        ask_if_it_matters(doubt, found.finding, table, options)
    return Report(found)


def ask_if_it_matters(doubt: Doubt, finding: str, table: Table, options: Options) -> None:
    """A rival reading counts if it can be read, has no clash, and gives another verdict."""
    if doubt.rival is None or (doubt.firm and finding != "clash"):
        return
    try:
        other = Findings(read(table, options.plus(doubt.rival.options))).finding
    except TableError as error:
        # Rows must not take the blame for a column that only needs another answer.
        unsettled = finding == "clash" and doubt.left_out and isinstance(error, Question)
        other = "question" if unsettled else finding
    if other not in (finding, "clash"):
        both = (doubt.assumed, finding), (doubt.rival, other)
        choices = [Choice(f"{each.label} ({VERDICTS[end]})", each.options) for each, end in both]
        raise Question(f"{doubt.problem}, and the verdict depends on it", choices)
