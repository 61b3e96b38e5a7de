"""One neuron: a weighted sum, and a step."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np

from straightcut._inputs import Array, Table, as_examples, as_points


def exact(number: object) -> Fraction:
    """A number as the decimal that it prints as, so that 0.1 is one tenth."""
    if isinstance(number, int | np.integer | np.bool_):
        return Fraction(int(number))
    return Fraction(number if isinstance(number, Rational) else Decimal(str(number)))


def fires(w: Array, b: Any, x: Array) -> Array:
    return x @ w + b > 0


@dataclass(frozen=True)
class Neuron:
    """Weights and a bias.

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

    def totals(self, points: Table) -> list[float]:
        """Each row's weighted sum, bias included."""
        w, b, x = self._exactly(points)
        return [int(total) if total.denominator == 1 else float(total) for total in x @ w + b]

    def outputs(self, points: Table) -> list[int]:
        """For each row, 1 if its total is above zero and otherwise 0."""
        return fires(*self._exactly(points)).astype(int).tolist()

    def score(self, points: Table, targets: Table) -> int:
        """How many rows get their target."""
        rows, fire = as_examples(points, targets)
        return int((fire == self.outputs(rows)).sum())

    def _exactly(self, points: Table) -> tuple[Array, Fraction, Array]:
        # No rounding, so a point on the line is silent however its decimals are stored.
        rows = as_points(points)
        if rows.shape[1] != len(self.weights):
            raise ValueError(f"{len(self.weights)} weights but {rows.shape[1]} inputs in each row")
        w, *x = ([exact(number) for number in row] for row in (self.weights, *rows))
        return np.array(w), exact(self.bias), np.array(x)

    def __str__(self) -> str:
        return f"w = ({', '.join(map(str, self.weights))}), b = {self.bias}"
