"""What the user has said about a table."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from straightcut.scorecard.errors import TableError
from straightcut.scorecard.text import folded, printable, quoted

Names = str | Sequence[str] | None
WORDS = {"blank": ("any", "level"), "decimal": ("point", "comma")}
LISTS = ("order", "factors", "ignore", "levels", "amounts", "literal")


@dataclass(frozen=True)
class Options:
    """The keywords of `check`, which explains them."""

    outcome: str | None = None
    blank: str | None = None
    grid: bool = False
    first_match: bool = False
    rate: str | None = None
    count: str | None = None
    above: str | None = None
    decimal: str | None = None
    order: tuple[str, ...] = ()
    factors: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()
    amounts: tuple[str, ...] = ()
    literal: tuple[str, ...] = ()

    def plus(self, more: dict[str, Any]) -> "Options":
        """These options and more. A list grows; any other option is replaced."""
        lists = {key: getattr(self, key) + split(more[key]) for key in LISTS if key in more}
        return replace(self, **more | lists)

    @property
    def named_factors(self) -> tuple[str, ...]:
        return self.factors + self.levels + self.amounts + self.literal


def read_options(options: Options, header: list[str], **lists: Names) -> Options:
    for name, words in WORDS.items():
        if (word := getattr(options, name)) not in (None, *words):
            raise TableError(f"--{name} is {' or '.join(words)}, not {quoted(str(word))}")
    if options.rate and options.outcome and folded(options.outcome) != folded(options.rate):
        raise TableError("--rate takes the place of --outcome; give only one of them")
    if options.rate and (options.grid or lists["order"]):
        raise TableError("--rate works with neither --grid nor --order")
    for key, names in lists.items():
        whole = isinstance(names, str) and folded(names) in map(folded, header)  # with its comma
        options = options.plus({key: [names] if whole else names})
    return options


def split(names: Names) -> tuple[str, ...]:
    if isinstance(names, str):
        names = next(csv.reader([printable(names)], skipinitialspace=True))
    return tuple(filter(None, map(str, () if names is None else names)))


def joined(names: Iterable[str]) -> str:
    """The names as one string, which `split` undoes."""
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(names)
    return text.getvalue()
