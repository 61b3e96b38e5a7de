"""`train` against scikit-learn's Perceptron and the plain loop, for the same number of passes."""

from functools import partial

import numpy as np
from sklearn.datasets import load_digits, load_iris
from sklearn.linear_model import Perceptron

from straightcut import train
from straightcut.gates import AND, CORNERS, XOR
from tests.benchmarks.timing import race
from tests.references import plain_train


def large_table(margin, flipped):
    rng = np.random.default_rng(0)
    points, direction = rng.normal(size=(100_000, 20)), rng.normal(size=20)
    direction /= np.linalg.norm(direction)
    side = np.sign(points @ direction)
    points += margin * np.outer(side, direction)
    return points, (side > 0) ^ (rng.random(len(points)) < flipped)


def sparse_table():
    """Many of its totals are exactly zero, and have to be worked out without rounding."""
    rng = np.random.default_rng(0)
    points = rng.random((2000, 1000)) * (rng.random((2000, 1000)) < 0.003)
    return points, rng.random(len(points)) < 0.5


def cases():
    """Name, points, targets, most passes, and the target, where mistakes are few."""
    iris, digits = load_iris(), load_digits()
    yield "AND", np.array(CORNERS), np.array(AND), 1000, 2
    yield "XOR, 3 passes", np.array(CORNERS), np.array(XOR), 3, 2  # before the loop is exploited
    yield "Iris, few mistakes", iris.data, iris.target == 0, 1000, 2
    yield "Iris, never settles", iris.data[50:], iris.target[50:] == 1, 100, None
    yield "Digits, few mistakes", digits.data, digits.target == 0, 1000, 2
    yield "Digits, many", digits.data, digits.target == 8, 20, None
    yield "100,000×20, clear margin", *large_table(0.5, 0), 1000, 1
    yield "100,000×20, 10% noise", *large_table(0, 0.1), 2, None
    yield "2,000×1,000, sparse and random", *sparse_table(), 3, None


def measure():
    for name, points, targets, most, target in cases():
        run = train(points, targets, most)
        passes = len(run.mistakes_per_pass)
        assert run.mistakes_per_pass == plain_train(points, targets, passes)[2]
        ours = partial(train, points, targets, passes)
        model = Perceptron(max_iter=passes, tol=None, shuffle=False)
        yield race(name, ours, "scikit-learn", partial(model.fit, points, targets), target)
        yield race(name, ours, "Plain loop", partial(plain_train, points, targets, passes), 1)
