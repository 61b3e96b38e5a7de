"""Controls. They show only once their figure's script is running."""

from collections.abc import Iterable

from straightcut.figures.markup import Content, Markup, circle, element, line


def controls(*parts: Content) -> Markup:
    """A row of them."""
    return element("div", "controls control", parts)


def button(words: str, name: str) -> Markup:
    return element("button", name, words, type="button")


def menu(label: str, options: Iterable[str]) -> Markup:
    select = element("select", "", (element("option", "", option) for option in options))
    return element("label", "choice", label, select)


def switch(label: str) -> Markup:
    return element("label", "choice", label, element("input", type="checkbox", role="switch"))


def slider(label: str, name: str, limit: float, step: float) -> Markup:
    """From −limit to limit, with room after it for its value."""
    track = element("input", type="range", name=name, min=-limit, max=limit, step=step)
    return element("label", "slider", label, track, element("span", aria_hidden="true"))


def grips(colour: str = "") -> Markup:
    """What a line is dragged by. grips.js places them."""
    handle = element(
        "g", "handle", circle((0, 0), 18, "reach"), circle((0, 0), 7, f"knob {colour}")
    )
    return element("g", "grips control", line([], f"ghost dashed {colour}"), handle, handle)
