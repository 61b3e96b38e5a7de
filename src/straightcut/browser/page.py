"""Run a page again, with the reader's edits, in an interpreter that has run others before."""

import builtins
import io
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import Context
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from straightcut.page.running import Printed, run_steps
from straightcut.page.steps import Failure, Step

MAX_TEXT, MAX_MARKUP = 20_000, 5_000_000  # characters that one step may print
MAX_TRACEBACK, MAX_LINE = 16, 500  # lines, and characters in each
LIBRARY = str(Path(__file__).parents[2])

Tell = Callable[[str, Any], None]


class Flood(BaseException):
    """Too much was printed. Like an interrupt, this gets past `except Exception`."""


class Output(io.StringIO):
    """Keeps what a step prints, and shows it at once if the code is the reader's."""

    def __init__(self, step: Step, tell: Tell) -> None:
        super().__init__()
        self.step, self.report = step, tell
        self.limit = MAX_MARKUP if step.markup else MAX_TEXT

    def write(self, text: str) -> int:
        kept = text[: self.limit - self.tell()]
        super().write(kept)
        if kept and self.step.edit is not None and not self.step.markup:
            self.report("output", {"id": self.step.id, "text": kept})
        if len(kept) < len(text):
            raise Flood(f"stopped after printing {self.limit:,} characters")
        return len(text)

    def close(self) -> None:
        """What was printed is still wanted."""


def answer(tell: Tell, steps: list[dict[str, Any]]) -> None:
    """Tell each step's result as it arrives."""
    plan = [replace(Step(**step), file=f"<{step['id']}>") for step in steps]
    # A new context has numpy's default print options and error handling.
    with _left_as_found():
        Context().run(_run, plan, tell)


def _run(plan: list[Step], tell: Tell) -> None:
    def begin(step: Step) -> Printed:
        output = sys.stdout = Output(step, tell)
        sys.stderr = output if step.shown and not step.markup else io.StringIO()
        sys.stdin = io.StringIO()  # `exit()` closes it
        return output.getvalue

    for result in run_steps(plan, begin):
        failures = [_for_a_reader(failure, result.id, plan) for failure in result.failures]
        tell("result", {"id": result.id, "printed": result.printed, "failures": failures})


@contextmanager
def _left_as_found() -> Iterator[None]:
    """Lend the page a fresh copy of the package, since a new interpreter would take seconds."""
    kept = _take_modules()
    streams, names = (sys.stdin, sys.stdout, sys.stderr), dict(vars(builtins))
    try:
        with warnings.catch_warnings():
            yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams
        vars(builtins).update(names)
        _take_modules()
        sys.modules.update(kept)


def _take_modules() -> dict[str, Any]:
    ours = [name for name in sys.modules if name.partition(".")[0] in ("straightcut", "__main__")]
    return {name: sys.modules.pop(name) for name in ours}


def _for_a_reader(failure: Failure, own_id: str, plan: list[Step]) -> dict[str, Any]:
    """A short traceback, whose places have names that the page shows."""
    places = {step.file: f"In the code under “{step.section}”" for step in plan}
    places[f"<{own_id}>"] = "In this code"
    text = re.sub(r'File "(<.*?>)"', lambda m: places.get(m[1], m[0]), failure.traceback)
    text = text.replace(", in <module>", "").replace(f"{LIBRARY}/", "")
    text = text.replace(f"{__name__}.Flood: stopped", "Stopped")
    text = re.sub(r'  File "straightcut/browser/.*\n(    .*\n)*', "", text)
    # Underlines go astray when a phone wraps the line, but a syntax error needs its pointer.
    pointed = failure.cause.startswith("SyntaxError")
    lines = [line for line in text.splitlines() if line.strip(" ~^") or pointed]
    if len(lines) > MAX_TRACEBACK:
        lines[MAX_TRACEBACK // 2 : 1 - MAX_TRACEBACK // 2] = ["  …"]
    traceback = "\n".join(map(_clipped, lines))
    return asdict(replace(failure, cause=_clipped(failure.cause), traceback=traceback))


def _clipped(line: str) -> str:
    return line if len(line) < MAX_LINE else f"{line[:MAX_LINE]}…"
