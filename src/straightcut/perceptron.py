"""The perceptron rule, and a training run that records what it did."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import cycle, islice

import numpy as np

from straightcut._inputs import Array, Table, as_examples, check_whole
from straightcut.neuron import Neuron

MAX_PASSES = 10_000_000
LARGEST_INPUT = 1e100  # leaves room for the weights to grow before a total overflows
SMALLEST_FLOAT = np.finfo(float).tiny
ERRORS = np.array([-1.0, 1.0])  # of a mistake on a row whose target is 0, or 1


def nudge(w: Array, b: float, x: Array, error: int) -> tuple[Array, float]:
    return w + error * x, b + error


@dataclass(frozen=True)
class Update:
    """One mistake, and the neuron before and after its correction."""

    pass_number: int
    row: int
    point: tuple[float, ...]
    target: int
    before: Neuron
    after: Neuron

    @property
    def output(self) -> int:
        """The wrong answer that the neuron gave."""
        return 1 - self.target

    def __str__(self) -> str:
        return f"pass {self.pass_number}: {self.point} needs {self.target} → {self.after}"


@dataclass(frozen=True)
class Run:
    """What `train` did.

    Attributes:
        neuron: The neuron after the last pass.
        mistakes_per_pass: The count for each pass, the clean one included.
        repeating_passes: The first passes that ended in the state they began from, if any did.
    """

    neuron: Neuron
    mistakes_per_pass: list[int]
    repeating_passes: range
    _pushes: Array = field(repr=False, compare=False)
    _wrong_rows: list[list[int]] = field(repr=False)

    @property
    def settled(self) -> bool:
        """Whether the last pass had no mistakes."""
        return self.mistakes_per_pass[-1] == 0

    @cached_property
    def updates(self) -> tuple[Update, ...]:
        """Every update, in order."""
        return self._replay(len(self._wrong_rows))

    @cached_property
    def loop(self) -> tuple[Update, ...]:
        """The updates that repeat for ever; empty if no state came round again."""
        updates = self._replay(max(self.repeating_passes, default=0))
        return tuple(update for update in updates if update.pass_number in self.repeating_passes)

    def _replay(self, passes: int) -> tuple[Update, ...]:
        # Records are made on request, because a long run has millions of them.
        w, b = np.zeros_like(self._pushes[0, :-1]), 0.0
        neuron, updates = _neuron(w, b), []
        for number, rows in enumerate(self._wrong_rows[:passes], start=1):
            for row in rows:
                error = int(self._pushes[row, -1])
                x, target = error * self._pushes[row, :-1], int(error > 0)
                w, b = nudge(w, b, x, error)
                before, neuron = neuron, _neuron(w, b)
                updates.append(Update(number, row, _plain(x), target, before, neuron))
        return tuple(updates)


def train(points: Table, targets: Table, passes: int = 1000) -> Run:
    """Apply the perceptron rule from zero, in row order, until a pass has no mistakes.

    The arithmetic is in floats, which is exact for whole numbers while totals stay below 2⁵³.

    Args:
        points: Rows by inputs, none larger than 1e100.
        targets: A label for each row: 0/1, False/True or −1/+1.
        passes: Give up after this many passes, at most ten million.

    Examples:
        >>> from straightcut.gates import AND, CORNERS, XOR
        >>> run = train(CORNERS, AND)
        >>> run.settled, len(run.mistakes_per_pass)
        (True, 6)
        >>> print(run.neuron)
        w = (2, 1), b = -2
        >>> len(train(CORNERS, XOR).loop)
        4
    """
    check_whole("passes", passes, 1, MAX_PASSES)
    rows, fire = as_examples(points, targets)
    if rows.dtype.kind in "fO" and max(-int(rows.min()), int(rows.max())) > LARGEST_INPUT:
        raise ValueError(f"points are too large to train on: keep them within ±{LARGEST_INPUT}")
    pushes = as_pushes(rows, fire)
    # A total of exactly 0 is silent, so it is wrong only where the neuron should fire.
    enough = fire * SMALLEST_FLOAT
    state = np.zeros(pushes.shape[1])  # the weights, then the bias
    seen = {state.tobytes(): 0}
    wrong_rows: list[list[int]] = []
    repeating = range(0)
    for number in range(1, passes + 1):
        wrong_rows.append(_one_pass(state, pushes, enough))
        if not wrong_rows[-1]:
            break
        first_seen = seen.setdefault(state.tobytes(), number)
        if first_seen < number:
            # The same state meets the same rows, so the remaining passes are already known.
            repeating = range(first_seen + 1, number + 1)
            wrong_rows += islice(cycle(wrong_rows[first_seen:]), passes - number)
            state = np.frombuffer(list(seen)[first_seen + (passes - number) % len(repeating)])
            break
    neuron = _neuron(state[:-1], state[-1])
    return Run(neuron, list(map(len, wrong_rows)), repeating, pushes, wrong_rows)


def as_pushes(rows: Array, fire: Array) -> Array:
    """What a mistake on each row adds to the weights and bias. Its error is always the same."""
    pushes = np.ones((len(rows), rows.shape[1] + 1))
    pushes[:, :-1] = rows
    pushes *= ERRORS.take(fire)[:, None]
    return pushes


def _one_pass(state: Array, pushes: Array, enough: Array) -> list[int]:
    """Update `state` in place, and return the rows that were wrong.

    A push times the state is the row's total, with its sign turned so that more is better.
    Nothing changes between mistakes, so a whole block of rows can be searched for the next one.
    """
    wrong_rows = []
    start, block, end = 0, 32, len(pushes)
    while start < end:
        stop = start + block
        ahead = (pushes[start:stop].dot(state) < enough[start:stop]).tobytes().find(True)
        if ahead < 0:
            start, block = stop, 2 * block
        else:
            state += pushes[start + ahead]
            wrong_rows.append(start + ahead)
            start, block = start + ahead + 1, 32 + 2 * ahead
    return wrong_rows


def _neuron(w: Array, b: float) -> Neuron:
    return Neuron(_plain(w), int(b))


def _plain(values: Array) -> tuple[float, ...]:
    return tuple([int(value) if value.is_integer() else value for value in values.tolist()])
