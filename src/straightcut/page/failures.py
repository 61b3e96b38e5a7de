"""Put an exception in the terms of the page, without the machinery that ran it."""

from pathlib import Path
from traceback import TracebackException

from straightcut.page.steps import Failure, Step

MACHINERY = (str(Path(__file__).parent), "<frozen importlib")


def describe(error: BaseException, step: Step, refuted: bool = False) -> Failure:
    report = TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(MACHINERY)]
    lines = [frame.lineno for frame in report.stack if frame.filename == step.file]
    if isinstance(error, SyntaxError) and error.filename == step.file:
        lines.append(error.lineno)
    cause = f"{type(error).__name__}: {report}".removesuffix(": ").partition("\n")[0]
    return Failure(next(filter(None, lines), step.line), cause, "".join(report.format()), refuted)
