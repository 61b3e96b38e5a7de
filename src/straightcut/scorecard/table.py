"""A table of text, stored by column so that a million rows stay small."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count, islice, zip_longest

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.files import SAMPLE, Row, Source, open_sheet
from straightcut.scorecard.header import find_header
from straightcut.scorecard.progress import progress
from straightcut.scorecard.text import TableError, folded, listed, printable, quoted

MAX_COLUMNS = 300  # in the file, and again once each level has a points column
BATCH = 250  # rows held as Python objects at once; more would keep the garbage collector busy
TOTAL = re.compile(r"(grand |sub-?)?(total[set]?|totaal|sum(me|ma)?|gesamt|合计|合計|итого):?")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    texts: list[str]  # each different cell once, in order of first appearance
    codes: Array  # for each row, its place in `texts`
    lines: Array  # for each row, its line in the file

    def error(self, code: int, problem: str) -> TableError:
        """A complaint about the first cell that holds one of the texts."""
        line = self.lines[np.argmax(self.codes == code)]
        return TableError(f"line {line}, column {quoted(self.name)}: {problem}")

    def keep(self, rows: Array) -> "Column":
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        return Column(self.name, [self.texts[code] for code in used], codes, self.lines[rows])


@dataclass(frozen=True, eq=False)
class Table:
    """The header and the rows of a file, as text."""

    columns: list[Column]
    header_line: int
    decimal: str | None  # the decimal mark that the kind of file implies
    sheet: str | None
    notes: list[str]  # what was skipped

    @property
    def header(self) -> list[str]:
        """The names of the columns."""
        return [column.name for column in self.columns]

    @property
    def lines(self) -> Array:
        """The line of the file on which each row starts."""
        return self.columns[0].lines

    def __len__(self) -> int:
        return len(self.lines)

    def rows(self) -> Iterator[Row]:
        """Each row's line number and cells."""
        for row, line in enumerate(self.lines):
            yield int(line), [column.texts[column.codes[row]] for column in self.columns]

    def named(self, name: str) -> Column:
        """The column with this name, whatever its letter case and spacing."""
        for column in self.columns:
            if folded(column.name) == folded(name):
                return column
        names = listed(map(quoted, self.header), most=20)
        raise TableError(f"line {self.header_line} has no column {quoted(name)}, only {names}")


def read_table(source: Source, *, sheet: str | None = None) -> Table:
    """Read a CSV, TSV or xlsx file as `check` does, without judging it.

    Args:
        source: A path, the bytes of a file, or an open file.
        sheet: The sheet to read, if a workbook has several tables.

    Raises:
        TableError: If the file holds no table.

    Examples:
        >>> table = read_table(b"Rules\\n\\nZone;Decision\\n1;refer\\n2;accept\\n")
        >>> table.header
        ['Zone', 'Decision']
        >>> list(table.rows())
        [(4, ['1', 'refer']), (5, ['2', 'accept'])]
    """
    opened = open_sheet(source, sheet)
    rows = iter(progress(opened.rows, "Reading", "rows"))
    start = [(line, [cell.strip() for cell in cells]) for line, cells in islice(rows, SAMPLE)]
    place = find_header(start)
    line, names = start[place]
    columns = gather(chain(start[place + 1 :], rows), column_names(line, names))
    if not columns[0].texts:
        raise TableError(f"there are no rows below the header on line {line}")
    notes = [f"Read the sheet {quoted(printable(opened.name))}."] if opened.name else []
    if place:
        notes.append(f"Skipped what is above the header on line {line}.")
    return without_total(Table(columns, line, opened.decimal, opened.name, notes))


def column_names(line: int, cells: list[str]) -> list[str]:
    names = [printable(cell) for cell in cells]
    while names and not names[-1]:
        names.pop()
    if len(names) > MAX_COLUMNS:
        raise TableError(f"line {line} has {len(names):,} columns; the limit is {MAX_COLUMNS:,}")
    seen = set()
    for name in filter(None, names):
        if folded(name) in seen:
            raise TableError(f"line {line}: two columns are named {quoted(name)}; rename one")
        seen.add(folded(name))
    return names


def gather(rows: Iterator[Row], names: list[str]) -> list[Column]:
    """Number the different cells of each column, a batch of rows at a time."""
    numbering = [defaultdict[str, int](count().__next__) for _ in names]
    codes = [array("i") for _ in names]
    lines = array("i")
    while batch := list(islice(rows, BATCH)):
        starts, cells = zip(*batch, strict=True)
        lines.extend(starts)
        columns = list(zip_longest(*cells, fillvalue=""))
        if "".join(chain(*columns[len(names) :])).strip():
            refuse_long_rows(batch, len(names))
        columns += [("",) * len(batch)] * (len(names) - len(columns))
        for column, numbers, found in zip(columns, numbering, codes, strict=False):
            found.fromlist(list(map(numbers.__getitem__, column)))
    return [
        Column(name or f"column {place}", texts, np.asarray(found), np.asarray(lines))
        for place, name, numbers, found in zip(count(1), names, numbering, codes)
        if any(texts := list(map(str.strip, numbers))) or name
    ]


def refuse_long_rows(rows: Iterable[Row], width: int) -> None:
    for line, cells in rows:
        for place, cell in enumerate(cells[width:], width + 1):
            if cell.strip():
                raise TableError(
                    f"line {line}, column {place}: {quoted(cell)} has no column name above it"
                )


def without_total(table: Table) -> Table:
    """The table without a last row of totals. "Total" can also be a level, as in total cover."""
    cells = [column.texts[column.codes[-1]] for column in table.columns]
    label = next(place for place, cell in enumerate(cells) if cell)
    if len(table) < 3 or not TOTAL.fullmatch(folded(cells[label])):
        return table
    alone = [column.codes[-1] not in column.codes[:-1] for column in table.columns]
    if not alone[label] or (all(cells) and not (alone[-1] and len(table.columns[-1].texts) > 2)):
        return table
    columns = [column.keep(np.arange(len(table) - 1)) for column in table.columns]
    note = f"Skipped the totals on line {table.lines[-1]}."
    return replace(table, columns=columns, notes=[*table.notes, note])
