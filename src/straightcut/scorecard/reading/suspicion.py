"""Signs, in one column alone, that it is not a factor."""

import re
from typing import NamedTuple

import numpy as np

from straightcut.scorecard.reading.cells import ANY, ELSE, has_lists
from straightcut.scorecard.reading.columns import FEW, Column
from straightcut.scorecard.reading.options import Options
from straightcut.scorecard.reading.ranges import is_range
from straightcut.scorecard.reading.table import Table

UNNAMED = r"column \d+|unnamed: 0"
IDENTIFIER = r"(.*\W)?(id|uuid|no|nr|num|number|ref|reference|key|name)|.*#|id .*|rule|row|index"
COMMENT = r"(.* )?(note|comment|remark|reason|rationale|description|explanation)s?(\W.*)?"
DATE = re.compile(r"\d{1,4}([-/. ])(\d\d?|[a-z]{3,9})\1\d{2,4}([ t].*)?")


class Suspicion(NamedTuple):
    why: str
    firm: bool = False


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
    if 2 * values <= max(len(other.texts) for other in table.columns):
        return None
    rows = len(table) if 2 * values > len(table) else table.different_rows
    if not (2 * values > rows if many else len(column.sample) == rows > 2):
        return None
    return as_identifier(column, many, first=column is table.columns[0])


def as_identifier(column: Column, many: bool, first: bool) -> Suspicion | None:
    """Whether a column with a new value in most rows may only name them."""
    why, values = "looks like a row identifier", len(column.texts)
    if column.is_called(f"{IDENTIFIER}|{UNNAMED}") and not column.has_fractions:
        return Suspicion(why, firm=True)
    if not column.is_numeric:
        rules = [is_range(text, column.name) or text in ANY | ELSE for text in column.sample]
        factor = sum(rules) > (len(rules) / 2 if many else 0)  # many names may hold a stray dash
        return None if factor or has_lists(column) else Suspicion(why, firm=many)
    digits = [re.sub(r"\.0$|(?<=\d{3})[A-Z]$", "", text) for text in column.texts[:1000]]
    if not all(text.isdecimal() and len(text) < 40 for text in digits):
        return None
    numbers = sorted(map(int, digits))
    if numbers[-1] - numbers[0] < 1.25 * values and not 1 < numbers[0] < 100:  # they count the rows
        return Suspicion(why, firm=many)
    long = len(set(map(len, digits))) == 1 and len(digits[0]) > 4 and any(n % 5 for n in numbers)
    return Suspicion(why) if long and first else None
