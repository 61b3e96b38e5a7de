"""Where a straight line cuts a convex shape."""

from collections.abc import Sequence

from straightcut.figures.markup import Point
from straightcut.neuron import Neuron

Shape = Sequence[Point]


def split(shape: Shape, neuron: Neuron) -> tuple[list[Point], list[Point], list[Point]]:
    """The parts where the neuron's total is above zero and is not, and the edge between them."""
    (w1, w2), b = map(float, neuron.weights), float(neuron.bias)
    totals = [w1 * x + w2 * y + b for x, y in shape]
    above: list[Point] = []
    below: list[Point] = []
    edge: list[Point] = []
    for index, (x, y) in enumerate(shape):
        (last_x, last_y), before, now = shape[index - 1], totals[index - 1], totals[index]
        if (before > 0) != (now > 0):
            share = before / (before - now)
            for part in (above, below, edge):
                part.append((last_x + share * (x - last_x), last_y + share * (y - last_y)))
        (above if now > 0 else below).append((x, y))
    return above, below, edge


def middle(shape: Shape) -> Point:
    xs, ys = zip(*shape, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def square(centre: Point, side: float) -> list[Point]:
    (x, y), half = centre, side / 2
    return [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]
