"""How many rules one cut can make, and how many mistakes it can take to learn one."""

from itertools import permutations, product
from math import comb

import numpy as np

from straightcut._inputs import Array, Table, as_examples, check_whole
from straightcut.gates import Gate, corners
from straightcut.perceptron import as_pushes
from straightcut.separability import decide
from straightcut.separability.widest import widest_cut

MAX_INPUTS = 4  # five inputs have over four billion gates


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

    Examples:
        >>> cover(points=4, inputs=2)
        14
    """
    if points < 1 or inputs < 0:
        raise ValueError(f"need 1 or more points and 0 or more inputs, not {points} and {inputs}")
    return 2 * sum(comb(points - 1, k) for k in range(min(inputs + 1, points)))


def r_and_gamma(points: Table, targets: Table) -> tuple[float, float]:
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
    if not decide(rows, fire).separable:
        raise ValueError("no cut separates these rows, so they have no margin")
    signed = as_pushes(rows, fire)
    with np.errstate(all="ignore"):
        reach = np.linalg.norm(signed, axis=1).max()
        cut = widest_cut(signed / reach, 1e-9)
    if not isinstance(cut, np.ndarray):
        raise ValueError("the margin is too thin to measure in floating point")
    return float(reach), float((signed @ cut).min() / np.linalg.norm(cut))
