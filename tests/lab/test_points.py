import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from straightcut.lab.points import MOST_POINTS, SPAN, read_points, tapped


@pytest.mark.parametrize(
    "text",
    [
        "0.5, -1, 1\n2, 0, 0",
        "x,y,label\r\n.5,-1,+1\r\n\r\n2,0,-1\r\n",
        "x1\tx2\tpassed exam\n0.5\t−1\tTRUE\n2\t0\tfalse",
        '"0.5";"-1";"1"\n2;0;0',
        "  5e-1  -1  1.0\n2 0 0.0",
        "5.000000000000000000e-01 -1.000000000000000000e+00 1.000000000000000000e+00\n2 0 0",
    ],
)
def test_the_usual_ways_to_write_points(text):
    points = read_points(text)
    assert (points.rows.tolist(), points.targets.tolist()) == ([[0.5, -1], [2, 0]], [1, 0])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1, 2, 0\n\n1, 2", "Line 3 needs three values"),
        ("1, 2, 3, 1", "but has 4"),
        ("1, 2, 2", "label '2'"),
        ("1, two, 1", "'two', which is not a number"),
        ("1,5;2;1", "'1,5', which is not a number"),
        ("1, , 1", "not a number"),
        ("1, nan, 1", "Keep each number"),
        ("1, 1e999, 1", "Keep each number"),
        ("x, y, label\na, b, c", "Line 2"),
        ("1, 2, 1\n" * (MOST_POINTS + 1), "501 points"),
    ],
)
def test_bad_points_say_which_line_and_why(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_points(text)


@given(st.lists(st.tuples(*[st.floats(-1e12, 1e12)] * 2), min_size=1, max_size=5))
def test_any_points_fit_the_window(rows):
    points = read_points("\n".join(f"{x!r}, {y!r}, 1" for x, y in rows))
    assert abs(points.x).max() <= SPAN / 2


def test_a_tap_adds_a_point_and_a_second_takes_it_away():
    text = tapped("x, y, label\n\n1, 1, 0", (-0.504, 0.001), 1)
    assert text == "x, y, label\n\n1, 1, 0\n-0.5, 0, 1"
    assert tapped(text, (1.03, 0.98), 1) == "x, y, label\n\n-0.5, 0, 1"


def test_a_tap_among_scaled_points_lands_where_it_was_aimed():
    text = tapped("20, 15000, 0\n70, 90000, 1", (0.8, -0.4), 1)
    assert read_points(text).x[-1] == pytest.approx(np.array([0.8, -0.4]), abs=0.01)


def test_a_tap_on_a_list_with_other_labels_keeps_them():
    assert read_points(tapped("1, 1, -1", (0, 0), 0)).targets.tolist() == [0, 0]
