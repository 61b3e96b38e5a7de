"""Find a neuron's next mistake quickly, by asking `fires` about a block of rows at a time."""

import numpy as np

from straightcut._floats import Floats
from straightcut._inputs import Array
from straightcut.neuron import Neuron, estimate, fires, fires_exactly

LARGEST_INPUT = 1e100  # leaves room for the weights to grow before a total overflows
FIRST_BLOCK, LARGEST_BLOCK = 32, 2048


class Examples:
    """A table to learn from. It keeps a copy, so that a run can be replayed later."""

    def __init__(self, points: Array, targets: Array) -> None:
        self.floats = Floats(points.copy())
        if not self.floats.reach <= LARGEST_INPUT:
            raise ValueError(f"points are too large to train on: keep them within ±{LARGEST_INPUT}")
        self.x, self.targets, self.inputs = self.floats.x, targets, points.shape[1]

    def next_mistake(self, w: Array, b: float, start: int) -> tuple[int, int] | None:
        """The first row from `start` on that the neuron gets wrong, and its output there."""
        doubt = 0 if self.floats.are_exact(w, b) else self.floats.doubt(w, b)
        if not doubt < np.inf:
            raise ValueError("the weights have overflowed")
        size = FIRST_BLOCK
        while start < len(self.x):
            outputs = self._outputs(w, b, slice(start, start + size), doubt)
            wrong = outputs != self.targets[start : start + size]
            if wrong[first := int(wrong.argmax())]:
                return start + first, int(outputs[first])
            start, size = start + size, min(4 * size, LARGEST_BLOCK)
        return None

    def tidy(self, w: Array) -> Array:
        """Sums of short decimals without their rounding errors, so 0.1 + 0.2 is 0.3."""
        return w.round(self.floats.places) if self.floats.places else w

    def _outputs(self, w: Array, b: float, block: slice, doubt: float) -> Array:
        if not doubt:
            return fires(w, b, self.x[block])
        outputs, unsure = estimate(w, b, self.x[block], doubt)
        for row in unsure.nonzero()[0]:
            if (outputs[:row] != self.targets[block][:row]).any():
                break  # only the first mistake matters
            outputs[row] = fires_exactly(w, b, self.floats.points[block][[row]])[0]
        return outputs


def as_neuron(w: Array, b: float) -> Neuron:
    *weights, bias = plain(np.array([*w, b]))
    return Neuron(tuple(weights), bias)


def plain(values: Array) -> tuple[float, ...]:
    """Python numbers, with no ".0" on the whole ones."""
    return tuple([int(n) if n % 1 == 0 and abs(n) < 2**53 else n for n in values.tolist()])
