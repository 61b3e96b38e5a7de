"""A picture with a size and a text alternative, and how pictures are put together."""

from collections.abc import Mapping
from dataclasses import dataclass

from straightcut.figures.markup import Content, Markup, box, element, join, moved, text

PIXELS = 1.3  # to a unit, where there is room
TITLE = 22  # the height of a panel's title


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    alternative: str
    content: Markup

    @property
    def svg(self) -> Markup:
        """The same text serves in a page and as a file."""
        return element(
            "svg",
            "drawing",
            box((0, 0), self.width, self.height, "paper"),
            self.content,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {self.width} {self.height}",
            width=round(PIXELS * self.width),
            height=round(PIXELS * self.height),
            role="img",
            aria_label=self.alternative,
        )


def drawing(width: int, height: int, alternative: str, *parts: Content) -> Drawing:
    """Text is 13 units high, and a phone has room for 340 units across."""
    return Drawing(width, height, alternative, join(parts))


def side_by_side(panels: Mapping[str, Drawing], gap: int = 8, across: int = 3) -> Drawing:
    """Drawings under their titles, in rows of at most `across`."""
    width = max(panel.width for panel in panels.values())
    height = TITLE + max(panel.height for panel in panels.values())
    parts = []
    for index, (title, panel) in enumerate(panels.items()):
        row, column = divmod(index, across)
        heading = text((width / 2, 9), title, "strong")
        at = column * (width + gap), row * (height + gap)
        parts.append(moved(at, heading, moved((0, TITLE), panel.content), classes="panel"))
    return drawing(
        min(len(panels), across) * (width + gap) - gap,
        (row + 1) * (height + gap) - gap,
        " ".join(f"{title}. {panel.alternative}" for title, panel in panels.items()),
        parts,
    )
