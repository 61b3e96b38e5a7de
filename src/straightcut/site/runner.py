"""Run a page's code in a fresh interpreter, and return what it printed or fail."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from uuid import uuid4

import psutil

from straightcut.site import child
from straightcut.site.page import PageError, Piece

TIMEOUT = 60.0  # seconds for each block
MAX_OUTPUT = 5_000_000  # bytes for each page
PYTHON = [sys.executable, "-P", "-u", "-X", "utf8", "-X", "faulthandler", "-W", "error"]
REPEATABLE = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "COLUMNS": "80"}


@dataclass(frozen=True)
class Job:
    """One page's code, and the folder that it runs in."""

    page: Path
    steps: tuple[Piece, ...]
    root: Path
    timeout: float = TIMEOUT


@dataclass(frozen=True)
class _Finished:
    key: object
    stamps: dict[str, list[int] | None]
    outputs: list[str]


_pool = ThreadPoolExecutor(os.cpu_count())
_started: dict[Job, Future[list[str]]] = {}
_unforeseen: set[Path] = set()  # pages whose Markdown, once normalised, held other code
_stopping = Event()
_finished: dict[Path, _Finished] = {}  # in memory only, so only `serve` ever reuses a result


def start(job: Job) -> None:
    """Begin a job early, so that pages run side by side."""
    _started[job] = _pool.submit(_current_outputs, job)


def outputs(job: Job) -> list[str]:
    """What each step prints."""
    if job in _started:
        return _started[job].result()
    if job.steps:
        _unforeseen.add(job.page)
    return _current_outputs(job)


def started_outputs(page: Path) -> list[str] | None:
    """The outputs of the job that was started for this page, if that is all that it runs."""
    foreseen = (job for job in _started if job.page == page and page not in _unforeseen)
    return next(map(outputs, foreseen), None)


def stop() -> None:
    """Forget the jobs that were started, and end any that still run."""
    _stopping.set()
    wait([future for future in _started.values() if not future.cancel()])
    _started.clear()
    _stopping.clear()


def _current_outputs(job: Job) -> list[str]:
    if not job.steps:
        return []
    neighbours = sorted(job.page.parent.glob("[!.]*[!~]"))  # a block may ask what exists
    key = [(step.kind, step.code) for step in job.steps], job.root, job.timeout, neighbours
    last = _finished.get(job.page)
    if not (last and last.key == key and all(child.stamp(f) == s for f, s in last.stamps.items())):
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            last = _finished[job.page] = _run(job, Path(folder), key)
    return last.outputs


def _run(job: Job, folder: Path, key: object) -> _Finished:
    token = uuid4().hex
    steps = [(step.kind, step.code, step.file, step.line) for step in job.steps]
    order = {"steps": steps, "timeout": job.timeout, "separator": token}
    (folder / "job").write_text(json.dumps(order), encoding="utf-8")
    status = _supervise(job, folder, token)
    printed, errors = (_read(folder / name) for name in ("stdout", "stderr"))
    *printed_by_step, unfinished = printed.split(token)
    step = job.steps[min(len(printed_by_step), len(steps) - 1)]
    if _flooded(folder):
        raise PageError(step.file, step.line, f"printed more than {MAX_OUTPUT:,} bytes")
    if errors:
        raise _failure(step, _cause(folder, errors, job.timeout), errors)
    if status or len(printed_by_step) < len(steps):
        raise PageError(step.file, step.line, f"Python exited early, with status {status}")
    if unfinished:
        raise PageError(step.file, step.line, f"printed after the last block: {unfinished[:200]}")
    return _Finished(key, json.loads(_read(folder / "stamps")), printed_by_step)


def _supervise(job: Job, folder: Path, token: str) -> int | None:
    # Settings such as PYTHONOPTIMIZE, which drops assertions, must not reach the page.
    kept = {k: v for k, v in os.environ.items() if not re.match("PYTHON(?!PATH|HOME)", k)}
    with (folder / "stdout").open("ab") as stdout, (folder / "stderr").open("ab") as stderr:
        process = psutil.Popen(
            [*PYTHON, child.__file__, str(folder)],
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            cwd=job.root,
            env=kept | REPEATABLE | {"STRAIGHTCUT_RUN": token},
        )
    try:
        while not (_stopping.is_set() or _flooded(folder)):
            with suppress(psutil.TimeoutExpired):
                return process.wait(0.05)
    finally:
        _kill_all(token)
    return process.wait()


def _kill_all(token: str) -> None:
    # The token is inherited, so this finds even a process whose parent has gone.
    for pid in psutil.pids():
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if process.environ().get("STRAIGHTCUT_RUN") == token:
                process.kill()


def _cause(folder: Path, errors: str, timeout: float) -> str:
    if (folder / "cause").exists():
        return _read(folder / "cause")
    if re.search(r"^Timeout \(", errors, re.M):
        return f"timed out after {timeout:g} seconds"
    crash = re.search("^(Fatal Python error|Windows fatal exception).*", errors, re.M)
    return crash[0] if crash else "wrote to stderr"


def _failure(step: Piece, cause: str, errors: str) -> PageError:
    lines = [line for line in errors.strip().splitlines() if child.__file__ not in line]
    frames = re.findall(rf'File "{re.escape(step.file)}", line (\d+)', errors)
    own = [line for line in map(int, frames) if 0 <= line - step.line <= step.code.count("\n")]
    return PageError(step.file, own[0] if own else step.line, "\n".join([cause, *lines[-60:]]))


def _flooded(folder: Path) -> bool:
    return sum((folder / name).stat().st_size for name in ("stdout", "stderr")) > MAX_OUTPUT


def _read(file: Path) -> str:
    with file.open(encoding="utf-8", errors="backslashreplace") as stream:
        return stream.read(2 * MAX_OUTPUT)
