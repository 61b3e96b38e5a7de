"""How each class of shape is drawn.

Styles are attributes, so that a picture keeps them in a slide. They are the light theme's
colours, and figures.css swaps each for the reader's theme.
"""

from functools import cache

PAPER, TILE, RULE, INK, FAINT = "#fdfbf7", "#f4f0e8", "#d6cfc2", "#20262e", "#59616c"
ONE, ZERO, WRONG, FIRING = "#b1470a", "#1a5c9e", "#b3123f", "#f0913a"
GREEN, VIOLET = "#24693d", "#6b3fa0"  # for telling two hidden units apart

# A style applies to a shape whose tag and classes include all its words. Later styles win.
STYLES: dict[str, dict[str, object]] = {
    "drawing": {
        "fill": INK,
        "font-family": "system-ui, Segoe UI, Roboto, Arial, sans-serif",
        "font-size": 13,
        "text-anchor": "middle",
        "stroke-linejoin": "round",
    },
    "text start": {"text-anchor": "start"},
    "text end": {"text-anchor": "end"},
    "text faint": {"fill": FAINT, "font-size": 12},
    "text strong": {"font-weight": "bold"},
    "text one": {"fill": ONE},
    "text zero": {"fill": ZERO},
    "text reversed": {"fill": PAPER},
    "text green": {"fill": GREEN},
    "text violet": {"fill": VIOLET},
    "polyline": {"fill": "none", "stroke": INK, "stroke-width": 1.3},
    "axis": {"stroke": RULE},
    "mesh": {"stroke": FAINT, "stroke-width": 0.8},
    "edge": {"stroke-width": 2},
    "dashed": {"stroke-dasharray": "4 3"},
    "curve": {"stroke": ONE, "stroke-width": 2.5},
    "polyline one": {"stroke": ONE},
    "polyline zero": {"stroke": ZERO},
    "polyline green": {"stroke": GREEN},
    "polyline violet": {"stroke": VIOLET},
    "firing": {"fill": FIRING, "fill-opacity": 0.22},
    "strip": {"fill": FAINT, "fill-opacity": 0.2},
    "paper": {"fill": PAPER},
    "tile": {"fill": TILE},
    "part": {"fill": TILE, "stroke": INK, "stroke-width": 1.3},
    "knob": {"fill": PAPER, "stroke": INK, "stroke-width": 2},
    "knob green": {"stroke": GREEN},
    "knob violet": {"stroke": VIOLET},
    "bar": {"fill": FAINT},
    "dot": {"fill": FAINT},
    "dot strong": {"fill": ONE},
    "disc": {"fill": ONE},
    "square": {"fill": PAPER, "stroke": ZERO, "stroke-width": 2},
    "ring": {"fill": "none", "stroke": WRONG, "stroke-width": 2, "stroke-dasharray": "4 3"},
    "reach": {"fill": "none", "stroke": "none"},
    "hidden": {"display": "none"},
    "g control": {"display": "none"},  # until the figure's script runs
}


@cache
def style(tag: str, classes: str) -> dict[str, object]:
    """The attributes that draw a shape of these classes."""
    names = {tag, *classes.split()}
    attributes: dict[str, object] = {}
    for words, values in STYLES.items():
        if names.issuperset(words.split()):
            attributes |= values
    return attributes
