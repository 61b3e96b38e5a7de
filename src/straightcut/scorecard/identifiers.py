"""Spot the columns that name rows rather than describe them.

With points for each row, any outcomes at all would fit, so such a column proves nothing.
"""

import re
from dataclasses import dataclass

from straightcut.scorecard.numerals import plain_numbers
from straightcut.scorecard.table import Column

FEW = 12  # whole numbers with up to this many values can be levels, as months are
LAST_WORDS = {"id", "uuid", "no", "nr", "num", "number", "ref", "reference", "key", "name", "#"}
WHOLE_NAMES = re.compile(
    r"row|line|index|idx|case|record|obs|policy|account|customer|client|applicant|patient|person"
    r"|id[ _].*|column 1|unnamed: 0"
)
FRACTION = re.compile(r"-?\d*[.,]\d*[1-9]\d*")
DATE = re.compile(r"\d{1,4}([-/. ])(\d\d?|[A-Za-z]{3,9})\1\d{2,4}([ T].*)?|\d{4}-\d\d")


@dataclass(frozen=True)
class LeftOut:
    reason: str
    sure: bool = True  # if not, the column may be an honest factor in a small table


def identifier(column: Column, first: bool, different_rows: int) -> LeftOut | None:
    """Why the column should not be a factor, if there is a reason."""
    values = len(set(map(str.casefold, column.texts)))
    share, many = values / different_rows, values > FEW
    sample = column.texts[:50]
    numeric = any(plain_numbers(sample, mark).count(None) < len(sample) / 2 for mark in ".,")
    if values < 3 or (numeric and any(map(FRACTION.fullmatch, sample))):
        return None
    if all(map(DATE.fullmatch, sample)) and (many or share > 3 / 4):
        return LeftOut("dates")
    if named_like_identifier(column.name):
        suspect, sure = share > (1 / 5 if many else 1 / 2), True
    elif not numeric or holds_codes(column):
        suspect, sure = share > (1 / 2 if many else 3 / 4), many or numbered(sample)
    elif share > 3 / 4:
        suspect, sure = serial(column.texts, first)
    else:
        return None
    seldom_repeats = values > 3 / 4 * len(column.codes)
    return LeftOut("looks like a row identifier", sure and seldom_repeats) if suspect else None


def named_like_identifier(name: str) -> bool:
    last_word = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|#|^", name)[-1].casefold()
    return last_word in LAST_WORDS or bool(WHOLE_NAMES.fullmatch(name.casefold()))


def holds_codes(column: Column) -> bool:
    """Whether its whole numbers are labels, however many there are: zone code 17, or 017."""
    if named_like_identifier(column.name) or column.name.casefold().endswith("code"):
        return True
    return any(re.match(r"0\d+$", text) for text in column.texts[:50])


def numbered(texts: list[str]) -> bool:
    """Whether they differ only in their digits, as P-101 and P-102 do."""
    return not texts[0][:1].isdigit() and len({re.sub(r"\d+", "0", text) for text in texts}) == 1


def serial(texts: list[str], first: bool) -> tuple[bool, bool]:
    """Whether numbers that seldom repeat may be serial numbers, and whether they surely are."""
    affixes = re.sub(r"\d", "", texts[0])
    digits = [text.removesuffix(".0").strip(affixes) for text in texts]
    if not all(map(str.isdecimal, digits)) or max(map(len, digits)) > 40:
        return False, False
    numbers = list(map(int, digits))
    span, many = max(numbers) - min(numbers) + 1, len(numbers) > FEW
    ascending = numbers == sorted(numbers)
    if span <= max(FEW, 1.25 * len(numbers)):
        return True, many and ascending and not 1 < numbers[0] < 1000  # 18, 19, 20 may be ages
    long = len(set(map(len, digits))) == 1 and len(digits[0]) > 5
    return first and (long or (many and ascending)) and any(n % 5 for n in numbers), False
