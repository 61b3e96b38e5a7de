"""The two ways to stop short of a verdict: a complaint, and a question."""

import shlex
from collections.abc import Sequence
from typing import Any, NamedTuple

from straightcut.scorecard.text import printable


class TableError(ValueError):
    """A table or an option that cannot be used. The message is one line and names the cause."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class Choice(NamedTuple):
    label: str
    options: dict[str, Any]

    def __str__(self) -> str:
        flags = []
        for name, value in self.options.items():
            joint = "=" if str(value).startswith("-") else " "  # or it would pass for a flag
            flags.append(f"--{name}" if value is True else f"--{name}{joint}{shlex.quote(value)}")
        return f"{self.label}: {' '.join(flags)}"


class Question(TableError):
    """A `TableError` for a table that can be read in several ways.

    Attributes:
        problem: What is in doubt.
        choices: For each answer, its `label`, and the `options` to add to those already given.
    """

    def __init__(self, problem: str, choices: Sequence[Choice] = ()) -> None:
        super().__init__(". ".join([problem, *map(str, choices)]))
        self.problem, self.choices = printable(problem), list(choices)
