"""Show long work on a terminal, and nowhere else."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


def progress(steps: Iterable[T], label: str, unit: str) -> Iterable[T]:
    """The same steps, counted on the terminal once they have taken a second."""
    if not on_terminal():
        return steps
    from tqdm import tqdm

    return tqdm(steps, label, unit=f" {unit}", delay=1, leave=False)


@contextmanager
def status(label: str, slow: bool) -> Iterator[None]:
    """Name a slow piece of work that has no steps to count."""
    if slow and on_terminal():
        from tqdm import tqdm

        with tqdm(desc=label, bar_format="{desc}...", leave=False):
            yield
    else:
        yield


def on_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()
