"""The edge of a curved region, traced from samples on a grid ("marching squares")."""

from collections.abc import Iterator

import numpy as np

from straightcut._inputs import Array

Node = tuple[int, int]
Crossing = tuple[Node, Node]  # neighbours on the grid: one inside the region, then one outside


def outlines(values: Array, slack: float) -> Iterator[Array]:
    """Closed loops around the values above zero, in grid units, simplified to within `slack`.

    A region that reaches the border is closed just beyond it.
    """
    padded = np.pad(values, 1, constant_values=-1)
    following = dict(_segments(padded > 0))
    while following:
        loop = [next(iter(following))]
        while loop[-1] in following:
            loop.append(following.pop(loop[-1]))
        inner, outer = np.array(loop).swapaxes(0, 1)
        above, below = padded[tuple(inner.T)], padded[tuple(outer.T)]
        points = inner + (outer - inner) * (above / (above - below))[:, None] - 1
        yield np.array(_simplified(points, slack))


def _segments(inside: Array) -> Iterator[tuple[Crossing, Crossing]]:
    """Walk round each cell, and join each way into the region to the next way out."""
    count = inside[:-1, :-1].astype(int) + inside[1:, :-1] + inside[1:, 1:] + inside[:-1, 1:]
    for i, j in np.argwhere(count % 4).tolist():
        ring = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)] * 2
        for k in range(4):
            if inside[ring[k + 1]] and not inside[ring[k]]:
                out = next(m for m in range(k + 2, 8) if not inside[ring[m]])
                yield (ring[k + 1], ring[k]), (ring[out - 1], ring[out])


def _simplified(points: Array, slack: float) -> list[Array]:
    """Keep the point furthest from the chord, and do the same on each side (Douglas–Peucker)."""
    if len(points) == 2:
        return list(points)
    offsets = points - points[0]
    chord = offsets[-1]
    along = np.clip(offsets @ chord / (chord @ chord or 1), 0, 1)
    distances = np.linalg.norm(offsets - along[:, None] * chord, axis=1)
    far = 1 + int(distances[1:-1].argmax())
    if distances[far] <= slack:
        return [points[0], points[-1]]
    return _simplified(points[: far + 1], slack)[:-1] + _simplified(points[far:], slack)
