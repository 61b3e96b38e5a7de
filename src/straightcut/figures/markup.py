"""The few elements that every figure is made of."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, tostring

Point = tuple[float, float]
Content = Element | str | Iterable["Content"]


def element(tag: str, classes: str = "", /, *children: Content, **attributes: object) -> Element:
    """An HTML or SVG element. Strings are text, and `aria_label` means aria-label."""
    node = Element(tag, {"class": classes} if classes else {})
    for name, value in attributes.items():
        node.set(name.replace("_", "-"), short(value) if isinstance(value, float) else str(value))
    _append(node, children)
    return node


def _append(node: Element, content: Content) -> None:
    if isinstance(content, Element):
        node.append(content)
    elif not isinstance(content, str):
        for part in content:
            _append(node, part)
    elif len(node):
        node[-1].tail = (node[-1].tail or "") + content
    else:
        node.text = (node.text or "") + content


def html(node: Element) -> str:
    return tostring(node, encoding="unicode", method="html")


def figure(caption: str, *panels: Content) -> str:
    """Panels side by side, over a caption."""
    row = element("div", "panels", panels, data_search_exclude="")
    return html(element("figure", "", row, element("figcaption", "", caption)))


def panel(title: str, *content: Content) -> Element:
    """A drawing under a title."""
    return element("div", "panel", element("p", "title", title), content)


def drawing(
    width: int, height: int, alternative: str, *parts: Content, classes: str = ""
) -> Element:
    """An SVG with a text alternative. Text is 13 units high, so a unit should be near a pixel."""
    box = f"0 0 {width} {height}"
    return element("svg", classes, parts, viewBox=box, role="img", aria_label=alternative)


def text(at: Point, words: str, classes: str = "") -> Element:
    """Centred, unless its classes include start or end."""
    return element("text", classes, words, x=float(at[0]), y=float(at[1]))


def line(points: Iterable[Point], classes: str = "ink") -> Element:
    return element(
        "polyline", classes, points=" ".join(f"{short(x)},{short(y)}" for x, y in points)
    )


def arrow(start: Point, end: Point) -> list[Element]:
    tail, tip = complex(*start), complex(*end)
    back = 7 * (tail - tip) / abs(tail - tip)
    head = [tip + back * (1 + 0.5j), tip, tip + back * (1 - 0.5j)]
    return [line([start, end]), line((z.real, z.imag) for z in head)]


def short(number: float) -> str:
    """A coordinate, to a tenth of a unit."""
    return f"{round(number, 1) + 0.0:g}"


def typeset(value: object) -> str:
    """Numbers as a sentence shows them: true minus signs, and no needless decimal point."""
    if isinstance(value, tuple | list):
        return f"({', '.join(map(typeset, value))})"
    return (f"{value + 0.0:g}" if isinstance(value, float) else str(value)).replace("-", "−")
