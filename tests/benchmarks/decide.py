"""`decide` against `scipy.optimize.linprog`, which answers in floats and proves nothing."""

import numpy as np
from scipy.optimize import linprog
from sklearn.datasets import load_breast_cancer, load_digits, load_wine

from straightcut import decide
from straightcut.gates import AND, CORNERS, XOR, corners, parity
from tests.benchmarks.timing import race


def feasible(points, targets):
    """Whether linprog finds weights that put every total at least 1 to its proper side."""
    signs = np.where(targets, -1.0, 1.0)[:, None]
    rows = signs * np.column_stack([points, np.ones(len(signs))])
    result = linprog(np.zeros(rows.shape[1]), rows, -np.ones(len(rows)), bounds=(None, None))
    assert result.status in (0, 2), result.message
    return result.status == 0


def cloud(rows, inputs, noise, seed=0):
    """Normal points, labelled by a random cut, with a share of the labels then flipped."""
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(rows, inputs))
    return points, (points @ rng.normal(size=inputs) > 0.5) ^ (rng.random(rows) < noise)


def scorecard(rows, factors, levels, seed=0):
    """A 0/1 column for each level of each factor, labelled by single-digit points."""
    rng = np.random.default_rng(seed)
    chosen = rng.integers(levels, size=(rows, factors, 1), dtype=np.uint8)
    points = (chosen == np.arange(levels)).reshape(rows, -1)
    totals = np.einsum("ij,j", points, rng.integers(10, size=factors * levels))
    return points, totals > np.median(totals)


def cases():
    yield "AND", CORNERS, AND, 2
    yield "XOR", CORNERS, XOR, 2
    yield "parity of 4", corners(4), parity(4), 2
    yield "breast cancer", *load_breast_cancer(return_X_y=True), 2
    wines, grape = load_wine(return_X_y=True)
    for one in range(3):
        yield f"wine, {one} against the rest", wines, grape == one, 2
    images, digit = load_digits(return_X_y=True)
    for one in (0, 3, 8):
        yield f"digits, {one} against the rest", images, digit == one, 2
    for rows, target in (10_000, 2), (100_000, 20):
        yield f"{rows:,}×20, clean", *cloud(rows, 20, noise=0), target
        yield f"{rows:,}×20, noisy", *cloud(rows, 20, noise=0.01), target
    yield "1,000×100 conflict", *cloud(1000, 100, noise=0.5), 2
    yield "5,000×100 scorecard", *scorecard(5000, 20, 5), 2


def compare(case, points, targets, target):
    ours, theirs = set(), set()
    result = race(
        case[0].upper() + case[1:],
        lambda: ours.add(decide(points, targets).separable),
        "scipy linprog",
        lambda: theirs.add(feasible(points, targets)),
        target,
        rounds=1 if len(points) > 10_000 else 3,
    )
    assert ours == theirs, case
    return result


def measure():
    for case in cases():
        yield compare(*case)
