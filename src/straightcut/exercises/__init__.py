"""Checks for the exercises. Each says what is wrong with an answer, without giving the solution.

A neuron is written as one list: its weights, and then its bias.
"""

from fractions import Fraction
from itertools import compress, product
from reprlib import repr as brief
from typing import Any

import numpy as np

from straightcut import decide
from straightcut.exercises.feedback import (
    NotYet,
    compare,
    instead,
    read_list,
    read_neuron,
    read_number,
    read_numbers,
    tally,
    with_feedback,
)
from straightcut.gates import CORNERS, NAND, XOR, corners, parity
from straightcut.neuron import exact, fires
from straightcut.perceptron import nudge

CUBE = corners(3)
VETO = [int((x1 or x2) and not x3) for x1, x2, x3 in CUBE]
AGREE = [int(x1 == x2 == x3) for x1, x2, x3 in CUBE]
FACTORS = ("abroad", "heavy", "firm")
INSPECT = [heavy if firm else abroad for abroad, heavy, firm in CUBE]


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
    """Does `update(neuron, x, target)` return the neuron after one step of the rule?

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


@with_feedback
def check_steps(h1: Any, h2: Any, output: Any) -> str:
    """Do two hidden neurons, feeding a third, compute XOR?

    Examples:
        >>> check_steps([1, 0, 0], [0, 1, 0], [1, 1, 0]).passed
        False
    """
    units = [read_neuron(h1, 2, "h1"), read_neuron(h2, 2, "h2")]
    last = read_neuron(output, 2, "output")
    hidden = list(zip(*(unit.outputs(CORNERS) for unit in units), strict=True))
    moves = [f"{x} → hidden {h}" for x, h in zip(CORNERS, hidden, strict=True)]
    if not decide(hidden, XOR).separable:
        why = "No line cuts (0, 1) and (1, 0) off from the others there. Change h1 or h2."
        raise NotYet("The corners land here:", *moves, why)
    try:
        return compare(moves, last.totals(hidden), XOR)
    except NotYet as faults:
        raise NotYet(*faults.args, "h1 and h2 will do. Change the output.") from None


@with_feedback
def check_parity(biases: Any, weights: Any) -> str:
    """Do three ReLUs of the count give exactly 1 for an odd count, and 0 for an even one?

    Examples:
        >>> check_parity([0, -1, 0], [1, -2, 0])
        Not yet. Wrong on 1 of 4:
        s = 3: h = (3, 2, 3) gives -1, not 1.
    """
    shifts = [exact(b) for b in read_numbers(biases, "biases", ["b1", "b2", "b3"])]
    scales = [exact(v) for v in read_numbers(weights, "weights", ["v1", "v2", "v3"])]
    faults = []
    for count, target in dict(zip(map(sum, CUBE), parity(3), strict=True)).items():
        hidden = [max(Fraction(0), count + shift) for shift in shifts]
        output = sum(v * h for v, h in zip(scales, hidden, strict=True))
        if round(output, 9) != target:  # a third cannot be typed exactly
            shown = ", ".join(f"{float(h):g}" for h in hidden)
            faults.append(f"s = {count}: h = ({shown}) gives {float(output):.10g}, not {target}.")
    return tally(faults, 4)


@with_feedback
def check_card(points: Any, cutoff: Any) -> str:
    """Does this scorecard, with at most one combined factor, inspect the right parcels?

    Examples:
        >>> check_card({"heavy": 1}, cutoff=0).passed
        False
    """
    if not isinstance(points, dict):
        raise NotYet('points must be like {"heavy": 1}.', instead(points))
    terms = [_factors(name) for name in points]
    if (combined := sum(len(term) > 1 for term in terms)) > 1:
        raise NotYet(f"One combined factor is enough. You have {combined}.")
    weights = tuple(read_number(value, f'"{name}"') for name, value in points.items())
    limit = read_number(cutoff, "cutoff")
    faults = []
    for row, inspect in zip(CUBE, INSPECT, strict=True):
        present = list(compress(FACTORS, row))
        total = sum(map(exact, compress(weights, [term <= {*present} for term in terms])))
        if (total > exact(limit)) != inspect:
            parcel = " + ".join(present) or "no factor"
            need = "be inspected" if inspect else "go through"
            faults.append(f"{parcel} totals {float(total):.15g}, but must {need}.")
    return tally(faults, len(CUBE), f"Only a total above {limit} is inspected.")


def _factors(name: Any) -> set[str]:
    factors = set(" ".join(str(name).lower().split()).split(" and "))
    if not factors <= {*FACTORS}:
        known = ", ".join(FACTORS)
        raise NotYet(f'{brief(name)} is not a factor. Use {known}, or join them with "and".')
    return factors
