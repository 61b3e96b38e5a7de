"""The answer to "can one cut do it?", with its proof."""

from dataclasses import dataclass, field

from straightcut.neuron import Neuron
from straightcut.proof.conflict import Conflict
from straightcut.proof.words import contradiction, solution


@dataclass(frozen=True)
class Verdict:
    """Whether one neuron can get every row right. Print it to read the proof.

    Attributes:
        neuron: Whole-number weights and bias that get every row right, or None if none exist.
        conflict: The indices, ascending, of rows that no neuron gets right together. Drop any
            one and some neuron gets the rest right. Empty if the table is separable.

    Examples:
        >>> from straightcut import decide
        >>> verdict = decide([[0], [5], [1], [3]], [0, 0, 1, 0])
        >>> verdict.separable
        False
        >>> verdict.conflict, verdict.multipliers
        ((0, 1, 2), (4, 1, 5))
    """

    neuron: Neuron | None
    conflict: tuple[int, ...] = ()
    _proof: Conflict | None = field(default=None, repr=False, compare=False)

    @property
    def separable(self) -> bool:
        """Whether some neuron gets every row right."""
        return self.neuron is not None

    @property
    def multipliers(self) -> tuple[int, ...]:
        """How many times to count each conflicting row's inequality to reach a contradiction.

        They are positive and in lowest terms. For a wide table of floats they run to thousands
        of digits, so they are worked out on first use.
        """
        return self._proof.multipliers if self._proof else ()

    def __str__(self) -> str:
        if self.neuron:
            return solution(self.neuron)
        assert self._proof
        return contradiction(self.conflict, self._proof)
