"""Labelled points on a plane, from a handful to hundreds, and those that a proof picks out."""

import numpy as np

from straightcut._inputs import Array
from straightcut.figures.markup import Markup, circle, element, line
from straightcut.figures.plane import Plane, mark
from straightcut.lab.points import Points

FEW = 12  # up to this many points are drawn large, and up to twice as many wrong ones are ringed


def dots(
    plane: Plane, places: Array, targets: Array, wrong: Array, marked: tuple[int, ...] = ()
) -> list[Markup]:
    """Many points share one path, which is quick to draw. Marked points are large, and circled."""
    is_roomy = plane.size > 200
    large = range(len(places)) if len(places) <= FEW else marked
    radius = 10 if is_roomy else 7
    marks = [circle(plane.at(places[row]), radius + 7, "knob marked") for row in marked]
    # Discs go on top of larger squares, so that a 1 and a 0 both show when they meet.
    for row in sorted(large, key=lambda row: targets[row]):
        size = radius if targets[row] else radius + 2
        marks.append(mark(plane.at(places[row]), targets[row], size, wrong[row] and not marked))
    if len(places) <= FEW:
        return marks
    spots = np.array(plane.at(list(places.T))).T.round().astype(int)
    r = 3 if is_roomy else 2
    thin = {"stroke-width": 1.2}
    square = f"m-{r}-{r}h{2 * r}v{2 * r}h-{2 * r}z"
    ringed = spots[wrong] if wrong.sum() <= 2 * FEW and is_roomy else spots[:0]
    return [
        element("path", "square", d=_stamps(spots[targets == 0], square), **thin),
        element("path", "disc", d=_stamps(spots[targets == 1], _disc(r + 0.4))),
        element("path", "ring", d=_stamps(ringed, _disc(7)), **thin, **{"stroke-dasharray": 0}),
        *marks,
    ]


def _disc(r: float) -> str:
    return f"m0-{r}a{r} {r} 0 1 0 .01 0z"


def _stamps(spots: Array, shape: str) -> str:
    return "".join(f"M{x} {y}{shape}" for x, y in spots.tolist())


def joins(plane: Plane, points: Points, marked: tuple[int, ...]) -> list[Markup]:
    """A line or a triangle through the marked 1s, and another through the marked 0s."""
    shapes = []
    for target, colour in (1, "one"), (0, "zero"):
        ends = [plane.at(points.x[row]) for row in marked if points.targets[row] == target]
        if len(ends) > 1:
            shapes.append(line([*ends, ends[0]], f"proof curve {colour}"))
    return shapes
