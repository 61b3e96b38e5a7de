"""The obvious loops, against which the package is tested and timed."""

from itertools import product

import numpy as np


def plain_train(points, targets, passes):
    w, b, mistakes = np.zeros_like(np.asarray(points[0])), 0, []
    while len(mistakes) < passes and 0 not in mistakes[-1:]:
        mistakes.append(0)
        for point, target in zip(np.asarray(points), targets, strict=True):
            if error := int(target) - int(point @ w + b > 0):
                w, b = w + error * point, b + error
                mistakes[-1] += 1
    return tuple(w), b, mistakes


def plain_grid(gate, values):
    counts = [0] * 5
    corners = list(zip(product((0, 1), repeat=2), gate, strict=True))
    for w1, w2, b in product(values, repeat=3):
        counts[sum((w1 * x1 + w2 * x2 + b > 0) == target for (x1, x2), target in corners)] += 1
    return tuple(counts)
