"""A network as a few lines of numpy."""

import numpy as np

from straightcut._inputs import Array
from straightcut.lab.experiment import TIE, Moment, Setting
from straightcut.network import Layer, Network

FORMULAS = {
    "relu": "np.maximum(0, z)",
    "tanh": "np.tanh(z)",
    "sigmoid": "1 / (1 + np.exp(-z))",
    "none": "z",
}


def as_numpy(setting: Setting, moment: Moment) -> str:
    """The source of `answer(x)`, with weights no longer than the same answers need."""
    points, network = moment.points, moment.network
    short = next((n for n in (_rounded(network, p) for p in (3, 6)) if _agrees(n, moment)), network)
    weights = [f"v = {_array(short.second.weights[0])}", f"c = {short.second.bias[0] + 0}"]
    steps = ["x = np.array(x)"]
    if (points.shift, points.scale) != ((0, 0), (1, 1)):
        steps += [f"x = x - {list(points.shift)}", f"x = x / {list(points.scale)}"]
    if setting.width:
        rows = ",\n              ".join(map(str, (short.first.weights + 0).tolist()))
        weights[:0] = [f"w = np.array([{rows}])", f"b = {_array(short.first.bias)}"]
        steps += ["z = x @ w.T + b", f"h = {FORMULAS[setting.bend]}"]
    # Only a network that has stuck on a tie needs to be told what counts as zero.
    zero = 0 if _agrees(short, moment) else TIE
    steps.append(f"return ({'h' if setting.width else 'x'} @ v + c > {zero}).astype(int)")
    example = f"print(answer([{points.rows[0].tolist()}]))  # [{int(moment.answers[0])}]"
    function = "\n    ".join(["def answer(x):", *steps])
    return "\n\n".join(["import numpy as np", "\n".join(weights), function, example])


def _rounded(network: Network, places: int) -> Network:
    w, b, v, c = (weights.round(places) for weights in network.parts)
    return Network(Layer(w, b), Layer(v, c), network.bend)


def _agrees(network: Network, moment: Moment) -> bool:
    """Whether it gives the run's answers, with room to spare for another machine's rounding."""
    totals = network.output(moment.points.x)[:, 0]
    return bool((np.where(moment.answers, totals, -totals) > TIE).all())


def _array(values: Array) -> str:
    numbers = [str(value) for value in (values + 0).tolist()]
    rows = (", ".join(numbers[start : start + 3]) for start in range(0, len(numbers), 3))
    return "np.array([" + ",\n              ".join(rows) + "])"
