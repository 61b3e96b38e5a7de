"""Bound a search by its work and not by the clock, so that every machine finds the same."""

from dataclasses import dataclass

from straightcut._inputs import Array


@dataclass
class Effort:
    left: int = 30_000  # a small verdict counts as 50

    def spend(self, inputs: Array) -> bool:
        """Pay for a verdict on these inputs. False if there was nothing left to pay with."""
        able = self.left > 0
        self.left -= 50 + inputs.size // 500 + inputs.shape[1] ** 2 // 4
        return able
