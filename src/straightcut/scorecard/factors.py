"""Read a column as levels, which each earn points, or as an amount, which earns them per unit."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.identifiers import FEW, holds_codes
from straightcut.scorecard.numerals import as_array, json_number, plain_numbers, written
from straightcut.scorecard.table import Column, Table
from straightcut.scorecard.text import folded, printable, quoted

Kind = Literal["levels", "amount"]

SPREADSHEET_ERROR = re.compile(r"#(N/A|NV|[A-Z/0]+[!?]|#+)")
MISSING = {"na", "n/a", "n.a", "nan", "null", "inf", "-inf", "infinity", "-", "?", ""}


@dataclass(frozen=True, eq=False)
class Factor:
    name: str
    values: Array  # the names of the levels, or the amounts in ascending order
    codes: Array  # for each row, its place in `values`
    is_amount: bool = False

    def label(self, code: int) -> str:
        return written(self.values[code]) if self.is_amount else str(self.values[code])

    def value(self, code: int) -> str | int | float:
        """The level's name or the amount, for JSON."""
        label = self.label(code)
        return json_number(Fraction(label)) if self.is_amount else label

    def keep(self, rows: Array) -> "Factor":
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        return replace(self, values=self.values[used], codes=codes)

    @property
    def width(self) -> int:
        """How many numbers a scorecard must find for it. One level can always be worth 0."""
        return 1 if self.is_amount else len(self.values) - 1

    def __str__(self) -> str:
        if self.is_amount:
            return f"amount, {self.label(0)} to {self.label(-1)}"
        return f"{len(self.values):,} levels" if self.width else "1 level"


def read_factor(table: Table, column: Column, kind: Kind | None, decimal: str | None) -> Factor:
    """The column as the kind asked for, or else as the kind that it looks like."""
    refuse_gaps(table, column)
    numbers = read_numbers(table, column, decimal)
    if None in numbers:
        if kind != "levels":
            refuse_stray_text(column, numbers, always=kind == "amount")
        return as_levels(column, [folded(text) for text in column.texts])
    values, places = np.unique(as_array(list(filter(None, numbers))), return_inverse=True)
    if kind is None and are_whole(values):
        kind = "levels" if are_few(values, len(column.codes)) or holds_codes(column) else "amount"
    if kind == "levels":
        return as_levels(column, places.tolist(), ordered=True)
    return Factor(column.name, values, small(places)[column.codes], is_amount=True)


def small(codes: Array) -> Array:
    return codes.astype(np.min_scalar_type(-1 - codes.max()))


def are_whole(values: Array) -> bool:
    return bool((values == np.floor(values)).all())


def are_few(values: Array, rows: int) -> bool:
    """Zones 1 to 7 are few. So are ages 20, 40 and 60, if they repeat."""
    return len(values) <= FEW and (values[-1] - values[0] < FEW or 2 * len(values) <= rows)


def as_levels(column: Column, keys: list[Any], ordered: bool = False) -> Factor:
    """One level for each different key, spelt as most of its cells spell it."""
    distinct = sorted(set(keys)) if ordered else dict.fromkeys(keys)
    place = {key: code for code, key in enumerate(distinct)}
    codes = np.array([place[key] for key in keys])
    commonest = np.argsort(-np.bincount(column.codes), kind="stable")
    spellings = commonest[np.unique(codes[commonest], return_index=True)[1]]
    names = [printable(column.texts[code]) for code in spellings]
    return Factor(column.name, np.array(names, dtype=object), small(codes)[column.codes])


def refuse_gaps(table: Table, column: Column) -> None:
    for code, text in enumerate(column.texts):
        if not text or not (text.isprintable() or printable(text)):
            formula = ", or its formula has not been calculated" if table.sheet else ""
            raise column.error(code, f"the cell is empty{formula}")
        if text[0] == "#" and SPREADSHEET_ERROR.fullmatch(text):
            raise column.error(code, f"{text} is a spreadsheet error")


def refuse_stray_text(column: Column, numbers: list[str | None], always: bool) -> None:
    """Text among amounts is a slip, though 0, 1, 2 and 3+ are fair levels."""
    strays = [code for code, number in enumerate(numbers) if number is None]
    values = np.array(sorted({float(number) for number in numbers if number}))
    problem = f"{quoted(column.texts[strays[0]])} is not a number"
    if len(values):
        problem += " like the others"
    if always:
        raise column.error(strays[0], problem)
    if not len(values):
        return
    gaps = all(folded(column.texts[code]) in MISSING for code in strays)
    counts = are_whole(values) and are_few(values, len(column.codes))
    if gaps or (len(values) > len(strays) and not counts):
        raise column.error(strays[0], f"{problem}; correct it, or name the column in --levels")


def read_numbers(table: Table, column: Column, decimal: str | None) -> list[str | None]:
    """Each of the column's texts as a plain number, or None, by the decimal mark that fits."""
    point, comma = readings(column)
    if comma is point or point.count(None) != comma.count(None):
        return min(point, comma, key=lambda numbers: numbers.count(None))
    unsure = (code for code, (a, b) in enumerate(zip(point, comma, strict=True)) if differ(a, b))
    if (code := next(unsure, None)) is None:
        return point
    if (mark := decimal or decimal_mark(table)) is None:
        raise column.error(
            code,
            f"{column.texts[code]} could be {written(point[code])} or {written(comma[code])}; "
            "say which with --decimal point or --decimal comma",
        )
    return point if mark == "." else comma


def readings(column: Column) -> tuple[list[str | None], list[str | None]]:
    """The texts read with a decimal point, and with a decimal comma if that could be right."""
    texts = column.texts
    point = plain_numbers(texts, ".")
    marked = [text for text in texts if "." in text or "," in text]
    if not marked or (None not in point and None in plain_numbers(marked[:100], ",")):
        return point, point
    return point, plain_numbers(texts, ",")


def differ(first: str | None, second: str | None) -> bool:
    return first is not None and second is not None and float(first) != float(second)


def decimal_mark(table: Table) -> str | None:
    """The mark that the other columns use, or else the one that the kind of file implies."""
    marks = set()
    for column in table.columns:
        sample = column.texts[:1000]
        fits = [mark for mark in ".," if None not in plain_numbers(sample, mark)]
        marks.update(fits if len(fits) == 1 else [])
    if table.sheet:  # a workbook's own numbers are written here with a point
        marks.add(".")
    if not marks:
        return table.decimal
    return marks.pop() if len(marks) == 1 else None
