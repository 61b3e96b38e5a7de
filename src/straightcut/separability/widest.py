"""Find the widest cut, or rows that rule out any cut, in floats or in long decimals.

Each row a asks for a·v ≥ 1, and the shortest such v is the widest cut. This is the dual method of
Goldfarb and Idnani. It takes the row that falls furthest short, and moves v to meet it while the
rows met so far stay tight. A row that cannot be met that way conflicts with the tight ones.
"""

from typing import Any

import numpy as np

from straightcut.examples import Array


class TooCoarse(ArithmeticError):
    """Rounding errors spoiled the answer, so it needs more digits."""


def widest_cut(rows: Array, tiny: Any) -> Array | list[int]:
    """The shortest v with rows @ v ≥ 1, or else a list of rows that conflict.

    Differences below `tiny` count as ties, so that rounding does not choose the answer.
    """
    cut = _Cut(rows, tiny)
    for _ in range(100 * len(cut.tight)):
        totals = rows @ cut.v
        lowest = totals[totals.argmin()]
        if 1000 * lowest > 999:
            return cut.v
        if conflict := cut.meet(int((totals <= lowest + tiny * (1 - lowest)).argmax())):
            return conflict
    raise TooCoarse


class _Cut:
    """The shortest v that meets the tight rows. Each has a slot; a free slot is all zeros."""

    def __init__(self, rows: Array, tiny: Any) -> None:
        slots, width = min(rows.shape), rows.shape[1]
        self.rows, self.tiny = rows, tiny
        self.v = np.zeros(width, rows.dtype)
        self.free = list(range(slots))
        self.index = np.zeros(slots, int)
        self.tight = np.zeros((slots, width), rows.dtype)
        self.inverse = np.zeros((slots, width), rows.dtype)  # the pseudo-inverse of `tight`
        self.pull = np.zeros(slots, rows.dtype)  # v is pull @ tight, and no pull is negative

    def meet(self, index: int) -> list[int]:
        """Make this row tight, letting go of any that stop pulling. Return a conflict, if any."""
        row, pull = self.rows[index], 0
        while True:
            shares, rest = self._split(row)
            room = rest @ rest if self.free else 0
            sizes = np.abs(shares)
            speck = self.tiny * sizes[sizes.argmax()]
            stuck = room <= self.tiny**2 * (row @ row)
            yielding = (shares > speck).nonzero()[0]
            step, slot = None if stuck else (1 - row @ self.v) / room, None
            if len(yielding):
                limits = self.pull[yielding] / shares[yielding]
                least = limits[limits.argmin()]
                if step is None or least < step * (1 - self.tiny):
                    step, slot = (
                        least,
                        yielding[(limits <= least + self.tiny * abs(least)).argmax()],
                    )
            if step is None:
                return [index, *self.index[shares < -speck].tolist()]
            if not stuck:
                self.v += step * rest
            self.pull -= step * shares
            pull += step
            if slot is None:
                self._hold(index, pull, shares, rest / room)
                return []
            self._release(slot)

    def _split(self, row: Array) -> tuple[Array, Array]:
        """The row as shares of the tight rows, plus a rest at right angles to them all."""
        shares = self.inverse @ row
        shares += self.inverse @ (row - shares @ self.tight)  # mend the rounding errors
        return shares, row - shares @ self.tight

    def _hold(self, index: int, pull: Any, shares: Array, dual: Array) -> None:
        slot = self.free.pop()
        self.inverse -= shares[:, None] * dual
        self.inverse[slot], self.tight[slot] = dual, self.rows[index]
        self.index[slot], self.pull[slot] = index, pull

    def _release(self, slot: int) -> None:
        dual = self.inverse[slot]
        overlaps = self.inverse @ dual
        self.inverse -= overlaps[:, None] * (dual / overlaps[slot])
        self.inverse[slot] = self.tight[slot] = self.pull[slot] = 0
        self.free.append(slot)
