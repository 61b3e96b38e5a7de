"""The two values that a page's code is made of: a step, and its result."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["block", "cell", "function", "value", "claim"]


@dataclass(frozen=True)
class Step:
    """Something on a page that runs.

    Attributes:
        id: Made from the code, so that it survives a move.
        kind: A block, a notebook's cell, a function of the package, or a sentence's value or claim.
        code: What the author wrote.
        file: With `line`, where that code stands.
        section: The heading that it stands under.
        shown: Whether the reader sees the code, and so may edit it.
        markup: Whether what it prints is HTML, and not text.
        alone: Whether the names that it makes are kept from later steps.
        function: For a function, its dotted name.
        edit: What the reader wrote in place of `code`, if anything.
    """

    id: str
    kind: Kind
    code: str
    file: str = ""
    line: int = 1
    section: str = ""
    shown: bool = False
    markup: bool = False
    alone: bool = False
    function: str = ""
    edit: str | None = None


@dataclass(frozen=True)
class Failure:
    """What went wrong. A claim or an `assert` that was simply false is `refuted`."""

    line: int
    cause: str
    traceback: str = ""
    refuted: bool = False


@dataclass(frozen=True)
class Result:
    """What a step printed, how it failed, and the files that its figures add to the site."""

    id: str
    printed: str = ""
    failures: tuple[Failure, ...] = ()
    files: dict[str, str] = field(default_factory=dict)
