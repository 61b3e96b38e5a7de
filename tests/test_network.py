import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from straightcut.gates import CORNERS
from straightcut.network import Layer, Network, collapse, no_bend

FIRST, SECOND = Layer([[1, 1], [1, 1]], [0, -1]), Layer([[1, -2]], [0])


def random_case(seed):
    draw = np.random.default_rng(seed).normal
    first, second = Layer(draw(size=(3, 2)), draw(size=3)), Layer(draw(size=(1, 3)), draw(size=1))
    return first, second, draw(size=(5, 2))


def test_the_hand_made_network_is_xor():
    network = Network(FIRST, SECOND)
    assert network.hidden(CORNERS).tolist() == [[0, 0], [1, 0], [1, 0], [2, 1]]
    assert network.output(CORNERS).tolist() == [[0], [1], [1], [0]]


def test_without_its_bend_it_is_not():
    assert Network(FIRST, SECOND, no_bend).output(CORNERS).tolist() == [[2], [1], [1], [0]]


@given(st.integers(0, 10**6))
def test_two_straight_layers_are_one(seed):
    first, second, x = random_case(seed)
    assert collapse(first, second)(x) == pytest.approx(second(first(x)), abs=1e-12)


def test_a_relu_opens_the_essays_gap():
    first, second, x = random_case(0)
    gap = abs(Network(first, second).output(x) - collapse(first, second)(x)).max()
    assert round(gap, 3) == 0.069


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Layer([[1, 1]], [0, 0]), "one bias for each unit"),
        (lambda: Layer([[1, 1], [1]], [0, 0]), "ragged"),
        (lambda: Layer([[1, np.nan]], [0]), "NaN"),
        (lambda: Layer([[1, 1]], [np.nan]), "NaN"),
        (lambda: FIRST([[1, 2, 3]]), "takes 2 inputs"),
        (lambda: FIRST([[1, np.nan]]), "NaN"),
    ],
)
def test_bad_input_says_which(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake()
