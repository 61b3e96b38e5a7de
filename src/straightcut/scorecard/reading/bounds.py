"""Join two columns such as "Age from" and "Age to" into one column of ranges."""

import re
from dataclasses import replace
from itertools import pairwise

from straightcut.scorecard.reading.columns import FEW, Column, group
from straightcut.scorecard.reading.numerals import is_number
from straightcut.scorecard.reading.options import Options
from straightcut.scorecard.reading.table import Table
from straightcut.scorecard.reading.values import is_among

LOWER = re.compile(r"(?i)(?<![a-z])(from|min(imum)?|lower|low)(?![a-z])")
UPPER = re.compile(r"(?i)(?<![a-z])(to|max(imum)?|upper|high)(?![a-z])")


def join_bounds(table: Table, options: Options) -> Table:
    """A column that an option names is left as it is."""
    named = (*options.named_factors, *options.ignore)
    for low, high in pairwise(table.visible):
        name, other = LOWER.sub("", low.name), UPPER.sub("", high.name)
        paired = low.name != name == other != high.name and low in table.columns
        if paired and all(holds_bounds(each) and not is_among(each, named) for each in (low, high)):
            first, codes = group([low.codes, high.codes])
            texts = [as_range(low.cell(row), high.cell(row)) for row in first]
            both = Column(name.strip(" _-.()") or "Range", texts, codes, low.lines)
            columns = [both if each is low else each for each in table.columns if each is not high]
            note = f"Read {low.name} and {high.name} as a range."
            table = replace(table, columns=columns, notes=[*table.notes, note])
    return table


def holds_bounds(column: Column) -> bool:
    return len(column.texts) <= 2 * FEW and all(map(is_number, column.sample - {"-", "*", "any"}))


def as_range(low: str, high: str) -> str:
    if is_number(low):
        return f"{low} to {high}" if is_number(high) else f">={low}"
    return f"<={high}" if is_number(high) else "any"
