"""Turn a CSV or TSV file, or a data frame, into rows of text, each with its line number."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import IO, Any, Protocol, runtime_checkable

from straightcut.scorecard.errors import TableError


@runtime_checkable
class Frame(Protocol):
    index: Any

    def to_csv(self, *, index: bool) -> str: ...


File = str | PathLike[str] | bytes | IO[str] | IO[bytes]
Source = File | Frame
Row = tuple[int, list[str]]

MAX_LINES = 2_000_000
MAX_BYTES = 1_000_000_000
SAMPLE = 200  # the rows that show a file's layout
SEPARATORS = "\t;|,"  # a tie goes to the earlier, as commas also turn up inside cells
SAVE_AS = "save the table as CSV or xlsx"


@dataclass(frozen=True)
class Sheet:
    rows: Iterator[Row]  # those that are not empty
    decimal: str | None  # the decimal mark that this kind of file implies
    notes: tuple[str, ...] = ()
    hidden: frozenset[int] = frozenset()  # columns, counted from 1


def frame_sheet(frame: Frame) -> Sheet:
    """The frame as it would be saved, with its index unless that only numbers the rows."""
    refuse_lines(len(frame.index))
    labelled = any(frame.index.names) or frame.index.dtype.kind not in "iu"
    return Sheet(text_rows(frame.to_csv(index=labelled), ","), ".")


def read_content(source: File) -> str | bytes:
    if isinstance(source, str | PathLike):
        try:
            with Path(source).open("rb") as file:
                refuse_size(Path(source).stat().st_size)
                return read_content(file)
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

    found = chardet.detect(data, max_bytes=len(data) + 1)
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
