"""Show long work on a terminal, or to a listener such as the browser's form."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


def progress(steps: Iterable[T], label: str, unit: str, every: int = 1) -> Iterable[T]:
    """The same steps, counted. A terminal shows the count once they have taken a second."""
    if tell := listener.get():
        return told(steps, lambda count: tell(f"{label}: {count:,} {unit}…"), every)
    if sys.stderr is None or not sys.stderr.isatty():
        return steps
    from tqdm import tqdm

    return tqdm(steps, label, unit=f" {unit}", delay=1, leave=False)


def told(steps: Iterable[T], tell: Callable[[int], None], every: int) -> Iterator[T]:
    for count, step in enumerate(steps):
        if count > 1 and count % every == 0:
            tell(count)
        yield step
