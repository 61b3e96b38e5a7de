"""The parts of a report, and how they look as plain text that fits a phone."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from straightcut.prose import WIDTH


class Headline(str):
    """A paragraph that gives a verdict."""


@dataclass(frozen=True)
class Rows:
    rows: list[list[str]]  # the first is the header
    numbers: bool = False  # whether it gives a number for each level of each factor

    def __str__(self) -> str:
        lines, (header, *body) = aligned(self.rows, self.numbers), self.rows
        if max(map(len, lines)) > WIDTH:
            lines = []
            for name, rows in groupby(body, key=lambda row: row[0]):
                if self.numbers:
                    lines += [name, *aligned([["", *row[1:]] for row in rows], numbers=True)]
                else:
                    lines += ["; ".join(map("{}: {}".format, header, row)) for row in rows]
        return "\n".join(lines)


Part = str | Rows


def aligned(rows: Sequence[Sequence[str]], numbers: bool) -> list[str]:
    """Rows as lines with their columns in line. A last column of numbers is set to the right."""
    columns = []
    for place, cells in enumerate(zip(*rows, strict=True), 1):
        widest = max(map(width, cells))
        pads = [" " * (widest - width(cell)) for cell in cells]
        pairs = (pads, cells) if numbers and place == len(rows[0]) else (cells, pads)
        columns.append(list(map(str.__add__, *pairs)))
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(char) in "WF" for char in text)
