"""The few elements that every figure is made of."""

from collections.abc import Iterable

from straightcut.figures.ink import style

Point = tuple[float, float]
Content = str | Iterable["Content"]

BASELINE = 4.5  # how far below its middle a line of text stands


class Markup(str):
    """HTML or SVG. Any other string is text, and is escaped on its way in."""


def element(tag: str, classes: str = "", /, *children: Content, **attributes: object) -> Markup:
    """An HTML or SVG element, in the style of its classes. `aria_label` means aria-label."""
    opening = f'{tag} class="{classes}"' if classes else tag
    for name, value in (style(tag, classes) | attributes).items():
        opening += f' {name.replace("_", "-")}="{_escape(str(value))}"'
    return Markup(f"<{opening}>" if tag == "input" else f"<{opening}>{join(children)}</{tag}>")


def join(content: Content) -> Markup:
    if isinstance(content, Markup):
        return content
    return Markup(_escape(content) if isinstance(content, str) else "".join(map(join, content)))


def _escape(words: str) -> str:
    return words.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")


def text(at: Point, words: str, classes: str = "") -> Markup:
    """Centred, unless its classes include start or end."""
    return element("text", classes, words, x=short(at[0]), y=short(at[1] + BASELINE))


def line(points: Iterable[Point], classes: str = "ink") -> Markup:
    return element("polyline", classes, points=path(points))


def circle(at: Point, radius: float, classes: str) -> Markup:
    return element("circle", classes, cx=short(at[0]), cy=short(at[1]), r=short(radius))


def box(at: Point, width: float, height: float, classes: str) -> Markup:
    """A rectangle, from its top left corner."""
    x, y, across, down = map(short, (*at, width, height))
    return element("rect", classes, x=x, y=y, width=across, height=down)


def moved(at: Point, *parts: Content, classes: str = "") -> Markup:
    return element("g", classes, parts, transform=f"translate({short(at[0])} {short(at[1])})")


def arrow(start: Point, end: Point, classes: str = "ink") -> list[Markup]:
    tail, tip = complex(*start), complex(*end)
    back = 7 * (tail - tip) / abs(tail - tip)
    head = [tip + back * (1 + 0.5j), tip, tip + back * (1 - 0.5j)]
    return [line([start, end], classes), line(((z.real, z.imag) for z in head), classes)]


def path(points: Iterable[Point]) -> str:
    return " ".join(f"{short(x)},{short(y)}" for x, y in points)


def short(number: float) -> str:
    """A coordinate, to a tenth of a unit."""
    return f"{round(float(number), 1) + 0.0:g}"


def rounded(number: float) -> str:
    """A number as a label shows it, to three figures, or two if it is below 1."""
    return typeset(float(f"{number:.{2 if abs(number) < 1 else 3}g}"))


def typeset(value: object) -> str:
    """Numbers as a sentence shows them: true minus signs, and no needless decimal point."""
    if isinstance(value, tuple | list):
        return f"({', '.join(map(typeset, value))})"
    return (f"{value + 0.0:g}" if isinstance(value, float) else str(value)).replace("-", "−")
