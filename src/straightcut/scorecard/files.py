"""Turn a CSV, TSV or xlsx file into rows of text, each with its line number."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import IO, Any

from straightcut.scorecard.text import TableError, folded, listed, quoted

Source = str | PathLike[str] | bytes | IO[str] | IO[bytes]
Row = tuple[int, list[str]]

MAX_LINES = 2_000_000
MAX_BYTES = 1_000_000_000
SAMPLE = 200  # the rows that show a file's layout
SEPARATORS = "\t;|,"  # a tie goes to the earlier, as commas also turn up inside cells
ENCODINGS = (  # those that spreadsheets save
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "gb18030", "big5hkscs"),
)
SAVE_AS = "save the table as CSV or xlsx"


@dataclass(frozen=True)
class Sheet:
    rows: Iterator[Row]  # those that are not empty
    decimal: str | None  # the decimal mark that this kind of file implies
    name: str | None = None  # in a workbook


def open_sheet(source: Source, name: str | None) -> Sheet:
    content = read(source)
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        return workbook_sheet(content, name)
    if name is not None:
        raise TableError("--sheet is for xlsx workbooks, and this file is not one")
    return text_sheet(decode(content) if isinstance(content, bytes) else content)


def read(source: Source) -> str | bytes:
    if isinstance(source, str | PathLike):
        try:
            with Path(source).open("rb") as file:
                refuse_size(Path(source).stat().st_size)
                return read(file)
        except OSError as error:
            raise TableError(f"cannot read {source}: {error.strerror}") from None
    content = source if isinstance(source, bytes) else source.read()
    refuse_size(len(content))
    return content


def refuse_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(f"the table takes {size:,} bytes, and the limit is {MAX_BYTES:,}")


def refuse_lines(lines: int) -> None:
    if lines > MAX_LINES:
        raise TableError(f"the table is longer than the limit of {MAX_LINES:,} lines")


def decode(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)
    if found["encoding"] is None:
        raise TableError(f"the file holds binary data or control characters; {SAVE_AS}")
    try:
        return data.decode(found["encoding"])
    except UnicodeDecodeError as error:
        raise TableError(f"the text is damaged at byte {error.start:,}; {SAVE_AS}") from None


def text_sheet(text: str) -> Sheet:
    text = text.removeprefix("\ufeff")
    refuse_lines(max(text.count("\n"), text.count("\r")))
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*(?=[\r\n])', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]
    else:
        start = list(islice(filter(str.strip, lines_of(text[:1_000_000])), SAMPLE))
        separator = max(SEPARATORS, key=lambda separator: even_rows(start, separator))
    return Sheet(text_rows(text, separator), "." if separator == "," else None)


def lines_of(text: str) -> Iterator[str]:
    # Unlike splitlines, this breaks only where an editor does; unlike StringIO, it stays small.
    data = io.BytesIO(text.encode("utf-8", "replace"))
    return io.TextIOWrapper(data, encoding="utf-8", newline="")


def even_rows(lines: list[str], separator: str) -> int:
    """How many rows the separator splits into the same number of cells."""
    try:
        widths = Counter(map(len, csv.reader(lines, delimiter=separator, skipinitialspace=True)))
    except csv.Error:
        return 0
    return max((rows for width, rows in widths.items() if width > 1), default=0)


def text_rows(text: str, separator: str) -> Iterator[Row]:
    # The extra line is read as an empty row, unless an open quotation mark has swallowed it.
    reader = csv.reader(chain(lines_of(text), ["\n"]), delimiter=separator, skipinitialspace=True)
    line = following = 1
    cells: list[str] = []
    try:
        for cells in reader:
            line, following = following, reader.line_num + 1
            if cells and (cells[0].strip() or "".join(cells).strip()):  # quick for most rows
                yield line, cells
    except csv.Error:
        raise TableError(f"line {following}: a cell is too long, or its quote is open") from None
    if cells:
        raise TableError(f"line {line}: a quotation mark is never closed")


def workbook_sheet(data: bytes, name: str | None) -> Sheet:
    from zipfile import ZipFile

    from openpyxl import load_workbook

    with reading_workbook():
        refuse_size(sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()))
        sheets = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
    if name is None:
        found = [sheet for sheet in sheets if holds_table(sheet)] or sheets[:1]
    else:
        found = [sheet for sheet in sheets if folded(sheet.title) == folded(name)]
    if len(found) != 1:
        problem = "several sheets hold tables" if found else f"no sheet is {quoted(name or '')}"
        titles = listed(quoted(sheet.title) for sheet in found or sheets)
        raise TableError(f"{problem}; choose among {titles} with --sheet")
    return Sheet(workbook_rows(found[0]), ".", found[0].title)


def holds_table(sheet: Any) -> bool:
    rows = islice(workbook_rows(sheet), SAMPLE)
    return sheet.sheet_state == "visible" and sum(sum(map(bool, row)) > 1 for _, row in rows) > 2


def workbook_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record the wrong size, which would hide rows
    rows = enumerate(sheet.iter_rows(values_only=True), 1)
    while True:
        with reading_workbook():
            batch = [(line, list(map(cell_text, row))) for line, row in islice(rows, SAMPLE)]
        if not batch:
            return
        refuse_lines(batch[-1][0])
        yield from (row for row in batch if "".join(row[1]).strip())


@contextmanager
def reading_workbook() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # they are about styles and extensions
            yield
    except (TableError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise TableError(f"the file is not a readable xlsx workbook; {SAVE_AS}") from error


def cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that a spreadsheet shows, so 0.1 + 0.2 is 0.3
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
