"""The perceptron rule, and a training run that records what it did."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import cycle, islice

import numpy as np

from straightcut._inputs import Array, ArrayLike, as_examples, check_whole
from straightcut._mistakes import Examples, as_neuron, plain
from straightcut.neuron import Neuron

MAX_PASSES = 10_000_000
MAX_UPDATES = 1_000_000  # that `Run.updates` will list; fewer with over ten inputs
MAX_REMEMBERED = 3_000_000  # weights kept from the ends of passes, to notice a loop


def nudge(
    w: Array,
    b: float,
    x: Array,
    error: int,
) -> tuple[Array, float]:
    return w + error * x, b + error


class _Learner:
    """Weights and a bias that start from zero, and follow the rule."""

    def __init__(self, examples: Examples) -> None:
        self.examples, self.w, self.b = examples, np.zeros(examples.inputs), 0.0

    def one_pass(self) -> Iterator[int]:
        """Correct each mistake in turn, and yield its row."""
        examples, row = self.examples, -1
        while mistake := examples.next_mistake(self.w, self.b, start=row + 1):
            row, output = mistake
            error = int(examples.targets[row]) - output
            w, self.b = nudge(self.w, self.b, examples.x[row], error)
            self.w = examples.tidy(w)
            yield row

    def count_one_pass(self) -> int:
        return sum(1 for _ in self.one_pass())

    def state(self) -> tuple[float, ...]:
        return (*self.w.tolist(), self.b)

    def neuron(self) -> Neuron:
        return as_neuron(self.w, self.b)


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
    _examples: Examples = field(repr=False, compare=False)

    @property
    def settled(self) -> bool:
        """Whether the last pass had no mistakes, so that `neuron` gets every row right."""
        return self.mistakes_per_pass[-1] == 0

    @cached_property
    def updates(self) -> tuple[Update, ...]:
        """Every update, in order. Past a million, or ten million weights in all, a ValueError."""
        return self._replay(len(self.mistakes_per_pass))

    @cached_property
    def loop(self) -> tuple[Update, ...]:
        """The updates that repeat for ever; empty if no state came round again."""
        updates = self._replay(max(self.repeating_passes, default=0))
        return tuple(update for update in updates if update.pass_number in self.repeating_passes)

    def _replay(self, passes: int) -> tuple[Update, ...]:
        # Records are made on request, because a long run would have millions of them.
        examples, count = self._examples, sum(self.mistakes_per_pass[:passes])
        if count * max(examples.inputs, 10) > 10 * MAX_UPDATES:
            raise ValueError(f"{count:,} updates are too many to list; train for fewer passes")
        learner, fresh = _Learner(examples), max(self.repeating_passes, default=passes)
        neuron, by_pass = learner.neuron(), []
        for number in range(1, fresh + 1):
            updates = []
            for row in learner.one_pass():
                before, neuron = neuron, learner.neuron()
                point, target = plain(examples.x[row]), int(examples.targets[row])
                updates.append(Update(number, row, point, target, before, neuron))
            by_pass.append(updates)
        for number in range(fresh + 1, passes + 1):
            repeated = by_pass[-len(self.repeating_passes)]
            by_pass.append([replace(update, pass_number=number) for update in repeated])
        return tuple(update for updates in by_pass for update in updates)


def train(points: ArrayLike, targets: ArrayLike, passes: int = 1000) -> Run:
    """Apply the perceptron rule from zero, in row order, until a pass has no mistakes.

    A float means the decimal that it prints as. With inputs of up to twelve digits, the run is the
    one that you would get by hand. Longer inputs round the weights, but never an output.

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
    examples = Examples(*as_examples(points, targets))
    learner, repeating = _Learner(examples), range(0)
    mistakes: list[int] = []
    seen = {learner.state(): 0}
    for number in range(1, passes + 1):
        mistakes.append(learner.count_one_pass())
        if not mistakes[-1]:
            break
        state = learner.state()
        if state in seen:
            # The same state meets the same rows, so the remaining passes are already known.
            repeating = range(seen[state] + 1, number + 1)
            mistakes += islice(cycle(mistakes[seen[state] :]), passes - number)
            for _ in range((passes - number) % len(repeating)):
                learner.count_one_pass()
            break
        if number * len(state) < MAX_REMEMBERED:
            seen[state] = number
    return Run(learner.neuron(), mistakes, repeating, examples)
