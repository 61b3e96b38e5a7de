"""Run a reader's block, after the blocks that come before it."""

import ast
import io
import os
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from time import perf_counter
from typing import Any, NamedTuple

from straightcut.browser.state import PAGE, State, clean_state, current_state
from straightcut.site.child import PACKAGE, describe, execute

MAX_OUTPUT = 20_000  # characters
MAX_TRACEBACK = 16  # lines
SLOW = 0.5  # seconds; the state after a slower step is kept, to save running it again


class Step(NamedTuple):
    kind: str  # block, cell or hidden
    code: str
    name: str


_kept: dict[tuple[Step, ...], State] = {}


class Flood(BaseException):
    """Too much was printed. Like an interrupt, this gets past `except Exception`."""


class Output(io.TextIOBase):
    def __init__(self, show: Callable[[str], None]) -> None:
        self.show, self.room = show, MAX_OUTPUT

    def write(self, text: str) -> int:
        if shown := text[: max(0, self.room)]:
            self.show(shown)
        self.room -= len(text)
        if self.room < 0:
            raise Flood
        return len(text)


class Discard(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


def answer(steps: list[dict[str, str]], tell: Callable[[str, str], None]) -> dict[str, Any]:
    """Run the steps from a clean start, telling what the last one prints."""
    plan = tuple(Step(**step) for step in steps)
    done = _longest_kept(plan)
    settings = (_kept[plan[:done]] if done else clean_state()).restore()
    error, failed = "", []
    for number, step in enumerate(plan[done:], done + 1):
        last = number == len(plan)
        if step.kind != "hidden":
            tell("status", "Running…" if last else f"Running {step.name} first…")
        output = Output(lambda text: tell("output", text)) if last else Discard()
        started = perf_counter()
        error = settings.run(_attempt, step, output)
        if error and not last:  # carry on, as one unfinished exercise should not block the next
            failed.append(f"Earlier on this page, {step.name} failed: {error.splitlines()[-1]}")
        if perf_counter() - started > SLOW and not (error or failed):
            with suppress(Exception):  # what cannot be copied is run again
                _kept[plan[:number]] = current_state(settings)
    return {"error": error, "earlier": failed}


def _longest_kept(plan: tuple[Step, ...]) -> int:
    """How many steps need not run. States that an edit has overtaken are forgotten."""
    for steps in list(_kept):
        if steps[: len(plan)] != plan[: len(steps)]:
            del _kept[steps]
    return max((len(steps) for steps in _kept if len(steps) < len(plan)), default=0)


def _attempt(step: Step, output: Any) -> str:
    """Run a step, and return what went wrong, if anything."""
    try:
        with redirect_stdout(output), redirect_stderr(output):
            if step.kind == "hidden":
                _import_only(step.code)
            else:
                execute(step.kind, step.code, step.name, 1, vars(PAGE))
    except Flood:
        return f"Stopped after printing {MAX_OUTPUT:,} characters."
    except BaseException as error:
        return _short_traceback(error)
    return ""


def _import_only(code: str) -> None:
    """The rest of a hidden block draws or asserts the page's own results, not the reader's."""
    imported: dict[str, Any] = {}
    for statement in ast.parse(code).body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            with suppress(ImportError):  # a library that only the build has
                exec(ast.unparse(statement), imported)
    vars(PAGE).update(imported | vars(PAGE))


def _short_traceback(error: BaseException) -> str:
    below_attempt = error.__traceback__ and error.__traceback__.tb_next
    text = describe(error.with_traceback(below_attempt)).replace(f"{PACKAGE.parent}{os.sep}", "")
    # Underlines go astray when a phone wraps the line, but a syntax error needs its pointer.
    lines = [line for line in text.splitlines() if line.strip(" ~^") or type(error) is SyntaxError]
    if len(lines) > MAX_TRACEBACK:
        lines[MAX_TRACEBACK // 2 : 1 - MAX_TRACEBACK // 2] = ["  …"]
    return "\n".join(line if len(line) < 500 else f"{line[:500]}…" for line in lines)
