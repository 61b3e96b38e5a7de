"""Make the points of each factor's bands only rise or only fall, wherever that is possible."""

import numpy as np

from straightcut import Neuron, decide
from straightcut._inputs import Array
from straightcut.scorecard.judging.cases import Cases
from straightcut.scorecard.judging.effort import Effort


def in_order(cases: Cases, inputs: Array, neuron: Neuron) -> Neuron:
    """A neuron that is as right as this one. The weights of bands are the steps between them."""
    weights = np.array(neuron.weights, dtype=object)
    ends = np.cumsum([factor.width for factor in cases.factors])
    spans = [
        slice(end - factor.width, end)
        for factor, end in zip(cases.factors, ends, strict=True)
        if factor.kind == "bands" and factor.is_ordered
    ]
    if not any(min(weights[span]) < 0 < max(weights[span]) for span in spans):
        return neuron
    signs, flat = np.zeros(len(weights), dtype=np.int8), np.zeros(len(weights), dtype=bool)
    effort = Effort()
    for span in spans:
        likely = 1 if weights[span].sum() >= 0 else -1
        for sign in (likely, -likely, 0):
            signs[span] = sign
            if sign and effort.spend(inputs) and (found := signed(cases, inputs, signs, flat)):
                neuron = found
                break
    for step in np.flatnonzero((signs != 0) & (signs * weights <= 0)):  # need it be a step at all?
        flat[step] = True
        found = signed(cases, inputs, signs, flat) if effort.spend(inputs) else None
        neuron, flat[step] = found or neuron, bool(found)
    return neuron


def signed(cases: Cases, inputs: Array, signs: Array, flat: Array) -> Neuron | None:
    """A neuron whose weights have these signs, and are 0 where `flat`."""
    # An input of ones stands in for the bias. A silent row of zeros then keeps the true bias at 0
    # or less, so a row that holds one sign can fire only if that weight has the sign.
    demands = np.diag(np.append(signs[~flat], np.int8(0)))
    demands = demands[np.append(signs[~flat] != 0, True)]
    rows = np.column_stack([inputs[:, ~flat], np.ones(len(inputs), dtype=np.int8)])
    found = decide(np.vstack([rows, demands]), np.append(cases.high, demands.any(axis=1))).neuron
    if found is None:
        return None
    weights = np.zeros(len(signs), dtype=object)
    weights[~flat] = np.array(found.weights[:-1], dtype=object)
    return Neuron(tuple(weights), found.weights[-1] + found.bias)
