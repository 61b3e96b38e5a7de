"""Try every neuron on a grid against a gate."""

from dataclasses import dataclass

import numpy as np

from straightcut._inputs import Array, ArrayLike, as_examples, is_finite
from straightcut.gates import CORNERS
from straightcut.neuron import Neuron, exact

MAX_VALUES = 2001  # for each weight; eight billion neurons in all
SLICE = 250_000  # neurons scored at once, which bounds the memory


@dataclass(frozen=True)
class Search:
    """What a grid search found.

    Attributes:
        neurons_by_score: How many neurons got 0, 1, 2, 3 and 4 corners right.
        best: The first neuron that reached the best score.
    """

    neurons_by_score: tuple[int, ...]
    best: Neuron

    @property
    def tried(self) -> int:
        """How many neurons were scored."""
        return sum(self.neurons_by_score)

    @property
    def best_score(self) -> int:
        """The most corners that any of them got right."""
        return int(np.flatnonzero(self.neurons_by_score)[-1])


def search_grid(gate: ArrayLike, limit: float = 5, step: float = 0.25) -> Search:
    """Score every neuron whose w1, w2 and b are multiples of `step`, from `-limit` to `limit`.

    Examples:
        >>> from straightcut.gates import XOR
        >>> search = search_grid(XOR)
        >>> search.tried, search.best_score
        (68921, 3)
    """
    _, fire = as_examples(CORNERS, gate)
    numbers = is_finite(limit) and is_finite(step)
    if not (numbers and step > 0 and 0 <= 2 * exact(limit) / exact(step) < MAX_VALUES):
        raise ValueError(f"limit and step must be positive, and give at most {MAX_VALUES} values")
    reach = exact(limit) // exact(step)
    # Counting in whole steps changes no total's sign, and keeps ties exact.
    values = np.arange(-reach, reach + 1, dtype=np.int16)
    counts = np.zeros(len(CORNERS) + 1, dtype=np.int64)
    best_score, best = -1, [0, 0, 0]
    slices = min(len(values), 1 + len(values) ** 3 // SLICE)
    for some in np.array_split(values, slices):
        scores = _scores(fire, *np.ix_(some, values, values))
        counts += [np.count_nonzero(scores == score) for score in range(len(counts))]
        if scores.max() > best_score:
            best_score, (i, j, k) = scores.max(), np.unravel_index(scores.argmax(), scores.shape)
            best = [int(some[i]), int(values[j]), int(values[k])]
    *weights, bias = (float(steps * exact(step)) for steps in best)
    return Search(tuple(counts.tolist()), Neuron(tuple(weights), bias))


def _scores(fire: Array, w1: Array, w2: Array, b: Array) -> Array:
    """Each neuron's score, with one axis for each weight."""
    totals = b, w2 + b, w1 + b, w1 + w2 + b  # at the four corners
    right = [(total > 0) == target for total, target in zip(totals, fire, strict=True)]
    return sum(right[1:], right[0].astype(np.int8))
