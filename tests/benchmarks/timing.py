"""Time our code and a peer's on the same work, turn about, in one run."""

from dataclasses import dataclass
from statistics import median
from time import perf_counter


@dataclass(frozen=True)
class Result:
    case: str
    peer: str
    ours: float
    theirs: float
    target: float | None  # the least ratio that we aim for

    @property
    def ratio(self):
        return self.theirs / self.ours


def seconds(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def race(case, ours, peer, theirs, target=2, budget=1.0, rounds=3):
    """Median times of two calls. Quick work is repeated until `budget` seconds are spent."""
    times = []
    while len(times) < rounds or sum(map(sum, times)) < budget:
        times.append((seconds(ours), seconds(theirs)))
    return Result(case, peer, *map(median, zip(*times, strict=True)), target)
