"""Solve `equations @ y = 0` where only one y, up to scale, does so. Every answer is certain."""

from fractions import Fraction
from math import fsum

import numpy as np

from straightcut._floats import as_floats
from straightcut._inputs import Array
from straightcut.proof.numbers import EPSILON

FEW = 12  # up to this many unknowns, elimination is quicker than anything in floats
STEP = 24  # bits gained by each round of long division
SPECK = float(np.finfo(float).smallest_normal)  # covers whatever underflows


@np.errstate(all="ignore")
def surely_positive(equations: Array) -> bool:
    """Whether floats can show that y is all positive, if each coefficient is correctly rounded."""
    if len(equations) + 1 != equations.shape[1]:
        return False  # floats cannot show that a spare equation holds exactly
    system = _adding_up_to_one(equations)
    if (inverse := _left_inverse(system)) is None:
        return False
    y = inverse[:, -1]
    y = y - inverse @ _residual(system, y)
    doubt = np.abs(_residual(system, y)) + 2 * EPSILON * np.abs(system) @ np.abs(y)
    return bool(y.min() > 3 * (np.abs(inverse) @ (doubt + SPECK * (1 + np.abs(y).sum()))).max())


def whole_solution(equations: Array) -> list[int]:
    """For whole coefficients, y in whole numbers (positive, if it can be), or an empty list."""
    found = (equations.shape[1] > FEW and _divide(equations)) or _eliminate(equations)
    return found if _solves(equations, found) else []


def _solves(equations: Array, y: list[int]) -> bool:
    return any(y) and not any(equations @ np.array(y, dtype=object))


def _adding_up_to_one(equations: Array) -> Array:
    """With a last equation, sum(y) = 1, that fixes the scale."""
    return np.vstack([equations, np.ones(equations.shape[1], equations.dtype)])


def _residual(system: Array, y: Array) -> Array:
    terms = np.column_stack([system * y, np.zeros(len(system))])
    terms[-1, -1] = -1
    if not np.abs(terms).sum() < np.inf:
        return np.full(len(system), np.nan)
    return np.array([fsum(row) for row in terms.tolist()])


def _left_inverse(matrix: Array) -> Array | None:
    """R such that |I − R·M| < 1/2 for the true matrix M, whose columns are then independent."""
    height, width = matrix.shape
    sizes = np.abs(matrix).max(axis=1)
    try:
        if height == width:
            inverse = np.linalg.inv(matrix / sizes[:, None]) / sizes
        else:
            q, r = np.linalg.qr(matrix / sizes[:, None])
            inverse = np.linalg.solve(r, q.T) / sizes
    except np.linalg.LinAlgError:
        return None
    blur = ((height + 2) * EPSILON * np.abs(matrix) + SPECK).sum(axis=1)
    miss = np.abs(np.eye(width) - inverse @ matrix).sum(axis=1) + np.abs(inverse) @ blur
    return inverse if miss.max() < 0.49 else None


def _eliminate(equations: Array) -> list[int]:
    """Bareiss's elimination, in which every division is exact."""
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
    y = [abs(divisor)]
    for first, *others in reversed(pivots):
        y.insert(0, -sum(a * b for a, b in zip(others, y, strict=True)) // first)
    return y


@np.errstate(all="ignore")
def _divide(equations: Array) -> list[int]:
    """Long division: floats guess each digit of y, and integers keep the remainder.

    This is far quicker for many unknowns. It gives up where floats are too coarse.
    """
    system = _adding_up_to_one(equations)
    floats = as_floats(system)
    if (inverse := _left_inverse(floats)) is None:
        return []
    if np.abs(floats).max() < 2**40:
        system = system.astype(np.int64)  # products may wrap round, but each remainder is small
    remainder, y = np.zeros(len(system), system.dtype), np.zeros(len(inverse), object)
    remainder[-1] = 1
    longest = np.log2(np.abs(floats).sum(axis=1)).sum()  # Hadamard's bound, in bits
    next_try = STEP
    for bits in range(STEP, 4 * int(longest) + 8 * STEP, STEP):
        digits = np.rint(inverse @ as_floats(remainder) * 2**STEP)
        if not np.abs(digits).max() < 2**62:
            break
        digits = digits.astype(np.int64)
        remainder, y = remainder * 2**STEP - system @ digits, y * 2**STEP + digits
        if bits >= next_try:
            if _solves(equations, found := _simplest(y.tolist(), bits)):
                return found
            next_try = bits * 3 // 2
    return []


def _simplest(numerators: list[int], bits: int) -> list[int]:
    """Numerators of the simplest fractions near numerators / 2**bits, or none if all are long."""
    unit, denominator, limit = 1 << bits, 1, 1 << (bits // 2 - 2)
    for numerator in numerators:
        near = Fraction(numerator * denominator % unit, unit).limit_denominator(limit)
        denominator *= near.denominator
        if denominator > limit:
            return []
    return [(numerator * denominator + unit // 2) >> bits for numerator in numerators]
