import pytest

from straightcut.gates import CORNERS, GATES, corners, parity

MEANINGS = {
    "never": lambda a, b: False,
    "AND": lambda a, b: a and b,
    "x₁ but not x₂": lambda a, b: a and not b,
    "x₁": lambda a, b: a,
    "x₂ but not x₁": lambda a, b: b and not a,
    "x₂": lambda a, b: b,
    "XOR": lambda a, b: a != b,
    "OR": lambda a, b: a or b,
    "NOR": lambda a, b: not (a or b),
    "XNOR": lambda a, b: a == b,
    "not x₂": lambda a, b: not b,
    "x₁ or not x₂": lambda a, b: a or not b,
    "not x₁": lambda a, b: not a,
    "x₂ or not x₁": lambda a, b: b or not a,
    "NAND": lambda a, b: not (a and b),
    "always": lambda a, b: True,
}


@pytest.mark.parametrize("name", GATES)
def test_a_gate_does_what_its_name_says(name):
    assert GATES[name] == tuple(MEANINGS[name](*corner) for corner in CORNERS)


def test_every_labelling_has_a_name():
    assert sorted(GATES.values()) == corners(4)


def test_parity_of_three():
    assert parity(3) == (0, 1, 1, 0, 1, 0, 0, 1)
