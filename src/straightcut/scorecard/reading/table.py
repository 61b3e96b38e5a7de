"""A table of text, stored by column so that a million rows stay small."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, islice, zip_longest

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.errors import TableError
from straightcut.scorecard.progress import progress
from straightcut.scorecard.reading import files
from straightcut.scorecard.reading.columns import Column, combinations
from straightcut.scorecard.reading.files import SAMPLE, Row, Sheet, Source
from straightcut.scorecard.reading.margins import FOOTNOTE, find_header, without_margins
from straightcut.scorecard.reading.workbook import workbook_sheet
from straightcut.scorecard.text import folded, listed, printable, quoted

MAX_COLUMNS = 300  # in the file, and again once each level has a points column
BATCH = 250  # rows held as Python objects at once; more would keep the garbage collector busy


@dataclass(frozen=True, eq=False)
class Table:
    """The header and the rows of a file, as text."""

    columns: list[Column]
    header_line: int
    decimal: str | None  # the decimal mark that the kind of file implies
    notes: list[str]  # what was skipped

    @property
    def header(self) -> list[str]:
        """The names of the columns."""
        return [column.name for column in self.columns]

    @property
    def lines(self) -> Array:
        """The line of the file on which each row starts."""
        return self.columns[0].lines

    @property
    def visible(self) -> list[Column]:
        return [column for column in self.columns if not column.hidden]

    @cached_property
    def different_rows(self) -> int:
        return combinations(self.columns)

    def __len__(self) -> int:
        return len(self.lines)

    def rows(self) -> Iterator[Row]:
        """Each row's line number and cells."""
        for row, line in enumerate(self.lines):
            yield int(line), [column.cell(row) for column in self.columns]

    def all_named(self, names: Iterable[str | None]) -> list[Column]:
        return [self.named(name) for name in names if name]

    def named(self, name: str) -> Column:
        """The column with this name, whatever its letter case and spacing."""
        for column in self.columns:
            if folded(column.name) == folded(name):
                return column
        names = listed(map(quoted, self.header), most=20)
        raise TableError(f"line {self.header_line} has no column {quoted(name)}, only {names}")


def read_table(source: Source, *, sheet: str | None = None) -> Table:
    """Read a CSV, TSV or xlsx file, or a pandas frame, as `check` does, without judging it.

    Args:
        source: A path, the bytes of a file, an open file or a frame.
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
    rows = iter(progress(opened.rows, "Reading", "rows", every=5_000))
    start = [(line, [cell.strip() for cell in cells]) for line, cells in islice(rows, SAMPLE)]
    place = 0 if start and isinstance(source, files.Frame) else find_header(start)
    line, names = start[place]
    columns = gather(chain(start[place + 1 :], rows), column_names(line, names), opened)
    if not columns or not columns[0].texts:
        raise TableError(f"there are no rows below the header on line {line}")
    above = [f"Skipped what is above the header on line {line}."] if place else []
    columns, below = without_margins(columns)
    return Table(columns, line, opened.decimal, [*opened.notes, *above, *below])


def open_sheet(source: Source, name: str | None) -> Sheet:
    content = source if isinstance(source, files.Frame) else files.read_content(source)
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        return workbook_sheet(content, name)
    if name is not None:
        raise TableError("--sheet is for xlsx workbooks, and this file is not one")
    if isinstance(content, files.Frame):
        return files.frame_sheet(content)
    return files.text_sheet(files.decode(content) if isinstance(content, bytes) else content)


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


def gather(rows: Iterator[Row], names: list[str], sheet: Sheet) -> list[Column]:
    """Number the different cells of each column, a batch of rows at a time."""
    numbering = [defaultdict[str, int](count().__next__) for _ in names]
    codes = [array("i") for _ in names]
    lines = array("i")
    while batch := list(islice(rows, BATCH)):
        starts, records = zip(*batch, strict=True)
        lines.extend(starts)
        columns = list(zip_longest(*records, fillvalue=""))
        if "".join(chain(*columns[len(names) :])).strip():
            refuse_long_rows(batch, len(names))
        columns += [("",) * len(batch)] * (len(names) - len(columns))
        for column, numbers, found in zip(columns, numbering, codes, strict=False):
            found.fromlist(list(map(numbers.__getitem__, column)))
    made = []
    for place, name, numbers, found in zip(count(1), names, numbering, codes):
        if any(texts := list(map(str.strip, numbers))) or name:
            cells = texts, np.asarray(found), np.asarray(lines)
            made.append(Column(name or f"column {place}", *cells, hidden=place in sheet.hidden))
    return made


def refuse_long_rows(rows: Iterable[Row], width: int) -> None:
    for line, cells in rows:
        for place, cell in enumerate(cells[width:], width + 1):
            if cell.strip() and not FOOTNOTE.match(cells[0]):
                raise TableError(
                    f"line {line}, column {place}: {quoted(cell)} has no column name above it"
                )
