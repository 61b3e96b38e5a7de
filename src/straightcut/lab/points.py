"""The points that the lab learns from: three ready-made sets, or the reader's own."""

import re
from contextlib import suppress
from dataclasses import dataclass
from reprlib import repr as brief

import numpy as np

from straightcut._inputs import Array
from straightcut.gates import CORNERS, XOR

MOST_POINTS = 500
LARGEST = 1e12
SPAN = 4  # of the window, in the network's units


@dataclass(frozen=True, eq=False)
class Points:
    """Labelled points. The network sees them as `(rows - shift) / scale`, which fits the window."""

    rows: Array
    targets: Array
    shift: tuple[float, ...] = (0, 0)
    scale: tuple[float, ...] = (1, 1)
    centre: tuple[float, float] = (0, 0)
    span: float = SPAN

    @property
    def x(self) -> Array:
        return (self.rows - self.shift) / self.scale


def corners() -> Points:
    return Points(np.array(CORNERS, float), np.array(XOR), centre=(0.5, 0.5), span=2)


def clouds() -> Points:
    centres = np.tile(2 * np.array(CORNERS) - 1, (50, 1))
    scatter = np.random.RandomState(0).normal(0, 0.22, centres.shape)
    return Points((centres + scatter).round(2), np.tile(XOR, 50))


def ring() -> Points:
    random, inside = np.random.RandomState(0), np.tile([1, 0], 100)
    radius = np.where(inside, 0.75 * random.rand(200) ** 0.5, random.uniform(1.3, 1.8, 200))
    angle = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    return Points((radius * [np.cos(angle), np.sin(angle)]).T.round(2), inside)


READY_MADE = {"corners": corners, "clouds": clouds, "ring": ring}


def read_points(text: str) -> Points:
    """Lines of x, y, label, under a heading or not. A ValueError names the line at fault."""
    found = list(_points_by_line(text).values())
    table = np.array(found).reshape(-1, 3)
    rows, targets = table[:, :2], table[:, 2].astype(int)
    if (abs(rows) <= SPAN / 2).all() and (rows.round(2) == rows).all():  # as tapped points are
        return Points(rows, targets)
    low, high = rows.min(axis=0), rows.max(axis=0)
    scale = [
        float(f"{(extent if extent > 1e-100 else 1) / (0.8 * SPAN):.2g}") for extent in high - low
    ]
    shift = [round(m, 2 - int(np.log10(s))) for m, s in zip((low + high) / 2, scale, strict=True)]
    return Points(rows, targets, tuple(map(float, shift)), tuple(scale))


def tapped(text: str, at: tuple[float, float], label: int) -> str:
    """The text after a tap in the window, which takes away the point there or adds a new one."""
    points, lines = read_points(text), text.splitlines()
    distances = np.linalg.norm(points.x - at, axis=1)
    if (distances < SPAN / 35).any():
        del lines[list(_points_by_line(text))[distances.argmin()]]
    elif len(distances) == MOST_POINTS:
        raise ValueError(f"The lab takes at most {MOST_POINTS} points. Tap one to take it away.")
    else:
        place = np.multiply(at, points.scale) + points.shift
        x, y = (round(p, 2 - int(np.log10(s))) for p, s in zip(place, points.scale, strict=True))
        lines.append(f"{x + 0:.15g}, {y + 0:.15g}, {label}")
    return "\n".join(lines)


def _points_by_line(text: str) -> dict[int, tuple[float, float, int]]:
    lines = {index: _cells(line) for index, line in enumerate(text.splitlines()) if line.strip()}
    first = min(lines, default=0)
    if lines and not any(re.match(r"[-+.]*\d", cell) for cell in lines[first]):
        del lines[first]  # a heading
    if len(lines) > MOST_POINTS:
        raise ValueError(f"That is {len(lines):,} points, and the lab takes at most {MOST_POINTS}.")
    return {index: _point(cells, f"Line {index + 1}") for index, cells in lines.items()}


def _cells(line: str) -> list[str]:
    separator = r"[\t;]" if re.search(r"[\t;]", line.strip()) else r"\s*,\s*|\s+"
    return [cell.strip(' "') for cell in re.split(separator, line.replace("−", "-").strip())]


def _point(cells: list[str], where: str) -> tuple[float, float, int]:
    if len(cells) != 3:
        raise ValueError(f"{where} needs three values, x, y and a label, but has {len(cells)}.")
    return _number(cells[0], where), _number(cells[1], where), _label(cells[2], where)


def _label(cell: str, where: str) -> int:
    with suppress(ValueError):
        if (label := float({"true": "1", "false": "0"}.get(cell.lower(), cell))) in (1, 0, -1):
            return int(label == 1)
    raise ValueError(f"{where} has the label {brief(cell)}. A label is 1 or 0.")


def _number(cell: str, where: str) -> float:
    try:
        number = float(cell)
    except ValueError:
        raise ValueError(f"{where} has {brief(cell)}, which is not a number like 0.5.") from None
    if not abs(number) <= LARGEST:
        raise ValueError(f"{where} has {brief(cell)}. Keep each number between −1e12 and 1e12.")
    return number
