import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from straightcut import Neuron, decide, train
from straightcut.counting import cover, families, r_and_gamma
from straightcut.gates import AND, CORNERS, XOR, corners, parity
from straightcut.grid import search_grid
from straightcut.network import Layer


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
        (CORNERS, [0, 1, pd.NA, 1], "row 2 holds <NA>"),
        (CORNERS, [0, 1, None, 1], "row 2 holds None"),
        (CORNERS, pd.array([False, True, None, True]), "row 2 holds <NA>"),
        (CORNERS, pd.Series([0, 1, None, 1], dtype="Int64"), "NaN"),
        (CORNERS, pd.Series(["a", "b", None, "a"], dtype="string"), "must be 0/1"),
        ([[0, pd.NA]], [0], "row 0 holds <NA>"),
        (pd.DataFrame({"a": pd.array([1, None]), "b": [0.5, 1]}), [0, 1], "row 1 holds NaN"),
        (pd.DataFrame({"a": pd.array([True, None]), "b": [0, 1]}), [0, 1], "row 1 holds <NA>"),
        (pd.DataFrame({"a": ["x", "y"], "b": [0, 1]}), [0, 1], "must be numbers"),
        (pd.DataFrame({"a": pd.to_datetime([1, 2]), "b": [0, 1]}), [0, 1], "must be numbers"),
        (pd.DataFrame({"a": pd.to_timedelta([1, 2]), "b": [0, 1]}), [0, 1], "must be numbers"),
        ([[0, Decimal("1e999999999")]], [0], "exponents within"),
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


def as_frame(*columns):
    return pd.DataFrame(dict(enumerate(columns)))


def as_list(*columns):
    return list(zip(*columns, strict=True))


@pytest.mark.parametrize("table", [as_frame, as_list])
def test_a_short_float_beside_a_long_one_keeps_its_decimal(table):
    points = table(np.float32([0.1, 0.2, 0.3]), np.float64([0.3, 0.2, 0.1]))
    assert decide(points, [1, 0, 1]).conflict == (0, 1, 2)
    assert Neuron((1, 1), -0.4).totals(points) == [0, 0, 0]
    assert train(points, [1, 0, 1]) == train([[0.1, 0.3], [0.2, 0.2], [0.3, 0.1]], [1, 0, 1])


@pytest.mark.parametrize("table", [as_frame, as_list])
@pytest.mark.parametrize("beside", [np.float64([0.5, 0.5]), np.uint64([1, 1]), np.bool_([1, 1])])
def test_huge_integers_stay_apart_beside_another_kind(table, beside):
    points = table(np.int64([17 * 10**17, 17 * 10**17 + 1]), beside)
    assert decide(points, [0, 1]).neuron.outputs(points) == [0, 1]
    assert Neuron((1, 0), -17 * 10**17).totals(points) == [0, 1]


@pytest.mark.parametrize("missing", [pd.NA, None, np.nan, "1"])
@pytest.mark.parametrize(
    "call",
    [
        corners,
        parity,
        families,
        lambda value: cover(value, 2),
        lambda value: cover(4, value),
        lambda value: r_and_gamma(CORNERS, [0, 0, 0, value]),
        lambda value: search_grid([0, 0, 0, value]),
        lambda value: search_grid(AND, limit=value),
        lambda value: search_grid(AND, step=value),
        lambda value: train(CORNERS, AND, passes=value),
        lambda value: Neuron((1, value), 0).outputs(CORNERS),
        lambda value: Neuron((1, 1), value).totals(CORNERS),
        lambda value: Layer([[1, 1]], [value]),
    ],
)
def test_a_missing_value_is_a_value_error_everywhere(call, missing):
    with pytest.raises(ValueError, match=r"must|need|NaN"):
        call(missing)


@pytest.mark.parametrize(
    "call",
    [
        lambda: corners(40),
        lambda: parity(30),
        lambda: cover(10**12, 10**11),
        lambda: train(CORNERS, XOR, 10**7).updates,
        lambda: train(np.tile(CORNERS, 1000), XOR, 10**4).updates,
        lambda: search_grid(XOR, limit=10**400),
    ],
)
def test_what_would_fill_the_memory_is_refused(call):
    with pytest.raises(ValueError, match=r"too many|0 to 20|at most"):
        call()


@given(st.integers(0, 10**6), st.sampled_from([1, 10, 3, 10**200, Fraction(1, 10**400)]))
def test_outputs_are_the_signs_of_the_exact_totals(seed, unit):
    whole = np.random.default_rng(seed).integers(-3, 4, (21, 3))
    *weights, bias = whole[0].tolist()
    expected = (whole[:, :2] @ weights + bias > 0).tolist()
    points = whole[:, :2].astype(object) / Fraction(unit)
    assert Neuron(tuple(w * unit for w in weights), bias).outputs(points) == expected
    tenths = Neuron((weights[0] / 10, weights[1] / 10), bias / 100)
    for kind in np.float32, np.float64:
        assert tenths.outputs((whole[:, :2] / 10).astype(kind)) == expected


def test_importing_the_package_loads_only_numpy_from_outside():
    script = (
        "import sys; before = set(sys.modules); import straightcut;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before}"
        " - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert set(loaded.split()) == {"numpy", "straightcut"}
