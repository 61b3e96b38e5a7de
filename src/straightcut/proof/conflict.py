"""Check that some rows conflict, and that none of them is spare.

Write each row as a column (x, 1), negated if it must stay silent. If positive multiples of the
columns add up to zero, then the firing rows' totals add up to the same as the silent rows', which
is impossible. If no other multiples do so, then no smaller set of these rows conflicts.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd

import numpy as np

from straightcut.examples import Array
from straightcut.proof.numbers import EPSILON, as_floats, as_whole, float_error, is_short_float

FEW = 12  # up to this many rows, plain elimination is the quickest way
STEP = 24  # bits gained by each round of refinement


@dataclass(frozen=True, eq=False)
class Conflict:
    """Rows that are claimed to contradict each other."""

    points: Array
    fire: Array

    def holds(self) -> bool:
        """Whether no neuron gets all these rows right, though one does if any row is dropped."""
        return (len(self.fire) > FEW and self._holds_within_error()) or bool(self.multipliers)

    @cached_property
    @np.errstate(all="ignore")
    def multipliers(self) -> tuple[int, ...]:
        """The only multiples that cancel, in lowest terms. Empty if the claim is false."""
        numerators, _ = as_whole(self.points)
        # Moving the origin changes no multiplier, and spares floats a large offset.
        equations = self._equations(numerators - numerators[0])
        found = _refine(equations) if len(self.fire) > FEW else None
        if found is None:
            found = _eliminate(equations)
        if not found or min(found) <= 0 or (equations @ np.array(found, dtype=object)).any():
            return ()
        common = gcd(*found)
        return tuple(multiplier // common for multiplier in found)

    def _equations(self, points: Array) -> Array:
        """One equation for the bias, and one for each input that varies."""
        varies = (self.points != self.points[0]).any(axis=0)
        columns = np.vstack([np.ones(len(points), points.dtype), points.T[varies]])
        return np.where(self.fire, columns, -columns)

    @np.errstate(all="ignore")
    def _holds_within_error(self) -> bool:
        """Solve in floats, and show that the error is too small to change any sign."""
        floats = as_floats(self.points.astype(str) if is_short_float(self.points) else self.points)
        equations = self._equations(floats)
        if len(equations) != len(self.fire) - 1:
            return False  # floats cannot show that a spare equation holds exactly
        share, speck = float_error(floats)
        blur = _blur(equations, share, speck)
        inverse = _left_inverse(equations[:, :-1], blur[:, :-1])
        if inverse is None:
            return False
        guess = np.append(inverse @ -equations[:, -1], 1)
        residual = np.abs(equations @ guess) + blur @ np.abs(guess) + speck
        return bool(guess.min() > 3 * (np.abs(inverse) @ residual).max())


def _blur(matrix: Array, share: float = EPSILON, speck: float = 0) -> Array:
    """A bound on each entry's error, with room for the rounding in one matrix product."""
    blur: Array = (share + sum(matrix.shape) * EPSILON) * np.abs(matrix) + speck
    return blur


def _left_inverse(matrix: Array, blur: Array) -> Array | None:
    """R such that |I − R·M| < 1/2 for the true matrix M, whose columns are then independent."""
    height, width = matrix.shape
    if height < width:
        return None
    sizes = np.abs(matrix).max(axis=1)
    try:
        if height == width:
            inverse = np.linalg.inv(matrix / sizes[:, None]) / sizes
        else:
            q, r = np.linalg.qr(matrix / (sizes := np.where(sizes, sizes, 1))[:, None])
            inverse = np.linalg.solve(r, q.T) / sizes
    except np.linalg.LinAlgError:
        return None
    miss = np.abs(np.eye(width) - inverse @ matrix).sum(axis=1) + np.abs(inverse) @ blur.sum(axis=1)
    return inverse if miss.max() < 0.49 else None


def _eliminate(equations: Array) -> list[int]:
    """The one solution up to scale, if it uses the last row, by Bareiss's elimination."""
    rest, pivots, divisor = equations.tolist(), [], 1
    for _ in range(equations.shape[1] - 1):
        pivot = next((row for row in rest if row[0]), None)
        if pivot is None:
            return []
        rest = [
            [(pivot[0] * a - row[0] * b) // divisor for a, b in zip(row, pivot, strict=True)][1:]
            for row in rest
            if row is not pivot
        ]
        pivots.append(pivot)
        divisor = pivot[0]
    found = [abs(divisor)]
    for first, *others in reversed(pivots):
        found.insert(0, -sum(a * y for a, y in zip(others, found, strict=True)) // first)
    return found


def _refine(equations: Array) -> list[int] | None:
    """The same solution by long division: floats guess each digit, integers keep the remainder.

    This is far quicker for many rows. It gives None where floats are too coarse.
    """
    floats = as_floats(equations)
    inverse = _left_inverse(floats[:, :-1], _blur(floats)[:, :-1])
    if inverse is None:
        return None
    # Hadamard's bound on the size of a multiplier, in bits.
    longest = np.log2(np.abs(floats).sum(axis=1)).sum()
    whole = equations.astype(np.int64) if np.abs(floats).max() < 2**40 else equations
    remainder, quotient, bits, next_try = -whole[:, -1], np.zeros(len(inverse), object), 0, STEP
    while next_try < 8 * (longest + STEP):
        digits = np.rint(inverse @ as_floats(remainder) * 2**STEP)
        if not np.abs(digits).max() < 2**62:
            return None
        digits = digits.astype(np.int64)
        remainder = remainder * 2**STEP - whole[:, :-1] @ digits
        quotient, bits = quotient * 2**STEP + digits, bits + STEP
        if bits == next_try:
            found = _simplest(quotient.tolist(), bits)
            if found and not (equations @ np.array(found, dtype=object)).any():
                return found
            next_try *= 2
    return None


def _simplest(numerators: list[int], bits: int) -> list[int]:
    """Whole numbers in the simplest ratio near numerators / 2**bits : 1, or none if too long."""
    unit, denominator, limit = 1 << bits, 1, 1 << (bits // 2 - 2)
    for numerator in numerators:
        near = Fraction(numerator * denominator % unit, unit).limit_denominator(limit)
        denominator *= near.denominator
        if denominator > limit:
            return []
    return [(n * denominator + unit // 2) >> bits for n in numerators] + [denominator]
