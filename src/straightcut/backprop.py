"""Train networks with one hidden layer, from many random starts at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Integral

import numpy as np

from straightcut._inputs import Array, ArrayLike, as_examples, check_whole
from straightcut.gradient import BENDS, Bend, Net, descend, forward
from straightcut.network import Layer, Network

TOLERANCE = 0.4  # not 0.5, or rounding would decide the networks that stick at one half
MAX_STEPS = 1_000_000
MAX_SIZE = 10_000_000  # inputs × units × rows × seeds: a step holds a few arrays of this size


@dataclass(frozen=True, eq=False)
class Networks:
    """A network for each seed, all learning one table. Results are in the order of the seeds."""

    _net: Net
    _bend: Bend
    _x: Array
    _target: Array

    @property
    def outputs(self) -> Array:
        """Seeds by rows: each network's answers, between 0 and 1."""
        return self._forward()[1].T

    @property
    def hidden(self) -> Array:
        """Seeds by rows by units: where each row lands in each network's hidden space."""
        return self._forward()[0].T

    @property
    def solved(self) -> Array:
        """Whether each network answers above 0.6 for every 1, and below 0.4 for every 0."""
        return abs(self.outputs - self._target.T).max(axis=1) < TOLERANCE

    @property
    def loss(self) -> Array:
        """Each network's log loss, averaged over the rows."""
        totals = sum(self._net.v * self._forward()[0]) + self._net.c
        # The same as −ln(the chance given to the right answer), but never infinite.
        return np.logaddexp(0, totals * (1 - 2 * self._target)).mean(axis=0)

    @property
    def dead_units(self) -> Array:
        """How many of each network's hidden units have no slope on any row, and so cannot learn."""
        return (self._bend.slope(self._forward()[0]) == 0).all(axis=1).sum(axis=0)

    def network(self, index: int) -> Network:
        """One of the networks. Its `output` is the total that goes into the final sigmoid."""
        w, b, v, c = (weights[..., 0, index] for weights in self._net)
        return Network(Layer(w.T, b), Layer([v], [c]), self._bend.of)

    def train(self, steps: int, rate: float = 1) -> "Networks":
        """The same networks after this many more steps."""
        check_whole("steps", steps, 0, MAX_STEPS)
        if not 0 < rate < np.inf:
            raise ValueError(f"rate must be a positive number, not {rate!r}")
        # Once it has freed one large block, glibc's malloc stops handing each step's scratch arrays
        # back to the system, which otherwise takes a third of the time. See mallopt(3).
        np.empty(2**20)
        net = self._net
        with np.errstate(over="ignore", invalid="ignore"):
            for _ in range(steps):
                net = descend(net, self._bend, self._x, self._target, rate)
        if not all(np.isfinite(weights).all() for weights in net):
            raise ValueError("the weights overflowed: lower the rate, or scale the points down")
        return replace(self, _net=net)

    @np.errstate(over="ignore")  # far below zero, a sigmoid is 1 / infinity, which is right
    def _forward(self) -> tuple[Array, Array]:
        return forward(self._net, self._bend, self._x)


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
        width: How many hidden units.
        bend: Their activation: "relu", "tanh" or "sigmoid". The output is always a sigmoid.
        seeds: Whole numbers from 0 to 2³² − 1.
        steps: How many steps to take, at most a million.
        rate: Each step moves a weight by this multiple of its slope.

    Raises:
        ValueError: If an argument is unusable, or inputs × width × rows × seeds exceeds 10⁷.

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
    check_whole("width", width, 1, MAX_SIZE)
    if bend not in BENDS:
        raise ValueError(f"bend must be one of {', '.join(BENDS)}, not {bend!r}")
    if isinstance(seeds, Integral) or not len(seeds):
        raise ValueError(f"seeds must list at least one seed, such as range(10), not {seeds!r}")
    if rows.size * int(width) * len(seeds) > MAX_SIZE:
        raise ValueError(f"inputs × width × rows × seeds must be at most {MAX_SIZE:,}")
    net = _start(rows.shape[1], width, 2 if bend == "sigmoid" else 6, seeds)
    x, target = rows.T.astype(float)[:, None, :, None], fire.astype(float)[:, None]
    return Networks(net, BENDS[bend], x, target).train(steps, rate)


def _start(inputs: int, width: int, spread: int, seeds: Sequence[int]) -> Net:
    """Small random weights, smaller in a larger layer, drawn in scikit-learn's order."""
    sizes = [inputs * width, width, width, 1]
    hidden, output = (spread / (inputs + width)) ** 0.5, (spread / (width + 1)) ** 0.5
    limits = np.repeat([hidden, hidden, output, output], sizes)
    random, draws = np.random.RandomState(0), np.empty((sum(sizes), 1, len(seeds)))
    for index, seed in enumerate(seeds):
        check_whole("a seed", seed, 0, 2**32 - 1)
        random.seed(seed)
        draws[:, 0, index] = (2 * random.random_sample(len(limits)) - 1) * limits
    w, b, v, [c] = np.split(draws, np.cumsum(sizes[:-1]))
    return Net(w.reshape(inputs, width, 1, -1), b, v, c)
