"""How many rules one cut can make, and how many mistakes it can take to learn one."""

from itertools import permutations, product
from numbers import Integral

import numpy as np

from straightcut._floats import as_floats
from straightcut._inputs import Array, ArrayLike, as_examples, check_whole
from straightcut.gates import Gate, corners
from straightcut.neuron import Neuron
from straightcut.separability import decide
from straightcut.separability.widest import widest_cut

MAX_INPUTS = 4  # five inputs have over four billion gates
MAX_BITS = 300_000  # in the answer of `cover`


def families(inputs: int) -> dict[Gate, int]:
    """Sort every gate into families, and give one member of each with the family's size.

    Gates are in one family if reordering inputs, flipping inputs and flipping the answer can turn
    one into the other. So either a neuron can express the whole family, or none of it.

    Examples:
        >>> families(2)
        {(0, 0, 0, 0): 2, (0, 0, 0, 1): 8, (0, 0, 1, 1): 4, (0, 1, 1, 0): 2}
    """
    check_whole("inputs", inputs, 1, MAX_INPUTS)
    shuffles = _symmetries(inputs)
    place_values = 2 ** np.arange(2**inputs)[::-1]  # a gate's answers, read as a binary number
    seen = np.zeros(2**2**inputs, dtype=bool)
    sizes = {}
    for number, gate in enumerate(product((0, 1), repeat=2**inputs)):
        if not seen[number]:
            relatives = np.array(gate)[shuffles]
            family = list(set((np.vstack([relatives, 1 - relatives]) @ place_values).tolist()))
            seen[family] = True
            sizes[gate] = len(family)
    return sizes


def _symmetries(inputs: int) -> Array:
    """For each way to reorder and flip the inputs, the row that each corner moves to."""
    rows, place_values = np.array(corners(inputs)), 2 ** np.arange(inputs)[::-1]
    moves = product(permutations(range(inputs)), rows)
    return np.array([(rows[:, order] ^ flips) @ place_values for order, flips in moves])


def cover(points: int, inputs: int) -> int:
    """Cover's formula: how many labellings of points in general position a neuron can make.

    Raises:
        ValueError: If the answer might be longer than 300,000 bits.

    Examples:
        >>> cover(points=4, inputs=2)
        14
    """
    whole = isinstance(points, Integral) and isinstance(inputs, Integral)
    if not whole or points < 1 or inputs < 0:
        raise ValueError(f"need 1 or more points and 0 or more inputs, not {points} and {inputs}")
    points, inputs = int(points), int(inputs)
    if min(points, inputs * points.bit_length()) > MAX_BITS:
        raise ValueError(f"too many labellings to count: the answer may pass {MAX_BITS:,} bits")
    if inputs >= points - 1:
        return 2**points
    total = ways = 1
    for k in range(1, inputs + 1):
        ways = ways * (points - k) // k  # to choose k things from points − 1
        total += ways
    return 2 * total


def r_and_gamma(points: ArrayLike, targets: ArrayLike) -> tuple[float, float]:
    """R and γ of the convergence theorem: `train` makes at most (R/γ)² updates.

    Each row gets an extra input of 1, for the bias. R is the length of the longest row. γ is the
    margin of a real cut, within 0.1% of the widest, so the bound errs on the safe side.

    Raises:
        ValueError: If no cut separates the rows, or the margin is too thin to measure in floats.

    Examples:
        >>> from straightcut.gates import AND, CORNERS
        >>> reach, margin = r_and_gamma(CORNERS, AND)
        >>> round((reach / margin) ** 2)
        51
    """
    rows, fire = as_examples(points, targets)
    cut, x = widest(rows, fire), as_floats(rows)
    totals = x @ cut.weights + cut.bias
    reach = np.sqrt((x * x).sum(axis=1).max() + 1)
    return float(reach), float(np.where(fire, totals, -totals).min())


def widest(points: ArrayLike, targets: ArrayLike) -> Neuron:
    """The cut whose margin `r_and_gamma` measures. Its weights and bias together have length 1."""
    rows, fire = as_examples(points, targets)
    if not decide(rows, fire).separable:
        raise ValueError("no cut separates these rows, so they have no margin")
    signed = np.column_stack([as_floats(rows), np.ones(len(rows))]) * np.where(fire, 1, -1)[:, None]
    with np.errstate(all="ignore"):
        reach = np.linalg.norm(signed, axis=1).max()
        cut = widest_cut(signed / reach, 1e-9) if reach < np.inf else None
    if not isinstance(cut, np.ndarray):
        raise ValueError("the margin is too thin to measure in floating point")
    *weights, bias = (cut / np.linalg.norm(cut)).tolist()
    return Neuron(tuple(weights), bias)
