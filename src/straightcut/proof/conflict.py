"""Check that some rows conflict, and that none of them is spare.

Write each row as a column (x, 1), negated if it must stay silent. If positive multiples of the
columns add up to zero, then the firing rows' totals add up to the same as the silent rows', which
is impossible. If no other proportions do so, then no smaller set of these rows conflicts.
"""

from dataclasses import dataclass
from functools import cached_property
from math import gcd

import numpy as np

from straightcut._floats import as_floats, is_short_float
from straightcut._inputs import Array
from straightcut.proof.equations import FEW, surely_positive, whole_solution
from straightcut.proof.numbers import as_whole


@dataclass(frozen=True, eq=False)
class Conflict:
    """Rows that are claimed to contradict each other."""

    points: Array
    fire: Array

    def holds(self) -> bool:
        """Whether no neuron gets all these rows right, though one does if any row is dropped."""
        if len(self.fire) > FEW:
            printed = self.points.astype(str) if is_short_float(self.points) else self.points
            if surely_positive(self._equations(as_floats(printed))):
                return True
        return bool(self.multipliers)

    @cached_property
    def multipliers(self) -> tuple[int, ...]:
        """The only multiples that cancel, in lowest terms. Empty if the claim is false."""
        numerators, _ = as_whole(self.points)
        # Moving the origin changes no multiplier, and spares floats a large offset.
        found = whole_solution(self._equations(numerators - numerators[0]))
        if not found or min(found) <= 0:
            return ()
        common = gcd(*found)
        return tuple(multiplier // common for multiplier in found)

    def _equations(self, points: Array) -> Array:
        """One for the bias, and one for each input that varies and is no copy of another."""
        distinct = {tuple(column): i for i, column in enumerate(self.points.T.tolist())}
        inputs = [i for column, i in distinct.items() if column.count(column[0]) < len(column)]
        columns = np.ones((1 + len(inputs), len(points)), points.dtype)
        columns[1:] = points.T[inputs]
        return np.where(self.fire, columns, -columns)
