"""One neuron: a weighted sum, and a step."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np

from straightcut._floats import Floats, as_floats
from straightcut._inputs import Array, ArrayLike, as_examples, as_points


def fires(w: Array, b: Any, x: Array) -> Array:
    return x @ w + b > 0


def estimate(w: Array, b: float, x: Array, doubt: float) -> tuple[Array, Array]:
    """Each row's output in floats, and whether a rounding error of this size could change it."""
    low, high = fires(w, b - doubt, x), fires(w, b + doubt, x)
    return low, low != high


def fires_exactly(w: Array, b: Any, x: Array) -> Array:
    """Each row's output, with no rounding. This is slow, so it is kept for rows near the line."""
    used = np.where((x != 0).any(axis=0), w, 0)
    return fires(_exactly(used), exact(b), _exactly(x))


def exact(number: object) -> Fraction:
    """A number as the decimal that it prints as, so that 0.1 is one tenth."""
    if isinstance(number, int | np.integer | np.bool_):
        return Fraction(int(number))
    return Fraction(number if isinstance(number, Rational) else Decimal(str(number)))


@dataclass(frozen=True)
class Neuron:
    """Weights and a bias. Nothing is rounded, so a point on the line is silent, even in decimals.

    Examples:
        >>> from straightcut.gates import CORNERS, XOR
        >>> neuron = Neuron(weights=(2, 1), bias=-2)
        >>> neuron.totals(CORNERS)
        [-2, -1, 0, 1]
        >>> neuron.outputs(CORNERS)
        [0, 0, 0, 1]
        >>> neuron.score(CORNERS, XOR)
        1
    """

    weights: tuple[float, ...]
    bias: float

    def totals(self, points: ArrayLike) -> list[float]:
        """Each row's weighted sum, bias included."""
        rows, weights = self._checked(points)
        totals = _exactly(rows) @ weights[:-1] + weights[-1]
        return [int(total) if total.denominator == 1 else float(total) for total in totals]

    @np.errstate(all="ignore")
    def outputs(self, points: ArrayLike) -> list[int]:
        """For each row, 1 if its total is above zero and otherwise 0."""
        rows, weights = self._checked(points)
        floats, rounded = Floats(rows), as_floats(weights)
        w, b = rounded[:-1], rounded[-1]
        if (rounded == weights).all() and floats.are_exact(w, b):
            return fires(w, b, floats.x).astype(int).tolist()
        doubt = floats.doubt(w, b)
        outputs, unsure = estimate(w, b, floats.x, doubt)
        unsure |= not doubt < np.inf
        if unsure.any():
            outputs[unsure] = fires_exactly(weights[:-1], weights[-1], rows[unsure])
        return outputs.astype(int).tolist()

    def score(self, points: ArrayLike, targets: ArrayLike) -> int:
        """How many rows get their target."""
        rows, fire = as_examples(points, targets)
        return int((fire == self.outputs(rows)).sum())

    def _checked(self, points: ArrayLike) -> tuple[Array, Array]:
        """The rows, and the exact weights with the bias last."""
        rows = as_points(points)
        if rows.shape[1] != len(self.weights):
            raise ValueError(f"{len(self.weights)} weights but {rows.shape[1]} inputs in each row")
        return rows, _exactly(as_points([[*self.weights, self.bias]], "weights and bias"))[0]

    def __str__(self) -> str:
        return f"w = ({', '.join(map(str, self.weights))}), b = {self.bias}"


def _exactly(numbers: Array) -> Array:
    """Python's own integers or fractions, which never round."""
    if numbers.dtype.kind in "biu":
        return numbers.astype(object)
    fractions, nonzero = np.zeros(numbers.shape, dtype=object), numbers != 0
    fractions[nonzero] = [exact(number) for number in numbers[nonzero]]
    return fractions
