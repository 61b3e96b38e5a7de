"""Read a figure back from its markup, as a browser would."""

import json

import numpy as np
from bs4 import BeautifulSoup


def parse(markup):
    return BeautifulSoup(str(markup), "html.parser")


def frames(figure):
    """Each track of a player, as a list of pictures with their words."""
    data = json.loads(parse(figure).script.string)
    return {
        name: [parse("<".join(data["tags"][tag] for tag in [*a, *b[1:]])) for a, b in track]
        for name, track in data["tracks"]
    }


def points(words):
    return np.array([pair.split(",") for pair in words.split()], dtype=float)


def shaded(picture, places):
    """For each place in the drawing, 1 if the shading covers it."""
    outline = picture.select_one("path.firing")["d"]
    shapes = [points(shape.strip("M")) @ [1, 1j] for shape in outline.split("Z") if shape]

    def covers(shape, place):
        rays = shape - complex(*place)
        return abs(np.angle(rays / np.roll(rays, 1)).sum()) > np.pi

    return [int(any(covers(shape, place) for shape in shapes)) for place in places]


def marks(picture):
    """Each mark's place, its label, and whether it is ringed."""
    return [
        (
            tuple(map(float, mark["transform"].removeprefix("translate(").strip(")").split())),
            int(mark.text),
            bool(mark.select(".ring:not([display=none])")),
        )
        for mark in picture.select(".mark")
    ]
