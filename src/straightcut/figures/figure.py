"""A figure is a value. It gives its markup in a page, its own page, and its SVG file."""

import json
import re
from binascii import crc32
from dataclasses import dataclass, field
from functools import cached_property
from textwrap import wrap

from straightcut.figures.drawing import Drawing, drawing
from straightcut.figures.markup import Content, Markup, box, element, join, text

OTHER_DATA = "This picture shows a gate's four corners, and the run is on other data."
OWN_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="../assets/icon.svg">
<link rel="stylesheet" href="../assets/css/theme.css">
<link rel="stylesheet" href="../assets/css/figures.css">
<link rel="stylesheet" href="../assets/css/stage.css">
<script type="module" src="../assets/js/main.js"></script>
</head>
<body class="own-page" data-md-color-scheme="default">
<main class="md-typeset">
{figure}
<h1 class="site"><a href="../" target="_top">One Neuron, One Line</a></h1>
</main>
</body>
</html>
"""


@dataclass(frozen=True)
class Figure:
    """A picture and its caption. `print` it in an `html="on"` block.

    Attributes:
        id: Names its anchor, its files and its state in the address. No two on a site may match.
        caption: What to look for.
        picture: All that shows without scripts, and all that is downloaded.
        above: HTML over the picture, such as a score.
        below: HTML under the picture, or beside it where there is room.
        script: The module in `assets/js/figures` whose `start` brings it to life, if any.
        data: What that `start` is given, as JSON.
    """

    id: str
    caption: str
    picture: Drawing = field(repr=False)
    above: str = field(default="", repr=False)
    below: str = field(default="", repr=False)
    script: str = ""
    data: object = field(default=None, repr=False, hash=False)

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9-]*", self.id):
            raise ValueError(
                f"a figure's id is small letters, digits and hyphens, from a letter: {self.id!r}"
            )

    @property
    def svg(self) -> str:
        return self.picture.svg

    def files(self) -> dict[str, str]:
        """What the build publishes for this figure, by path in the site."""
        title = join(self.caption or self.picture.alternative)
        return {
            f"figures/{self.id}.svg": self.svg,
            f"figures/{self.id}.html": OWN_PAGE.format(title=title, figure=self._markup("staged")),
        }

    def __str__(self) -> str:
        return self._markup("in-text")

    def _markup(self, setting: str) -> str:
        has_room_beside = self.below and self.picture.width < 1.2 * self.picture.height
        script = {"data_live": self.script} if self.script else {}
        return element(
            "figure",
            f"{setting} beside" if has_room_beside else setting,
            self._body,
            element("figcaption", "", self.caption) if self.caption else "",
            id=self.id,
            data_digest=digest(self._body),  # tells a redrawn figure from the published one
            **script,
        )

    @cached_property
    def _body(self) -> Markup:
        sections = {"above": self.above, "picture": self.svg, "below": self.below}
        parts: list[Content] = [
            element("div", name, content, data_search_exclude="")
            for name, content in sections.items()
            if content
        ]
        if self.script:
            # These are escaped so that no data can end the script element, or swallow its end.
            data = json.dumps(self.data, ensure_ascii=False, separators=(",", ":"))
            data = data.replace("</", "<\\/").replace("<!", "\\u003c!")
            parts.append(element("script", "", Markup(data), type="application/json"))
        return join(parts)


def in_words(id: str, reason: str) -> Figure:
    """Stands in for a figure that cannot be drawn from the values given, and says why."""
    lines = wrap(reason, 48)
    height = 28 + 19 * len(lines)
    words = [text((170, 23 + 19 * row), line) for row, line in enumerate(lines)]
    return Figure(id, "", drawing(340, height, reason, box((0, 0), 340, height, "tile"), words))


def digest(words: str) -> str:
    return f"{crc32(words.encode()):08x}"
