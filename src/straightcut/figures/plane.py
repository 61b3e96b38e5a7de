"""The plane that most figures draw on: axes, labelled points and a cut."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import atan2, degrees, hypot
from xml.etree.ElementTree import Element

from straightcut.figures.markup import Content, Point, drawing, element, line, short, text, typeset
from straightcut.gates import CORNERS, Gate
from straightcut.neuron import Neuron

FAR = 999  # beyond the edge of any drawing


@dataclass(frozen=True)
class Plane:
    """A square window on the plane, `span` wide around `centre`, drawn `size` units wide."""

    size: int = 170
    centre: Point = (0.5, 0.5)
    span: float = 2.0

    def at(self, point: Sequence[float]) -> Point:
        scale, (x, y) = self.size / self.span, self.centre
        return self.size / 2 + (point[0] - x) * scale, self.size / 2 - (point[1] - y) * scale

    def draw(self, alternative: str, *parts: Content) -> Element:
        return drawing(self.size, self.size, alternative, parts, classes="plane")

    def axes(self, across: str = "x₁", up: str = "x₂") -> list[Element]:
        x, y = self.at((0, 0))
        return [
            line([(0, y), (self.size, y)], "axis"),
            line([(x, 0), (x, self.size)], "axis"),
            text((self.size - 4, y + 14), across, "faint end"),
            text((x - 5, 13), up, "faint end"),
        ]

    def cut(self, neuron: Neuron, *attached: Content) -> Element:
        """The neuron's line, shaded on the side where it fires."""
        w1, w2 = neuron.weights
        length, total = hypot(w1, w2), neuron.totals([self.centre])[0]
        # With no weights there is no line: the whole plane fires, or none of it does.
        beyond = -self.span if total > 0 else self.span
        distance = max(-self.span, min(-total / length, self.span)) if length else beyond
        middle, turn = short(self.size / 2), short(-degrees(atan2(w2, w1)))
        shift = short(distance * self.size / self.span)
        return element(
            "g",
            "cut",
            element("rect", "firing", y=-FAR, width=FAR, height=2 * FAR),
            line([(0, -FAR), (0, FAR)], "edge"),
            attached,
            transform=f"translate({middle} {middle}) rotate({turn}) translate({shift})",
        )

    def marks(
        self,
        points: Sequence[Sequence[float]],
        targets: Sequence[int],
        neuron: Neuron | None = None,
    ) -> list[Element]:
        """The points, with a ring around any that the neuron gets wrong."""
        outputs = neuron.outputs(points) if neuron else targets
        radius = min(self.size / 17, 15) if self.size > 170 else 9
        return [
            mark(self.at(point), target, radius, wrong=output != target)
            for point, target, output in zip(points, targets, outputs, strict=True)
        ]

    def gate(self, gate: Gate, neuron: Neuron | None = None) -> Element:
        """A gate's four corners and, if there is one, a neuron's attempt at them."""
        cut: Content = self.cut(neuron) if neuron else []
        marks = self.marks(CORNERS, gate, neuron)
        return self.draw(describe(gate, neuron), cut, self.axes(), marks)


def mark(at: Point, target: int, radius: float = 9, wrong: bool = False) -> Element:
    """A filled disc for a 1, and an open square for a 0."""
    side = 1.8 * radius
    disc = element("circle", r=radius)
    square = element("rect", x=-side / 2, y=-side / 2, width=side, height=side)
    return element(
        "g",
        "mark " + ("one" if target else "zero") + " wrong" * wrong,
        element("circle", "ring", r=1.3 * radius + 5),
        disc if target else square,
        element("text", "", str(int(target))),
        transform=f"translate({short(at[0])} {short(at[1])})",
    )


def describe(gate: Gate, neuron: Neuron | None = None) -> str:
    """A gate's picture, in words."""
    words = ", ".join(f"{corner} is {target}" for corner, target in zip(CORNERS, gate, strict=True))
    if neuron is None:
        return f"A square where {words}."
    answers = zip(CORNERS, gate, neuron.outputs(CORNERS), strict=True)
    wrong = " and ".join(str(corner) for corner, target, output in answers if target != output)
    return f"A square where {words}. The cut {typeset(neuron)} gets {wrong or 'no corner'} wrong."
