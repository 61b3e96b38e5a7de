"""Run a page's steps in a fresh interpreter, and return their results or stop the build."""

import json
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from tempfile import TemporaryDirectory
from threading import Event

from straightcut.page.steps import Failure, Result, Step
from straightcut.site import child, guard
from straightcut.site.document import PageError

TIMEOUT = 60.0  # seconds for each step
MAX_OUTPUT = 5_000_000  # bytes for each page
PYTHON = [sys.executable, "-P", "-u", "-X", "utf8", "-X", "faulthandler", "-W", "error"]
REPEATABLE = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "COLUMNS": "80"}
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+>")


@dataclass(frozen=True)
class Runner:
    """Runs pages in the project's folder, until `stopping` is set."""

    root: Path
    timeout: float = TIMEOUT
    stopping: Event = field(default_factory=Event)

    def run(self, steps: Sequence[Step]) -> list[Result]:
        if not steps:
            return []
        with TemporaryDirectory(ignore_cleanup_errors=True) as name:
            folder = Path(name)
            job = {"steps": list(map(asdict, steps)), "timeout": self.timeout}
            (folder / "job").write_text(json.dumps(job), encoding="utf-8")
            status = self._supervise(folder)
            results = _finished(steps, folder / "results")
            step = steps[min(len(results), len(steps) - 1)]
            if _flooded(folder) or sum(len(each.printed) for each in results) > MAX_OUTPUT:
                raise PageError(step.file, step.line, f"printed more than {MAX_OUTPUT:,} bytes")
            if errors := _read(folder / "stderr"):
                raise self._from_stderr(step, errors)
            if status or len(results) < len(steps):
                raise PageError(step.file, step.line, f"Python exited early, with status {status}")
            if late := _read(folder / "stdout"):
                raise PageError(step.file, step.line, f"printed after the last block: {late[:200]}")
        return results

    def _supervise(self, folder: Path) -> int:
        # Settings such as PYTHONOPTIMIZE, which drops assertions, must not reach the page.
        kept = {k: v for k, v in os.environ.items() if not re.match("PYTHON(?!PATH|HOME)", k)}
        (folder / "results").touch()
        with (folder / "stdout").open("ab") as stdout, (folder / "stderr").open("ab") as stderr:
            process = Popen(
                [*PYTHON, child.__file__, str(folder)],
                stdin=DEVNULL,
                stdout=stdout,
                stderr=stderr,
                cwd=self.root,
                env=kept | REPEATABLE,
                start_new_session=True,
            )
        guarding = [sys.executable, "-I", "-S", guard.__file__, str(process.pid)]
        with Popen(guarding, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True):
            while not (self.stopping.is_set() or _flooded(folder)):
                with suppress(TimeoutExpired):
                    return process.wait(0.02)
        return process.wait()

    def _from_stderr(self, step: Step, errors: str) -> PageError:
        crash = re.search("^(Fatal Python error|Windows fatal exception).*", errors, re.M)
        cause = crash[0] if crash else "wrote to stderr"
        if errors.startswith("Traceback"):  # the package itself could not be imported
            cause = errors.strip().splitlines()[-1]
        if re.search(r"^Timeout \(", errors, re.M):
            cause = f"timed out after {self.timeout:g} seconds"
        frames = re.findall(rf'File "{re.escape(step.file)}", line (\d+) in <module>', errors)
        return _error(step, Failure(int(frames[0]) if frames else step.line, cause, errors))


def _finished(steps: Sequence[Step], file: Path) -> list[Result]:
    """The results that were written whole. One that must not be published raises its error."""
    results = []
    for step, line in zip(steps, file.read_text(encoding="utf-8").split("\n")[:-1], strict=False):
        fields = json.loads(line)
        if failures := fields.pop("failures"):
            raise _error(step, Failure(**failures[0]))
        if address := ADDRESS.search(fields["printed"]):
            raise PageError(
                step.file, step.line, f"printed an address, not a value (…{address[0]})"
            )
        results.append(Result(**fields))
    return results


def _error(step: Step, failure: Failure) -> PageError:
    machinery = (child.__file__, str(child.PACKAGE / "page"))
    lines = failure.traceback.strip().splitlines()[-60:]
    lines = [line for line in lines if not any(path in line for path in machinery)]
    return PageError(step.file, failure.line, "\n".join([failure.cause, *lines]))


def _flooded(folder: Path) -> bool:
    return sum((folder / name).stat().st_size for name in ("stdout", "stderr")) > MAX_OUTPUT


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="backslashreplace")
