"""Read a column whose cells each hold one value: a word or a number."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.errors import Question
from straightcut.scorecard.reading.columns import FEW, Column
from straightcut.scorecard.reading.factors import YES_OR_NO, Factor, Kind
from straightcut.scorecard.reading.numerals import as_array, plain_numbers, read_numbers
from straightcut.scorecard.reading.options import Options
from straightcut.scorecard.reading.table import Table
from straightcut.scorecard.text import folded, quoted

DOZEN = 12  # more numbers than this are bands only if they repeat evenly, as in a rule book
SPREADSHEET_ERROR = re.compile(r"#(NV|[A-Z/0]+[!?]|#+)")
SCALE = ("none", "very low", "low", "medium", "high", "very high")
CODES = r".*\b(code|id|ref|key|postcode|zip)"


def numbers_in(
    table: Table, column: Column, options: Options, texts: list[str]
) -> list[str | None]:
    """Texts from the column as plain numbers, or None for those that are not."""
    given = {"point": ".", "comma": ","}.get(options.decimal or "")
    try:
        return read_numbers(texts, lambda: given or decimal_mark(table))
    except Question as asked:
        raise Question(f"column {quoted(column.name)}: {asked.problem}", asked.choices) from None


def decimal_mark(table: Table) -> str | None:
    """The mark that the other columns use, or else the one that the kind of file implies."""
    marks = set()
    for column in table.columns:
        fits = [mark for mark in ".," if None not in plain_numbers(column.texts[:1000], mark)]
        marks.update(fits if len(fits) == 1 else [])
    if not marks:
        return table.decimal
    return marks.pop() if len(marks) == 1 else None


def as_numbers(column: Column, options: Options, numbers: list[Any]) -> Factor:
    """Bands or an amount, with a code for each of the column's texts."""
    values, places = np.unique(as_array(numbers), return_inverse=True)
    if not is_among(column, options.amounts):
        if column.is_called(CODES) or any(re.fullmatch(r"0\d+", text) for text in column.sample):
            return as_levels(column, "levels", places)
        few = len(values) <= FEW if options.rate else are_few(values, column)
        if few or is_among(column, options.levels):
            return as_levels(column, "bands", places)
    return Factor(column.name, "amount", values, places)


def is_among(column: Column, names: Collection[str]) -> bool:
    return folded(column.name) in map(folded, names)


def are_few(values: Array, column: Column) -> bool:
    """Zones 1 to 7 are few. So are 60%, 80% and 90%, if they repeat."""
    if len(values) > DOZEN:
        counts = np.bincount(column.codes)
        return len(values) <= FEW and counts.min() > max(1, counts.max() / 2)
    close = values[-1] - values[0] < DOZEN and (values == np.floor(values)).all()
    return bool(close or 2 * len(values) <= len(column.codes))


def as_words(column: Column) -> Factor:
    """Levels, with a code for each of the column's texts."""
    keys = list(map(folded, column.texts))
    if set(keys) <= YES_OR_NO.keys():
        keys, order = [YES_OR_NO[key] for key in keys], ["no", "yes"]
    else:
        order = list(SCALE if set(keys) <= set(SCALE) else dict.fromkeys(keys))
    place = {key: code for code, key in enumerate(order)}
    codes = np.unique([place[key] for key in keys], return_inverse=True)[1]
    return as_levels(column, "bands" if order == list(SCALE) else "levels", codes)


def as_levels(column: Column, kind: Kind, codes: Array) -> Factor:
    """One level for each different code, spelt as most of its cells spell it."""
    commonest = np.argsort(-np.bincount(column.codes), kind="stable")
    spellings = commonest[np.unique(codes[commonest], return_index=True)[1]]
    names = list(map(column.label, spellings))
    return Factor(column.name, kind, np.array(names, dtype=object), codes)


def refuse_errors(column: Column) -> None:
    for code, text in enumerate(column.texts):
        if text.startswith("#") and SPREADSHEET_ERROR.fullmatch(text):
            raise column.error(code, f"{text} is a spreadsheet error")


def refuse_strays(
    column: Column, options: Options, numbers: list[str | None], fair: set[str]
) -> None:
    """Text among amounts is a slip, though 0, 1, 2 and "many" are fair levels."""
    strays = [code for code, number in enumerate(numbers) if number is None]
    values = np.array(sorted({float(number) for number in numbers if number}))
    problem = f"{quoted(column.texts[strays[0]])} is not a number"
    if is_among(column, options.amounts):
        raise column.error(strays[0], problem)
    if len(values) <= len(strays) or is_among(column, options.levels + options.literal):
        return
    blanks = all(folded(column.texts[code]) in fair for code in strays)
    if not (are_few(values, column) and (blanks or not (values % 1).any())):
        raise column.error(strays[0], f"{problem}; correct it, or name the column in --levels")
