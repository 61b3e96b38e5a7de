"""Checks for the exercises on what one neuron can and cannot do."""

from itertools import product
from typing import Any

import numpy as np

from straightcut import decide
from straightcut.exercises.feedback import (
    NotYet,
    compare,
    read_list,
    read_neuron,
    read_numbers,
    with_feedback,
)
from straightcut.gates import CORNERS, NAND, XOR, corners
from straightcut.neuron import fires
from straightcut.perceptron import nudge

CUBE = corners(3)
VETO = [int((x1 or x2) and not x3) for x1, x2, x3 in CUBE]
AGREE = [int(x1 == x2 == x3) for x1, x2, x3 in CUBE]


@with_feedback
def check_nand(neuron: Any) -> str:
    """Does `[w1, w2, b]` compute NAND?

    Examples:
        >>> check_nand([0, 0, 1])
        Not yet. Wrong on 1 of 4:
        (1, 1) totals 1, but must be silent.
    """
    return compare(CORNERS, read_neuron(neuron, inputs=2).totals(CORNERS), NAND)


@with_feedback
def check_veto(neuron: Any) -> str:
    """Does `[w1, w2, w3, b]` fire when x1 or x2 is on, unless x3 is?

    Examples:
        >>> check_veto([1, 1, -1, 0])
        Not yet. Wrong on 1 of 8:
        (1, 1, 1) totals 1, but must be silent.
    """
    return compare(CUBE, read_neuron(neuron, inputs=3).totals(CUBE), VETO)


@with_feedback
def check_update(update: Any) -> str:
    """Does `update(neuron, x, target)` return the neuron after one update?

    Examples:
        >>> check_update(lambda neuron, x, target: neuron).passed
        False
    """
    if not callable(update):
        raise NotYet("Give the check the function itself, with no brackets after its name.")
    cases = list(product([(0, 0, 0), (2, 1, -2), (-1, 3, 1)], [*CORNERS, (3, -2)], (0, 1)))
    for start, x, target in cases:
        call = f"update({list(start)}, {x}, {target})"
        try:
            found = read_numbers(update(list(start), x, target), "Its result", ["w1", "w2", "b"])
        except NotYet as faults:
            raise NotYet("This call went wrong:", call, *faults.args) from None
        except Exception as error:
            raise NotYet("This call failed:", call, f"{type(error).__name__}: {error}") from None
        w, b, point = np.array(start[:2]), start[2], np.array(x)
        before = f"The total was {point @ w + b} and the target {target}."
        weights, bias = nudge(w, b, point, target - int(fires(w, b, point)))
        if found != (due := [*weights.tolist(), bias]):
            raise NotYet("This call went wrong:", call, before, f"It gave {found}, not {due}.")
    return f"All {len(cases)} trials match the rule."


@with_feedback
def check_clash(rows: Any) -> str:
    """Do these four corners prove that no neuron can tell when three inputs agree?

    Examples:
        >>> check_clash(CUBE[:4]).passed
        False
    """
    four = read_list(rows, "rows", ["corner"] * 4)
    picked = [tuple(read_numbers(row, "Each corner", ["x1", "x2", "x3"])) for row in four]
    for row in picked:
        if row not in CUBE:
            raise NotYet(f"{row} is not a corner. Each input is 0 or 1.")
    if len(set(picked)) != 4:
        raise NotYet(f"Pick 4 different corners, not {len(set(picked))}.")
    targets = [AGREE[CUBE.index(row)] for row in picked]
    if neuron := decide(picked, targets).neuron:
        totals = zip(picked, neuron.totals(picked), targets, strict=True)
        lines = [f"{x} totals {t}: {'fires' if fire else 'silent'}." for x, t, fire in totals]
        raise NotYet("One neuron gets all 4 right:", str(neuron), *lines)
    return "No neuron gets all 4 right, so none gets the whole cube right."


@with_feedback
def check_product(neuron: Any) -> str:
    """Does `[w1, w2, w3, b]` compute XOR, when its third input is x1 × x2?

    Examples:
        >>> check_product([1, 1, 0, 0])
        Not yet. Wrong on 1 of 4:
        (1, 1, 1) totals 2, but must be silent.
    """
    rows = [(x1, x2, x1 * x2) for x1, x2 in CORNERS]
    return compare(rows, read_neuron(neuron, inputs=3).totals(rows), XOR)
