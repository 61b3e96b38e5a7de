"""Read a learner's answer, and say kindly what is wrong with it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import wraps
from inspect import signature
from itertools import compress
from reprlib import repr as brief
from textwrap import fill
from typing import Any, ParamSpec

import numpy as np

from straightcut import Neuron
from straightcut.prose import WIDTH

Answer = ParamSpec("Answer")
LARGEST = 10**12


@dataclass(frozen=True, repr=False)
class Feedback:
    """What a check found. Print it to read it; it is true only if the answer is right."""

    passed: bool
    text: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return "\n".join(fill(line, WIDTH) for line in self.text.splitlines())


class NotYet(Exception):
    """What is wrong with an answer, a line for each argument."""


def with_feedback(judge: Callable[Answer, str]) -> Callable[Answer, Feedback]:
    @wraps(judge)
    def check(*args: Answer.args, **kwargs: Answer.kwargs) -> Feedback:
        try:
            signature(judge).bind(*args, **kwargs)
        except TypeError:
            call = f"{judge.__name__}({', '.join(signature(judge).parameters)})"
            return Feedback(False, f"Not yet. Call the check like this:\n{call}")
        try:
            return Feedback(True, f"Right. {judge(*args, **kwargs)}")
        except NotYet as faults:
            return Feedback(False, "Not yet. " + "\n".join(faults.args))

    return check


def compare(rows: Sequence[Any], totals: Sequence[float], targets: Sequence[int]) -> str:
    faults = [
        f"{row} totals {total}, but must {'fire' if target else 'be silent'}."
        for row, total, target in zip(rows, totals, targets, strict=True)
        if (total > 0) != target
    ]
    if 0 in compress(totals, targets):
        return tally(faults, len(rows), "A total of exactly 0 is silent.")
    return tally(faults, len(rows))


def tally(faults: list[str], cases: int, *hints: str) -> str:
    if faults:
        raise NotYet(f"Wrong on {len(faults)} of {cases}:", *faults, *hints)
    return f"All {cases} cases come out as they should."


def read_neuron(answer: Any, inputs: int, name: str = "neuron") -> Neuron:
    *weights, bias = read_numbers(answer, name, [*(f"w{i + 1}" for i in range(inputs)), "b"])
    return Neuron(tuple(weights), bias)


def read_numbers(answer: Any, name: str, parts: list[str]) -> list[Any]:
    values = read_list(answer, name, parts)
    return [
        read_number(value, f"{name}: {part}") for value, part in zip(values, parts, strict=True)
    ]


def read_list(answer: Any, name: str, parts: list[str]) -> Sequence[Any]:
    values = answer.tolist() if isinstance(answer, np.ndarray) else answer
    if not isinstance(values, list | tuple) or len(values) != len(parts):
        raise NotYet(
            f"{name} must be a list of {len(parts)}:", f"[{', '.join(parts)}]", instead(values)
        )
    return values


def read_number(value: Any, name: str) -> Any:
    number: Any = value.item() if isinstance(value, np.generic) else value
    if not isinstance(number, int | float | Fraction) or number != number:
        raise NotYet(f"{name} must be a number.", instead(number))
    if not -LARGEST <= number <= LARGEST:
        raise NotYet(f"{name} is too large. Small numbers will do.")
    return number


def instead(value: Any) -> str:
    return "Put your answer in place of the dots." if value is ... else f"It is {brief(value)}."
