"""Cells and columns that are always asked about, as no reading of them is safe to assume."""

import re
from collections.abc import Collection
from itertools import pairwise

import numpy as np

from straightcut.scorecard.errors import Choice, Question
from straightcut.scorecard.reading.columns import FEW, Column, combinations
from straightcut.scorecard.reading.options import Options, joined
from straightcut.scorecard.reading.ranges import is_range
from straightcut.scorecard.reading.table import Table
from straightcut.scorecard.reading.values import is_among
from straightcut.scorecard.text import folded, printable, quoted

VAGUE = re.compile(r"(any|all) (?!others?$).+|[a-z]( ?[-–] ?| to )[a-z]")  # "all ages", "A-C"
LOWER = re.compile(r"(?i)(?<![a-z])(from|min(imum)?|lower|low)(?![a-z])")
UPPER = re.compile(r"(?i)(?<![a-z])(to|max(imum)?|upper|high)(?![a-z])")
COUNT = r"count|freq|frequency|number of (cases|rows|records)"


def ignoring(columns: list[Column]) -> Choice:
    return Choice("Leave it out", {"ignore": joined(column.name for column in columns)})


def blank_question(column: Column, code: int, options: Options) -> Question:
    choices = [] if options.rate else [Choice("It means any value", {"blank": "any"})]
    choices.append(Choice("It is a level of its own", {"blank": "level"}))
    if not is_among(column, options.named_factors):
        choices.append(Choice("Leave the column out", {"ignore": joined([column.name])}))
    said = quoted(column.texts[code]) if printable(column.texts[code]) else "empty"
    advice = "fill it in if it repeats the cell above"
    return Question(f"{column.where(code)}: the cell is {said}; {advice}", choices)


def ask_if_unclear(column: Column, read: Collection[str]) -> None:
    """Ask about a cell that may cover others, in a way that was not `read` as a range."""
    counts = np.bincount(column.codes)
    if 1 < counts.min() == counts.max():  # each takes its turn, as plain labels do
        return
    for code, key in enumerate(map(folded, column.texts)):
        like_range = any(map(str.isdigit, key)) if read else is_range(key, column.name)
        if key not in read and (like_range or VAGUE.fullmatch(key)):
            raise Question(
                f"{column.where(code)}: {quoted(column.label(code))} may cover several values; "
                'if so, write "any", a list, or ranges in one unit, as in <25, 25-59 and 60+',
                [Choice("It is only a label", {"literal": joined([column.name])})],
            )


def ask_if_bounds(table: Table, options: Options) -> None:
    """Ask about two columns such as "Age from" and "Age to", unless an option names one."""
    named = options.named_factors + options.ignore
    for low, high in pairwise(table.visible):
        paired = low.name != LOWER.sub("", low.name) == UPPER.sub("", high.name) != high.name
        if paired and low.is_numeric and not (is_among(low, named) or is_among(high, named)):
            raise Question(
                f"{quoted(low.name)} and {quoted(high.name)} may be the ends of a range; "
                "if so, write it in one column, as in <25, 25-59 and 60+",
                [Choice("They are two amounts", {"amounts": joined([low.name, high.name])})],
            )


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
