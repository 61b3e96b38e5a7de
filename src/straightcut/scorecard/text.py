"""Compare, show and complain about the text in someone's table."""

import unicodedata
from collections.abc import Iterable, Sequence

from straightcut.prose import in_a_sentence


class TableError(ValueError):
    """A table or an option that cannot be used. The message is one line and names the cause."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


def printable(text: str) -> str:
    """The text on one line, without the control characters that a terminal would obey."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def folded(text: str) -> str:
    """What is left to compare once letter case, spacing and a final full stop are set aside."""
    return printable(unicodedata.normalize("NFKC", text)).casefold().removesuffix(".")


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


def listed(items: Iterable[object], most: int = 12) -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return in_a_sentence(words)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def aligned(rows: Sequence[Sequence[object]], numbers: bool = False) -> list[str]:
    """Rows as lines with their columns in line. A last column of numbers is set to the right."""
    columns = []
    for place, column in enumerate(zip(*rows, strict=True), 1):
        cells = list(map(str, column))
        widest = max(map(width, cells))
        pads = [" " * (widest - width(cell)) for cell in cells]
        pairs = (pads, cells) if numbers and place == len(rows[0]) else (cells, pads)
        columns.append(list(map(str.__add__, *pairs)))
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(char) in "WF" for char in text)
