"""Truth tables. A gate is its four answers, in the order of `CORNERS`."""

from itertools import product

from straightcut._inputs import check_whole

Gate = tuple[int, ...]

MAX_INPUTS = 20  # a million corners


def corners(inputs: int) -> list[tuple[int, ...]]:
    """Every row of 0s and 1s of this length, at most 20, in counting order.

    Examples:
        >>> corners(2)
        [(0, 0), (0, 1), (1, 0), (1, 1)]
    """
    check_whole("inputs", inputs, 0, MAX_INPUTS)
    return list(product((0, 1), repeat=inputs))


def parity(inputs: int) -> Gate:
    """The gate that answers 1 when an odd number of its inputs, at most 20, are 1.

    Examples:
        >>> parity(2) == XOR
        True
    """
    return tuple(sum(corner) % 2 for corner in corners(inputs))


CORNERS = corners(2)
"""The four inputs of a two-input gate."""

AND = (0, 0, 0, 1)
OR = (0, 1, 1, 1)
XOR = (0, 1, 1, 0)
NAND = (1, 1, 1, 0)
NOR = (1, 0, 0, 0)
XNOR = (1, 0, 0, 1)

GATES: dict[str, Gate] = {
    "never": (0, 0, 0, 0),
    "AND": AND,
    "x₁ but not x₂": (0, 0, 1, 0),
    "x₁": (0, 0, 1, 1),
    "x₂ but not x₁": (0, 1, 0, 0),
    "x₂": (0, 1, 0, 1),
    "XOR": XOR,
    "OR": OR,
    "NOR": NOR,
    "XNOR": XNOR,
    "not x₂": (1, 0, 1, 0),
    "x₁ or not x₂": (1, 0, 1, 1),
    "not x₁": (1, 1, 0, 0),
    "x₂ or not x₁": (1, 1, 0, 1),
    "NAND": NAND,
    "always": (1, 1, 1, 1),
}
"""All sixteen two-input gates, by name."""
