import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from straightcut import Neuron, decide, train
from straightcut.gates import AND, CORNERS


@pytest.mark.parametrize("function", [train, decide, Neuron((1, 1), 0).score])
@pytest.mark.parametrize(
    ("points", "targets", "cause"),
    [
        (CORNERS, [0, 1, 1], "4 points but 3 targets"),
        ([], [], "points are empty"),
        ([[], []], [0, 1], "points are empty"),
        (CORNERS, [], "targets are empty"),
        ([[0, 1], [1]], [0, 1], "ragged"),
        ([0, 1], [0, 1], "rows of inputs"),
        ([[0, 1], [1, np.nan]], [0, 1], "row 1 holds NaN"),
        (np.array([[0, 1], [1, np.nan]]), [0, 1], "row 1 holds NaN"),
        ([[0, Decimal("NaN")]], [0], "row 0 holds NaN"),
        ([[0, -np.inf]], [0], "row 0 holds infinity"),
        ([[0, "1"]], [0], "must be numbers"),
        ([[0, None]], [0], "must be numbers"),
        ([[0, 1j]], [0], "must be numbers"),
        (np.ma.masked_equal(CORNERS, 1), AND, "masked"),
        (CORNERS, [0, 1, np.nan, 1], "NaN"),
        (CORNERS, [0, 1, 2, 1], "third class"),
        (CORNERS, [0, 1, -1, 1], "third class"),
        (CORNERS, [1, 2, 2, 1], "must be 0/1"),
        (CORNERS, ["no", "yes", "yes", "no"], "must be 0/1"),
        (CORNERS, [[0], [1], [1], [0]], "flat list"),
    ],
)
def test_bad_input_says_which(function, points, targets, cause):
    with pytest.raises(ValueError, match=cause):
        function(points, targets)


@pytest.mark.parametrize("targets", [[False, False, False, True], [-1, -1, -1, 1], np.float32(AND)])
def test_any_spelling_of_the_targets_gives_the_same_run(targets):
    assert train(CORNERS, targets) == train(CORNERS, AND)


@pytest.mark.parametrize("kind", [bool, np.uint8, np.float32, Fraction, Decimal])
def test_any_kind_of_number_gives_the_same_run(kind):
    assert train([[kind(x) for x in corner] for corner in CORNERS], AND) == train(CORNERS, AND)


def test_a_point_on_the_line_is_silent_even_in_decimals():
    assert Neuron((0.1, 0.2), -0.3).outputs([[1, 1]]) == [0]


def test_importing_the_package_loads_only_numpy_from_outside():
    script = (
        "import sys; before = set(sys.modules); import straightcut;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before}"
        " - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert set(loaded.split()) == {"numpy", "straightcut"}
