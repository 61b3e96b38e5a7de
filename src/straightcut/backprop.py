"""Train networks with one hidden layer, from many random starts at once."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from copy import deepcopy
from dataclasses import dataclass, replace

import numpy as np

from straightcut._inputs import Array, ArrayLike, as_examples, check_whole, is_finite
from straightcut._stacks import groups, random_starts
from straightcut.gradient import BLOCK, descend, forward
from straightcut.network import BENDS, Layer, Network, floats

TOLERANCE = 0.4  # not 0.5, or rounding would decide the networks that stick at one half
MAX_STEPS = 1_000_000
MAX_SIZE = 10_000_000  # a step holds a few arrays of this many numbers


@dataclass(frozen=True, eq=False)
class Networks:
    """A network for each seed, all learning one table. Results are in the order of the seeds."""

    seeds: Sequence[int]
    _start: Network
    _stack: Network
    _x: Array
    _target: Array
    _has_hidden_layer: bool
    _legs: tuple[tuple[int, float], ...] = ()  # the training so far: so many steps at each rate

    @property
    def steps(self) -> int:
        """How many steps they have taken."""
        return sum(steps for steps, _ in self._legs)

    @property
    def targets(self) -> tuple[int, ...]:
        """The 0 or 1 that they are learning for each row."""
        return tuple(self._target.astype(int).tolist())

    @property
    def outputs(self) -> Array:
        """Seeds by rows: each network's answers, between 0 and 1."""
        return self._forward()[1][:, 0]

    @property
    def hidden(self) -> Array:
        """Seeds by rows by units: where each row lands in each network's hidden space."""
        return self._forward()[0].mT

    @property
    def solved(self) -> Array:
        """Whether each network answers above 0.6 for every 1, and below 0.4 for every 0."""
        return abs(self._target - self.outputs).max(axis=1) < TOLERANCE

    @property
    def loss(self) -> Array:
        """Each network's log loss, averaged over the rows."""
        *_, v, c = self._stack.parts
        totals = (v @ self._forward()[0] + c)[:, 0]
        # The same as −ln(the chance given to the right answer), but never infinite.
        return np.logaddexp(0, totals * (1 - 2 * self._target)).mean(axis=1)

    @property
    def dead_units(self) -> Array:
        """How many of each network's hidden units have no slope on any row, and so cannot learn."""
        return (self._stack.slope(self._forward()[0]) == 0).all(axis=2).sum(axis=1)

    def network(self, index: int) -> Network:
        """One of the networks. Its `output` is the total that goes into the final sigmoid."""
        w, b, v, c = (weights[index] for weights in self._stack.parts)
        return Network(Layer(w, b), Layer(v, c), self._stack.bend)

    def train(self, steps: int, rate: float = 1) -> "Networks":
        """The same networks after this many more steps."""
        check_whole("steps", steps, 0, MAX_STEPS)
        if not (is_finite(rate) and 0 < rate < 1e300):
            raise ValueError(f"rate must be a positive number, not {rate!r}")
        stack, rate = deepcopy(self._stack), float(rate)
        with np.errstate(over="ignore", invalid="ignore"):
            for group in groups(stack, len(self._target), BLOCK):
                descend(group, self._x, self._target, rate, steps, self._has_hidden_layer)
        if not all(np.isfinite(weights).all() for weights in stack.parts):
            raise ValueError("the weights overflowed: lower the rate, or scale the points down")
        legs = list(self._legs)
        earlier = legs.pop()[0] if legs and legs[-1][1] == rate else 0
        return replace(self, _stack=stack, _legs=(*legs, (earlier + steps, rate)))

    def history(self, moments: Iterable[int]) -> Iterator["Networks"]:
        """The networks as they were after each of these numbers of steps, earliest first."""
        then = replace(self, _stack=self._start, _legs=())
        for moment in sorted(moments):
            check_whole("a moment", moment, 0, self.steps)
            end = 0
            for steps, rate in self._legs:
                end += steps
                if then.steps < min(moment, end):
                    then = then.train(min(moment, end) - then.steps, rate)
            yield then

    @np.errstate(over="ignore")  # far below zero, a sigmoid is 1 / infinity, which is right
    def _forward(self) -> tuple[Array, ...]:
        return forward(self._stack, self._x)


def train_networks(
    points: ArrayLike,
    targets: ArrayLike,
    *,
    width: int = 2,
    bend: str = "tanh",
    seeds: Sequence[int] = (0,),
    steps: int = 1000,
    rate: float = 1,
) -> Networks:
    """Train a network for each seed, by plain gradient descent on the log loss of the whole table.

    A seed gives the starting weights of scikit-learn's `MLPClassifier(random_state=seed)`. Its
    result does not depend on the other seeds.

    Args:
        points: Rows of inputs.
        targets: A label for each row: 0/1, False/True or −1/+1.
        width: How many hidden units. With 0, the inputs go straight to the output neuron.
        bend: Their activation: "relu", "tanh", "sigmoid" or "none". The output is a sigmoid.
        seeds: Whole numbers from 0 to 2³² − 1.
        steps: How many steps to take, at most a million.
        rate: Each step moves a weight by this multiple of its slope.

    Raises:
        ValueError: If an argument is unusable, or width × seeds × rows (or inputs) exceeds 10⁷.

    Examples:
        >>> from straightcut.gates import CORNERS, XOR
        >>> networks = train_networks(CORNERS, XOR, seeds=[0, 1])
        >>> networks.outputs.round(1)
        array([[0. , 1. , 1. , 0. ],
               [0. , 0.5, 1. , 0.5]])
        >>> networks.solved.tolist()
        [True, False]
    """
    rows, fire = as_examples(points, targets)
    check_whole("width", width, 0, MAX_SIZE)
    if not isinstance(bend, str) or bend not in BENDS:
        raise ValueError(f"bend must be one of {', '.join(BENDS)}, not {bend!r}")
    if not isinstance(seeds, Sized) or not len(seeds):
        raise ValueError(f"seeds must list at least one seed, such as range(10), not {seeds!r}")
    if int(width or rows.shape[1]) * len(seeds) * max(rows.shape) > MAX_SIZE:
        raise ValueError(f"width × seeds × rows (or inputs) must be at most {MAX_SIZE:,}")
    stack = random_starts(rows.shape[1], width, BENDS[bend], seeds)
    x, target = floats(rows).T.copy(), fire.astype(float)
    return Networks(tuple(seeds), stack, stack, x, target, width > 0).train(steps, rate)
