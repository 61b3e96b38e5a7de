from fractions import Fraction

import numpy as np
import pytest

from straightcut import decide
from straightcut.gates import CORNERS, GATES, XOR

XOR_PROOF = """\
Not separable. No neuron gets these 4 rows
right together:

row 0 (0, 0) is silent:           b ≤ 0
row 1 (0, 1) fires:          w2 + b > 0
row 2 (1, 0) fires:          w1 + b > 0
row 3 (1, 1) is silent: w1 + w2 + b ≤ 0

Add row 1 and row 2:
  w1 + w2 + 2·b > 0
Add row 0 and row 3:
  w1 + w2 + 2·b ≤ 0

The same sum cannot be both above 0 and at
most 0. So no weights will do."""


def test_xor_reads_like_the_proof_by_hand():
    assert str(decide(CORNERS, XOR)) == XOR_PROOF


def test_gates_fit_a_phone():
    for gate in GATES.values():
        assert max(map(len, str(decide(CORNERS, gate)).splitlines())) <= 44


@pytest.mark.parametrize(
    ("points", "targets", "words"),
    [
        (CORNERS, GATES["AND"], "w = (1, 1), b = -1"),
        (
            [[0.1, 0.9], [0.2, 0.8], [0.3, 0.7]],
            [0, 1, 0],
            "2 × row 1:\n  0.4·w1 + 1.6·w2 + 2·b > 0",
        ),
        ([[Fraction(1, 3)], [-2], [1]], [1, 0, 0], "Add 2 × row 1 and 7 × row 2:"),
        ([[1, -2], [1, -2]], [0, 1], "the same point"),
        ([[0], [10**5000], [2 * 10**5000]], [0, 1, 0], "2e+5000·w1 + 2·b ≤ 0"),
        ([[10**5000 + 1], [10**5000 + 2]], [0, 1], "b = -1.000000000…e+5000"),
        ([[0] * 99, [1] * 99, [2] * 99], [0, 1, 0], "w1 + w2 + w3 + … + w99 + b > 0"),
    ],
)
def test_awkward_tables_stay_readable(points, targets, words):
    assert words in str(decide(points, targets))


def test_a_long_conflict_is_outlined():
    rng = np.random.default_rng(0)
    text = str(decide(rng.normal(size=(300, 30)), rng.integers(2, size=300)))
    assert "these 32 rows" in text
    assert len(text.splitlines()) < 20
