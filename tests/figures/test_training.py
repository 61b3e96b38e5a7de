import pytest

from straightcut.figures.training import blame_diagram
from straightcut.network import Layer, Network
from tests.figures.reading import parse


def test_the_diagram_carries_the_numbers_worked_by_hand():
    net = Network(Layer([[1, 1], [1, 1]], [0, -1]), Layer([[1, -2]], [0]))
    labels = parse(blame_diagram("", net, (1, 1), 0)).select("text")
    expected = {"h₁ = 2", "h₂ = 1", "y = 0.5", "error −0.5", "blame −0.5", "blame 1"}
    assert expected <= {label.text for label in labels}


@pytest.mark.parametrize("width", [1, 3])
def test_the_diagram_rounds_and_fits_other_widths(width):
    net = Network(Layer([[1, 1]] * width, [0] * width), Layer([[0.25 / width] * width], [0]))
    labels = [label.text for label in parse(blame_diagram("", net, (1, 1), 0)).select("text")]
    assert "y = 0.62" in labels
    assert labels.count("blame −0.16" if width == 1 else "blame −0.05") == width
