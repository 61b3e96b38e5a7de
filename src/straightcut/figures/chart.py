"""Parts of larger drawings: a graph with labelled axes, and a plane as an inset."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from straightcut.figures.markup import (
    Content,
    Markup,
    Point,
    circle,
    element,
    line,
    text,
)
from straightcut.figures.plane import Plane


@dataclass(frozen=True)
class Axis:
    """Runs from its first tick to its last, evenly in `scale(value)`."""

    title: str
    ticks: Mapping[float, str]
    scale: Callable[[float], float] = float

    def share(self, value: float) -> float:
        first, *_, last = map(self.scale, self.ticks)
        return (self.scale(value) - first) / (last - first)


@dataclass(frozen=True)
class Chart:
    """A graph whose plotting area runs from `left` to `right`, and from `top` to `bottom`."""

    across: Axis
    up: Axis
    left: int = 52
    right: int = 320
    top: int = 30
    bottom: int = 180

    def at(self, point: Point) -> Point:
        return (
            self.left + self.across.share(point[0]) * (self.right - self.left),
            self.bottom - self.up.share(point[1]) * (self.bottom - self.top),
        )

    def axes(self) -> list[Markup]:
        parts = [
            text((2, self.top - 20), self.up.title, "faint start"),
            text(((self.left + self.right) / 2, self.bottom + 32), self.across.title, "faint"),
        ]
        for value, label in self.up.ticks.items():
            _, y = self.at((min(self.across.ticks), value))
            parts.append(line([(self.left, y), (self.right, y)], "axis"))
            parts.append(text((self.left - 8, y), label, "faint end"))
        for value, label in self.across.ticks.items():
            x, _ = self.at((value, min(self.up.ticks)))
            parts.append(line([(x, self.bottom), (x, self.bottom + 4)], "axis"))
            parts.append(text((x, self.bottom + 15), label, "faint"))
        return parts

    def curve(self, points: Iterable[Point], classes: str = "ink") -> Markup:
        return line(map(self.at, points), classes)

    def dots(self, points: Iterable[Point]) -> list[Markup]:
        return [circle(at, 4, "dot strong") for at in map(self.at, points)]


def inset(plane: Plane, at: Point, *parts: Content) -> Markup:
    """A plane inside a drawing, on a tile that clips it."""
    tile, size = plane.draw("", parts).content, plane.size
    return element("svg", "inset", tile, x=at[0], y=at[1], width=size, height=size)
