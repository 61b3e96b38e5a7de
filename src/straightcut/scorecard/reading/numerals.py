"""Read numbers as people write them: 1,234.5 or 1.234,5, with a sign, a currency or a unit."""

import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.errors import Choice, Question

SIGNS = str.maketrans("−–．，％’\xa0\u202f\u2009", "--.,%'   ", "\u200b\u200e\u200f\ufeff")  # noqa: RUF001
SYMBOL = r"[A-Z]{0,2}\$|[^\x00-\x7f\d]|(?:USD|EUR|GBP|CHF|SEK|NOK|DKK|kr\.?|Rs\.?)"
UNIT = r"%|\$|(?:[A-Za-z]|[^\x00-\x7f\d]){1,8}\.?"
EXPONENT = r"(?:[eE][-+]?0?1?\d?\d)?"
PLAIN = re.compile(rf"[-+]?(?:\d{{1,40}}(?:\.\d{{0,40}})?|\.\d{{1,40}}){EXPONENT}")
CURRENCIES = frozenset("$£€¥₹")


def pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} ']\d\d\d){{1,9}}|[1-9]\d?(?:,\d\d){{1,9}},\d\d\d"
    return re.compile(
        rf"(?P<sign>[-+(]?) ?(?P<symbol>{SYMBOL})? ?(?P<minus>[-(]?)(?=[{decimal}]?\d)"
        rf"(?P<whole>{grouped}|\d{{0,40}})(?:[{decimal}](?P<part>\d{{0,40}}))?"
        rf"(?P<power>{EXPONENT}) ?(?P<unit>{UNIT})?\)?"
    )


PATTERNS = {".": pattern(".", ","), ",": pattern(",", ".")}


def is_number(text: str) -> bool:
    return any(number_and_unit(text, decimal) for decimal in PATTERNS)


def number_and_unit(text: str, decimal: str) -> tuple[str, str] | None:
    """The number as Python would write it, and whatever unit came with it."""
    found = PATTERNS[decimal].fullmatch(text.translate(SIGNS))
    if not found or text.count("(") != text.count(")"):
        return None
    sign = "-" if found["minus"] or found["sign"] in ("-", "(") else ""
    digits = "".join(filter(str.isdigit, found["whole"]))
    number = f"{sign}{digits}.{found['part'] or ''}{found['power']}"
    unit = (found["symbol"] or "") + (found["unit"] or "").casefold()
    if unit == "%":
        return f"{Decimal(number):f}e-2", unit
    return number, unit


def plain_numbers(texts: list[str], decimal: str) -> list[str | None]:
    """Each text as a plain number; None if it is no number, or not in the others' unit."""
    if decimal == "." and all(map(PLAIN.fullmatch, texts)):
        return list(texts)
    found = [number_and_unit(text, decimal) for text in texts]
    units = Counter(unit for number, unit in filter(None, found) if unit or float(number))
    usual = max(units, key=units.__getitem__, default="")
    allowed = {usual}
    if len(CURRENCIES & units.keys()) == 1 and usual in {"", *CURRENCIES}:
        allowed = {"", *CURRENCIES}  # a currency sign is often left off
    pairs = (pair or (None, "") for pair in found)
    # A bare 0 suits any unit.
    return [n if n and (unit in allowed or not (unit or float(n))) else None for n, unit in pairs]


def read_numbers(texts: list[str], usual_mark: Callable[[], str | None]) -> list[str | None]:
    """Each text as a plain number, or None, by the decimal mark that fits."""
    point = plain_numbers(texts, ".")
    marked = [text for text in texts if "." in text or "," in text]
    if not marked or (None not in point and None in plain_numbers(marked[:100], ",")):
        return point
    comma = plain_numbers(texts, ",")
    if point.count(None) != comma.count(None):
        return min(point, comma, key=lambda numbers: numbers.count(None))
    for text, first, second in zip(texts, point, comma, strict=True):
        if first and second and float(first) != float(second):
            if mark := usual_mark():
                return point if mark == "." else comma
            ways = {"point": written(first), "comma": written(second)}
            choices = [Choice(f"It is {ways[way]}", {"decimal": way}) for way in ways]
            raise Question(f"{text} could be {ways['point']} or {ways['comma']}", choices)
    return point


def as_array(numbers: list[str]) -> Array:
    """Floats if each prints as the decimal that was written, and otherwise Decimals."""
    floats = list(map(float, numbers))
    for text, value in zip(numbers, floats, strict=True):
        if len(text) > 15 and text != repr(value) and Decimal(text) != Decimal(repr(value)):
            return np.array(list(map(Decimal, numbers)), dtype=object)
    return np.array(floats)


def written(number: object) -> str:
    """A number in full, without an exponent or needless zeros."""
    text = f"{Decimal(str(number)):f}"
    text = text.rstrip("0").removesuffix(".") if "." in text else text
    return "0" if text == "-0" else text
