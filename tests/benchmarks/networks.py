"""`train_networks` against MLPClassifier: one network on many rows, then a thousand seeds.

The peer would need minutes for a thousand. Its fits are separate and equally long, so it is timed
on a few of the seeds, and that time is scaled up.
"""

import warnings
from dataclasses import replace
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from straightcut.backprop import train_networks
from straightcut.gates import CORNERS, XOR, corners, parity
from tests.benchmarks.timing import race

SEEDS = range(1000)
SAMPLE = SEEDS[::200]


def scikit_learn(points, targets, *, width, bend, seed, steps, rate):
    """The same training: no momentum, penalty, shuffling or early stop."""
    model = MLPClassifier(
        [width] if width else [],
        activation={"sigmoid": "logistic", "none": "identity"}.get(bend, bend),
        batch_size=len(points),
        solver="sgd",
        alpha=0,
        momentum=0,
        shuffle=False,
        learning_rate_init=rate,
        max_iter=steps,
        n_iter_no_change=steps,
        random_state=seed,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return model.fit(points, targets)


def compare(name, points, targets, width, bend):
    settings = {"width": width, "bend": bend, "steps": 1000, "rate": 0.5}
    outputs = {}

    def ours():
        outputs["ours"] = train_networks(points, targets, seeds=SEEDS, **settings).outputs[SAMPLE]

    def theirs():
        models = [scikit_learn(points, targets, seed=seed, **settings) for seed in SAMPLE]
        assert all(model.n_iter_ == settings["steps"] for model in models)
        outputs["theirs"] = [model.predict_proba(points)[:, 1] for model in models]

    case = f"{name}, {width} {bend} units, {len(SEEDS):,} seeds"
    result = race(case, ours, f"MLPClassifier, scaled from {len(SAMPLE)} seeds", theirs, target=200)
    np.testing.assert_allclose(outputs["ours"], outputs["theirs"], atol=1e-8)
    return replace(result, theirs=result.theirs * len(SEEDS) / len(SAMPLE))


def one_network(rows, inputs, width, bend, steps):
    points = np.random.default_rng(0).normal(size=(rows, inputs))
    targets = points[:, 0] * points[:, 1] > 0
    targets[:2] = True, False
    settings = {"width": width, "bend": bend, "steps": steps, "rate": 0.5}
    ours = partial(train_networks, points, targets, seeds=[0], **settings)
    theirs = partial(scikit_learn, points, targets, seed=0, **settings)
    np.testing.assert_allclose(ours().outputs[0], theirs().predict_proba(points)[:, 1], atol=1e-8)
    return race(f"{rows:,}×{inputs}, {width} {bend} units", ours, "MLPClassifier", theirs)


def measure():
    for rows in 4, 30, 300, 10_000:
        yield one_network(rows, 2, 8, "tanh", steps=200)
    yield one_network(300, 20, 80, "relu", steps=200)
    yield one_network(10_000, 20, 8, "relu", steps=200)
    yield one_network(10_000, 20, 80, "relu", steps=30)
    yield compare("XOR", CORNERS, XOR, 2, "relu")
    yield compare("XOR", CORNERS, XOR, 4, "sigmoid")
    yield compare("XOR", CORNERS, XOR, 8, "tanh")
    yield compare("Parity of 3", corners(3), parity(3), 4, "tanh")
