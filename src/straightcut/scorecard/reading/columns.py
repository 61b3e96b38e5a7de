"""A column of text, stored so that a million rows stay small."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.errors import TableError
from straightcut.scorecard.reading.numerals import plain_numbers
from straightcut.scorecard.text import folded, printable, quoted

FEW = 20  # values; so many can each be a level, as motor groups are


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    texts: list[str]  # each different cell once, in order of first appearance
    codes: Array  # for each row, its place in `texts`
    lines: Array  # for each row, its line in the file
    hidden: bool = False

    def cell(self, row: int) -> str:
        return str(self.texts[self.codes[row]])

    def label(self, code: int) -> str:
        return printable(self.texts[code]) or "(blank)"

    def where(self, code: int) -> str:
        """The place of the first cell that holds one of the texts."""
        return f"line {self.lines[np.argmax(self.codes == code)]}, column {quoted(self.name)}"

    def error(self, code: int, problem: str) -> TableError:
        return TableError(f"{self.where(code)}: {problem}")

    def keep(self, rows: Array) -> "Column":
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        texts = [self.texts[code] for code in used]
        return replace(self, texts=texts, codes=codes, lines=self.lines[rows])

    @cached_property
    def sample(self) -> set[str]:
        """Enough of its different values to show what it holds."""
        return set(map(folded, self.texts[: 5 * FEW])) - {""}

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most values are numbers in one unit, which codes such as 12AB and 7XY are not."""
        readings = (plain_numbers(sorted(self.sample), mark) for mark in ".,")
        return any(2 * numbers.count(None) < len(numbers) for numbers in readings)

    @property
    def has_fractions(self) -> bool:
        return any(re.search(r"[.,](?!0$|\d{3}\b)\d", text) for text in self.sample)

    def settles(self, other: "Column") -> bool:
        """Whether each of its values always has the same value of the other beside it."""
        beside = np.zeros(len(self.texts), dtype=int)
        beside[self.codes] = other.codes
        return bool((beside[self.codes] == other.codes).all())

    def is_called(self, pattern: str) -> bool:
        """Whether the name matches, once "PolicyID" and "policy_id" are both "policy id"."""
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", self.name)
        return bool(re.fullmatch(pattern, folded(words).rstrip("?:")))


def group(columns: Sequence[Array]) -> tuple[Array, Array]:
    """The first row of each different combination of codes, and the combination of each row."""
    key = np.zeros(len(columns[0]), dtype=np.int64)
    for codes in columns:
        if key.max() >= 2**40:
            key = np.unique(key, return_inverse=True)[1].astype(np.int64)
        key = key * (int(codes.max()) + 1) + codes
    key = key.astype(np.min_scalar_type(key.max()))  # small numbers sort several times faster
    _, first, places = np.unique(key, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return first[order], np.argsort(order)[places]


def combinations(columns: Sequence[Column]) -> int:
    """How many different rows these columns make."""
    return len(group([column.codes for column in columns])[0]) if columns else 1
