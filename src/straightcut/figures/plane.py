"""The plane that most figures draw on: axes, labelled points and a cut."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product
from math import dist

from straightcut._inputs import ArrayLike, as_targets
from straightcut.figures.drawing import Drawing, drawing
from straightcut.figures.markup import (
    Content,
    Markup,
    Point,
    box,
    circle,
    element,
    join,
    line,
    moved,
    path,
    text,
    typeset,
)
from straightcut.figures.regions import Shape, middle, split, square
from straightcut.gates import CORNERS, Gate
from straightcut.neuron import Neuron

CELLS = 12  # along each side, where the shading has to be sampled


@dataclass(frozen=True)
class Plane:
    """A square window on the plane, `span` wide around `centre`, drawn `size` units wide."""

    size: int = 166
    centre: Point = (0.5, 0.5)
    span: float = 2.0

    @classmethod
    def around(cls, points: Iterable[Sequence[float]], size: int = 166) -> "Plane":
        """A window that holds the origin and all these points, with room for their marks."""
        xs, ys = zip((0, 0), *points, strict=True)
        extent = max(max(xs) - min(xs), max(ys) - min(ys)) or 1
        return cls(size, ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), 1.6 * extent)

    @property
    def window(self) -> Shape:
        return square(self.centre, self.span)

    def at(self, point: Sequence[float]) -> Point:
        scale, (x, y) = self.size / self.span, self.centre
        return self.size / 2 + (point[0] - x) * scale, self.size / 2 - (point[1] - y) * scale

    def draw(self, alternative: str, *parts: Content) -> Drawing:
        tile = box((0, 0), self.size, self.size, "tile")
        return drawing(self.size, self.size, alternative, tile, parts)

    def axes(self, across: str = "x₁", up: str = "x₂") -> Markup:
        return _axes(self.size, *self.at((0, 0)), across, up)

    def shade(self, *shapes: Shape) -> Markup:
        """Where a neuron or a network fires. It is one path, so that no seams show."""
        outline = "".join(f"M{path(map(self.at, shape))}Z" for shape in shapes if shape)
        return element("path", "firing", d=outline)

    def cut(self, neuron: Neuron) -> Markup:
        """The neuron's line, shaded on the side where it fires."""
        *sides, edge = split(self.window, neuron)
        sides = [side for side in sides if side and dist(side[0], middle(side)) > self.span / 1e4]
        outputs = iter(neuron.outputs([point for side in sides for point in _just_inside(side)]))
        answers = [set(islice(outputs, len(side))) for side in sides]
        if all(len(answer) == 1 for answer in answers):
            firing = [side for side, answer in zip(sides, answers, strict=True) if 1 in answer]
            return element("g", "cut", self.shade(*firing), line(map(self.at, edge), "edge"))
        # The reader has changed `fires`, so that the answer no longer turns at a total of zero.
        (left, low), side = self.window[0], self.span / CELLS
        steps = [(index + 0.5) * side for index in range(CELLS)]
        centres = [(left + x, low + y) for x, y in product(steps, steps)]
        cells = zip(centres, neuron.outputs(centres), strict=True)
        return element("g", "cut", self.shade(*(square(at, side) for at, fires in cells if fires)))

    def marks(
        self, points: Iterable[Sequence[float]], targets: Gate, outputs: Sequence[int] = ()
    ) -> list[Markup]:
        """The points, with a ring around any whose output is wrong."""
        radius = min(self.size / 17, 15) if self.size > 170 else 9
        rows = list(zip(map(self.at, points), targets, outputs or targets, strict=True))
        ones = [at for at, target, _ in rows if target]
        # A 0 that meets a 1 is drawn larger and beneath it, so that both show.
        beneath, rest = [], []
        for at, target, output in rows:
            if not target and any(dist(at, one) < radius for one in ones):
                beneath.append(mark(at, 0, 1.4 * radius, wrong=output != target))
            else:
                rest.append(mark(at, target, radius, wrong=output != target))
        return beneath + rest

    def gate(self, gate: Gate, neuron: Neuron | None = None) -> Drawing:
        """A gate's four corners and, if there is one, a neuron's attempt at them."""
        if neuron is None:
            return self.draw(describe(gate), self.axes(), self.marks(CORNERS, gate))
        return self.attempt(gate, neuron, self.cut(neuron), neuron.outputs(CORNERS))

    def attempt(self, gate: Gate, neuron: Neuron, cut: Markup, outputs: Sequence[int]) -> Drawing:
        """The same, where the neuron's cut and outputs are already known."""
        answers = zip(CORNERS, gate, outputs, strict=True)
        wrong = " and ".join(str(corner) for corner, target, output in answers if target != output)
        words = f"{describe(gate)} The cut {typeset(neuron)} gets {wrong or 'no corner'} wrong."
        return self.draw(words, cut, self.axes(), self.marks(CORNERS, gate, outputs))


@lru_cache(100)  # a player draws the same axes and marks in frame after frame
def _axes(size: int, x: float, y: float, across: str, up: str) -> Markup:
    lines = [line([(0, y), (size, y)], "axis"), line([(x, 0), (x, size)], "axis")]
    return join(
        [lines, text((size - 4, y + 14), across, "faint end"), text((x - 5, 13), up, "faint end")]
    )


def _just_inside(shape: Shape) -> list[Point]:
    x0, y0 = middle(shape)
    return [(x + (x0 - x) / 50, y + (y0 - y) / 50) for x, y in shape]


@lru_cache(1000)
def mark(at: Point, target: int, radius: float = 9, wrong: bool = False) -> Markup:
    """A point, ringed if it is wrong."""
    ring = circle((0, 0), 1.3 * radius + 5, "ring") if wrong else ""
    return moved(at, ring, label(target, radius), classes="mark wrong" if wrong else "mark")


def label(target: int, radius: float) -> list[Markup]:
    """A filled disc for a 1, and an open square for a 0."""
    if target:
        return [circle((0, 0), radius, "disc"), text((0, 0), "1", "reversed strong")]
    side = 1.8 * radius
    return [box((-side / 2, -side / 2), side, side, "square"), text((0, 0), "0", "zero strong")]


def describe(gate: Gate) -> str:
    """A gate's picture, in words."""
    words = ", ".join(f"{corner} is {target}" for corner, target in zip(CORNERS, gate, strict=True))
    return f"A square where {words}."


def as_gate(targets: ArrayLike) -> Gate:
    """Targets as 0s and 1s, however they were spelt."""
    return tuple(map(int, as_targets(targets)))
