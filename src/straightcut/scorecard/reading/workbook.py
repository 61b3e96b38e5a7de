"""Turn a sheet of an xlsx workbook into rows of text, as a person sees them."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from typing import Any

from straightcut.scorecard.errors import Choice, Question, TableError
from straightcut.scorecard.reading import files
from straightcut.scorecard.reading.files import SAMPLE, SAVE_AS, Row, Sheet
from straightcut.scorecard.text import folded, printable, quoted


def workbook_sheet(data: bytes, name: str | None) -> Sheet:
    from zipfile import ZipFile

    from openpyxl import load_workbook

    with reading_workbook():
        files.refuse_size(sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()))
        sheets = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
        sheet = choose_sheet(sheets, name)
        merged, hidden = layout(sheet)
    notes = [f"Read the sheet {quoted(sheet.title)}."]
    for other in sheets:
        if name is None and other is not sheet and other.sheet_state != "visible":
            notes.append(f"Skipped the hidden sheet {quoted(other.title)}.")
    return Sheet(sheet_rows(sheet, merged), ".", tuple(map(printable, notes)), hidden)


def choose_sheet(sheets: list[Any], name: str | None) -> Any:
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    if name is None:
        found = list(filter(holds_table, visible)) or visible[:1]
    else:
        found = [sheet for sheet in sheets if folded(sheet.title) == folded(name)]
    if len(found) != 1:
        problem = "several sheets hold tables" if found else f"no sheet is {quoted(name or '')}"
        titles = [sheet.title for sheet in found or sheets]
        raise Question(problem, [Choice(f"Read {title}", {"sheet": title}) for title in titles])
    return found[0]


def holds_table(sheet: Any) -> bool:
    return sum(sum(map(bool, row)) > 1 for _, row in islice(sheet_rows(sheet, []), SAMPLE)) > 2


def layout(sheet: Any) -> tuple[list[Any], frozenset[int]]:
    """The merged ranges and hidden columns, which openpyxl skips when it streams a sheet."""
    from openpyxl.worksheet.cell_range import CellRange

    merged, hidden = [], set[int]()
    with sheet._get_source() as source:
        for tag in re.findall(rb"<(?:\w+:)?(?:mergeCell|col)\s[^>]*", source.read()):
            said = dict(re.findall(r"(\w+)=[\"']([^\"']*)", tag.decode()))
            if "ref" in said:
                merged.append(CellRange(said["ref"]))
            elif said.get("hidden") in ("1", "true"):
                hidden.update(range(int(said["min"]), min(int(said["max"]), 2**14) + 1))
    return merged, frozenset(hidden)


def sheet_rows(sheet: Any, merged: list[Any]) -> Iterator[Row]:
    """The rows that are not empty, in which a merged cell fills its range."""
    waiting = sorted(merged, key=lambda block: -block.min_row)
    filling: list[tuple[Any, str]] = []
    for line, cells in stored_rows(sheet):
        while waiting and waiting[-1].min_row <= line:
            block = waiting.pop()
            if block.min_row == line and block.min_col <= len(cells):
                filling.append((block, cells[block.min_col - 1]))
        filling = [(block, text) for block, text in filling if line <= block.max_row]
        for block, text in filling:
            if block.max_row > block.min_row or sum(map(bool, cells)) > 1:  # else it is a title
                cells += [""] * (block.max_col - len(cells))
                cells[block.min_col - 1 : block.max_col] = [text] * block.size["columns"]
        yield line, cells


def stored_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record the wrong size, which would hide rows
    rows = enumerate(sheet.iter_rows(values_only=True), 1)
    while True:
        with reading_workbook():
            batch = [(line, list(map(cell_text, row))) for line, row in islice(rows, SAMPLE)]
        if not batch:
            return
        files.refuse_lines(batch[-1][0])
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
