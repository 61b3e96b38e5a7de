"""Find the table among its titles, totals and footnotes."""

import re
from collections import Counter
from itertools import zip_longest

import numpy as np

from straightcut.scorecard.errors import TableError
from straightcut.scorecard.reading.columns import Column
from straightcut.scorecard.reading.files import Row
from straightcut.scorecard.reading.numerals import is_number
from straightcut.scorecard.text import folded, listed

TOTAL = re.compile(r"(grand |sub-?)?(total[set]?|totaal|sum(me|ma)?|gesamt|合计|合計|итого):?")
FOOTNOTE = re.compile(r"(?i)[*#†]+ ?[^\W\d]+ |(source|note|nb|key)s? ?\d?:")


def find_header(rows: list[Row]) -> int:
    """Its place among the first rows of a file, which are stripped and not empty."""
    if not rows:
        raise TableError("the file is empty")
    filled = [sum(map(bool, cells)) for _, cells in rows]
    counts = Counter(count for count in filled if count > 1)
    if not counts:
        raise TableError("found only one column; use commas, semicolons or tabs between columns")
    usual = max(counts, key=lambda count: (counts[count], count))
    widest = max(filled[len(filled) // 2 :])
    candidates: list[tuple[int, bool, int]] = []
    for place, (line, cells) in enumerate(rows):
        if filled[place] < 2:
            continue
        # A header that is repeated further down must not make itself look like data.
        likeness = likeness_to_data(cells, [row for _, row in rows[place + 1 :] if row != cells])
        nearly_found = any(names >= usual - 1 for names, *_ in candidates)
        if filled[place] >= usual and likeness > (0 if nearly_found else 0.5):
            break
        after_gap = place > 0 and rows[place - 1][0] < line - 1 and not likeness
        candidates.append((min(len(set(cells) - {""}), widest), after_gap, -place))
    if not candidates:
        raise TableError(f"line {line} looks like data; put a row of column names above it")
    return -max(candidates)[2]


def likeness_to_data(cells: list[str], below: list[list[str]]) -> float:
    """The share of the cells that resemble those below them, where the column can tell."""
    votes, ceiling = [], 1.0
    for cell, column in zip(cells, zip_longest(*below, fillvalue=""), strict=False):
        values = list(filter(None, column))
        if not cell or not values:
            continue
        if all(map(is_number, values[:5])):
            flags = set(values) <= {"0", "1"}
            votes.append(cell in ("0", "1") if flags else is_number(cell))
            ceiling = ceiling if votes[-1] else 0.5  # a word above numbers is likely their name
        elif cell in values or len(set(values)) < len(values):
            votes.append(cell in values)
    return min(sum(votes) / len(votes), ceiling) if votes else 0


def without_margins(columns: list[Column]) -> tuple[list[Column], list[str]]:
    """The columns without repeats of the header, footnotes or totals, and what was skipped."""
    lines, end = columns[0].lines, len(columns[0].lines)
    while end > max(1, len(lines) - 50) and is_footnote(columns, end - 1):
        end -= 1
    skipped = {"footnote": lines[end:]}
    if end > 2 and is_total(columns, end - 1):
        skipped["totals"] = lines[end - 1 : end]
    if all(column.name in column.texts for column in columns):
        repeats = [column.codes == column.texts.index(column.name) for column in columns]
        skipped["repeated header"] = lines[1:][np.all(repeats, axis=0)[1:]]
    if all(re.fullmatch(r":?[-=]{3,}:?", column.cell(0)) for column in columns) and end > 1:
        skipped["ruled line"] = lines[:1]  # as Markdown draws under a header
    notes = [
        f"Skipped the {what} on {'lines' if len(where) > 1 else 'line'} {listed(where)}."
        for what, where in skipped.items()
        if len(where)
    ]
    kept = ~np.isin(lines, np.concatenate(list(skipped.values())))
    return [column.keep(kept) for column in columns] if notes else columns, notes


def is_footnote(columns: list[Column], row: int) -> bool:
    """Whether it starts as notes do, or is a lone cell that is set apart or has several words."""
    first, *others = (column for column in columns if column.cell(row))
    prose = first.lines[row] > first.lines[row - 1] + 1 or bool(
        re.search(r"\s|^\W{3}", first.cell(row))
    )
    noted = FOOTNOTE.match(first.cell(row)) or (prose and not others)
    return bool(noted) and all(is_new(column, row) for column in (first, *others))


def is_new(column: Column, row: int) -> bool:
    return column.codes[row] not in column.codes[:row]


def is_total(columns: list[Column], row: int) -> bool:
    """Whether it holds totals. "Total" can also be a level, as in total cover."""
    filled = [column for column in columns if column.cell(row)]
    if not TOTAL.fullmatch(folded(filled[0].cell(row))):
        return False
    new = [is_new(column, row) for column in filled]
    return new[0] and (filled != columns or (new[-1] and len(columns[-1].texts) > 2))
