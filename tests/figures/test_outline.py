import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from straightcut.figures.outline import outlines


def winding(loop, point):
    rays = (loop - point) @ [1, 1j]
    return round(np.angle(rays[1:] / rays[:-1]).sum() / (2 * np.pi))


@given(st.integers(0, 10**6))
def test_loops_enclose_exactly_the_values_above_zero(seed):
    values = np.random.default_rng(seed).normal(size=(5, 6))
    loops = list(outlines(values, slack=0))
    for point, value in np.ndenumerate(values):
        assert abs(sum(winding(loop, point) for loop in loops)) == (value > 0)


def test_a_disc_gets_one_short_loop_on_its_rim():
    [loop] = outlines(15 - np.hypot(*(np.indices((41, 41)) - 20.2)), slack=0.1)
    assert np.hypot(*(loop - 20.2).T) == pytest.approx(15, abs=0.02)
    assert np.hypot(*((loop[1:] + loop[:-1]) / 2 - 20.2).T) == pytest.approx(15, abs=0.12)
    assert len(loop) < 50


def test_an_empty_region_has_no_loops():
    assert not list(outlines(np.zeros((3, 3)), slack=0.1))
