"""Find the widest cut, or rows that rule out any cut, in floats or in long decimals.

Each row a asks for a·v ≥ 1, and the shortest such v is the widest cut. This is the dual method of
Goldfarb and Idnani. It takes the row that falls furthest short, and moves v to meet it while the
rows met so far stay tight. A row that cannot be met that way conflicts with the tight ones.

The arrays are small, so `dot` and `argmax` stand in for `@` and `max`, which cost more to call.
"""

from typing import Any

import numpy as np

from straightcut._inputs import Array

STEEP = 9973  # a total this far below zero heralds a conflict; odd numbers avoid ties
TIE = 1000  # choices this many times `tiny` apart are equal, so rounding never picks the answer


def widest_cut(rows: Array, tiny: Any) -> Array | list[int] | None:
    """The shortest v with rows @ v ≥ 1, or else a list of rows that conflict.

    No entry is above 1 in size, and anything below `tiny` is taken for a rounding error. None
    means that such errors sent the search round in circles.
    """
    cut = _Cut(rows, tiny)
    for _ in range(100 * min(rows.shape)):
        totals = rows.dot(cut.v)
        lowest = totals[totals.argmin()]
        if 1000 * lowest > 999:
            return cut.v
        # Near a conflict, always taking the worst row would make shares too small to see.
        bar = lowest / 97 if lowest < -STEEP else lowest + TIE * tiny * (1 - lowest)
        if conflict := cut.meet(int((totals <= bar).argmax())):
            return conflict
    return None


class _Cut:
    """The shortest v that meets the tight rows. Each has a slot; a free slot is all zeros."""

    def __init__(self, rows: Array, tiny: Any) -> None:
        slots, width = min(rows.shape), rows.shape[1]
        self.rows, self.tiny = rows, tiny
        self.v = np.zeros(width, rows.dtype)
        self.free = list(range(slots))
        self.index = np.zeros(slots, int)  # which row is in each slot
        self.tight = np.zeros((slots, width), rows.dtype)
        self.pull = np.zeros(slots, rows.dtype)  # v is the sum of pull × row, and no pull is < 0
        # Unit axes at right angles that span the tight rows, and each axis as a mix of those rows.
        self.frame = np.zeros((slots, width + slots), rows.dtype)
        self.axes, self.mixes = self.frame[:, :width], self.frame[:, width:]

    def meet(self, index: int) -> list[int]:
        """Make this row tight, letting go of any that stop pulling. Return a conflict, if any."""
        row, pull = self.rows[index], 0
        while True:
            shares, rest = self._split(row)
            room, speck = rest.dot(rest), self.tiny * abs(shares[abs(shares).argmax()])
            movable = self.free and room > speck**2
            step = (1 - row.dot(self.v)) / room if movable else np.inf
            step, slot = self._first_to_slacken(shares, speck, step)
            if not step < np.inf:
                return [index, *self.index[shares < -speck].tolist()]
            if movable:
                self.v += step * rest
            self.pull -= step * shares
            pull += step
            if slot is None:
                self._hold(index, pull, shares, rest)
                return []
            self._release(slot)

    def _split(self, row: Array) -> tuple[Array, Array]:
        """The row as shares of the tight rows, plus a rest at right angles to them all."""
        shares = self.axes @ row @ self.mixes
        # Once more on what is left over, or rounding errors build up and pass for real shares.
        rest = row - shares.dot(self.tight)
        along = self.axes @ rest
        return shares + along @ self.mixes, rest - along @ self.axes

    def _first_to_slacken(self, shares: Array, speck: Any, step: Any) -> tuple[Any, int | None]:
        """How much of this step fits before some slot's pull runs out, and that slot."""
        slots = (shares > speck).nonzero()[0]
        if len(slots):
            limits = self.pull[slots] / shares[slots]
            limit = limits[limits.argmin()]
            tied = limit + TIE * self.tiny * (1 + abs(limit))
            if tied < step:
                return limit, slots[(limits <= tied).argmax()]
        return step, None

    def _hold(self, index: int, pull: Any, shares: Array, rest: Array) -> None:
        slot, length = self.free.pop(), np.sqrt(rest.dot(rest))
        shares[slot] = -1
        self.axes[slot], self.mixes[slot] = rest / length, shares / -length
        self.index[slot], self.tight[slot], self.pull[slot] = index, self.rows[index], pull

    def _release(self, slot: int) -> None:
        """Reflect the axes so that only this slot's axis uses its row, then drop both."""
        mirror = self.mixes[:, slot].copy()
        length = np.sqrt(mirror.dot(mirror))
        mirror[slot] += length if mirror[slot] > 0 else -length
        self.frame -= mirror[:, None].dot(mirror[None].dot(self.frame) * (2 / mirror.dot(mirror)))
        self.frame[slot] = self.mixes[:, slot] = self.tight[slot] = self.pull[slot] = 0
        self.free.append(slot)
