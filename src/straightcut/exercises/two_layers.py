"""Checks for the exercises on networks with a hidden layer."""

from fractions import Fraction
from typing import Any

import numpy as np

from straightcut import decide
from straightcut.exercises.feedback import (
    NotYet,
    compare,
    read_neuron,
    read_number,
    read_numbers,
    tally,
    with_feedback,
)
from straightcut.gates import CORNERS, XOR, corners, parity
from straightcut.gradient import backward
from straightcut.network import Layer, Network
from straightcut.neuron import exact

CUBE = corners(3)
CLOSE = 0.011  # enough for numbers that were rounded to two places along the way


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
def check_blame(error: Any, pushes: Any, blames: Any) -> str:
    """Is this the backward pass of the essay's network, at the corner (1, 0)?

    Examples:
        >>> check_blame(-0.38, [0, 0], [0, 0])
        Not yet. The error is target - output. Yours
        has the opposite sign.
    """
    network = Network(Layer([[1, 1], [1, 1]], [0, -1]), Layer([[1, -2]], [-0.5]))
    _, due_blames, due_pushes, due_error = backward(network, np.array([[1], [0]]), np.array(1))
    found = float(read_number(error, "error"))
    if abs(found + due_error.item()) < CLOSE:
        raise NotYet("The error is target - output. Yours has the opposite sign.")
    if abs(found - due_error.item()) > CLOSE:
        raise NotYet("The error is the target, 1, minus the output.")
    for name, answer, parts, due, rule in [
        ("pushes", pushes, ["v1", "v2"], due_pushes, "the error times the h that it carries"),
        ("blames", blames, ["h1", "h2"], due_blames, "error times v times the ReLU's slope"),
    ]:
        numbers = read_numbers(answer, name, parts)
        for part, number, wanted in zip(parts, numbers, due.flat, strict=True):
            if abs(number - wanted) > CLOSE:
                raise NotYet(f"Look at {part} in {name}.", f"It should be {rule}.")
    return "The unit that gave 0 gets no blame, so it learns nothing from this corner."
