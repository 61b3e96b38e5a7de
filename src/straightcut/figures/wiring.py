"""A two-layer network as units and wires, with every weight written in."""

from straightcut.figures.drawing import drawing
from straightcut.figures.figure import Figure, in_words
from straightcut.figures.hidden import units, why_not
from straightcut.figures.markup import Content, arrow, box, circle, line, rounded, text
from straightcut.network import Network, relu

ROW = 76  # the height that a hidden unit takes
MOST_UNITS = 32
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def network_diagram(caption: str, network: Network, *, id: str = "network") -> Figure:
    if reason := why_not(network):
        return in_words(id, reason)
    hidden, [output] = units(network.first), units(network.second)
    if len(hidden) > MOST_UNITS:
        return in_words(id, f"{len(hidden):,} hidden units are too many to draw one by one.")
    height = 20 + ROW * max(len(hidden), 2)
    middle = 10 + height / 2
    inputs = [(18, middle - ROW / 2), (18, middle + ROW / 2)]
    bend = "ReLU" if network.bend is relu else getattr(network.bend, "__name__", "bend")
    parts: list[Content] = [
        text((2, 8), "inputs", "faint start"),
        text((162, 8), f"hidden: {bend.replace('_', ' ')}", "faint"),
        text((302, 8), "output", "faint"),
    ]
    story = []
    for index, (unit, onward) in enumerate(zip(hidden, output.weights, strict=True)):
        y, name = (
            middle + ROW * (index - (len(hidden) - 1) / 2),
            f"h{index + 1}".translate(SUBSCRIPTS),
        )
        for start, weight, side in zip(inputs, unit.weights, (-1, 1), strict=True):
            port = y + 9 * side
            parts += [
                line([start, (84, port)]),
                arrow((84, port), (124, port)),
                text((103, port + 11 * side), rounded(weight), "strong"),
            ]
        port = middle + 24 * (y - middle) / height
        parts += [
            line([(198, y), (236, y), (254, port)]),
            arrow((254, port), (265, port)),
            text((219, y - 11), rounded(onward), "strong"),
            _unit(162, y, name, unit.bias),
        ]
        weights = " and ".join(map(rounded, unit.weights))
        story.append(f"{name} has weights {weights}, and bias {rounded(unit.bias)}.")
    for at, name in zip(inputs, ("x₁", "x₂"), strict=True):
        parts += [circle(at, 17, "part"), text(at, name, "strong")]
    parts.append(_unit(303, middle, "fires?", output.bias))
    weights = ", ".join(map(rounded, output.weights))
    story.append(f"The output unit has weights {weights}, and bias {rounded(output.bias)}.")
    return Figure(id, caption, drawing(340, height, " ".join(story), parts))


def _unit(x: float, y: float, name: str, bias: float) -> Content:
    words = [text((x, y - 9), name, "strong"), text((x, y + 10), f"bias {rounded(bias)}", "faint")]
    return [box((x - 36, y - 24), 72, 48, "part"), words]
