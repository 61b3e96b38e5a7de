import numpy as np
import pytest
from sklearn.metrics import log_loss

from straightcut.backprop import train_networks
from straightcut.gates import CORNERS, XOR
from straightcut.network import BENDS
from tests.benchmarks.networks import scikit_learn

RANDOM = np.random.default_rng(0)
CLOUD = RANDOM.normal(size=(11, 3)), RANDOM.integers(2, size=11)
LONG = RANDOM.normal(size=(450, 2)), RANDOM.integers(2, size=450)  # more than one block


@pytest.mark.parametrize("bend", BENDS)
@pytest.mark.parametrize(
    ("table", "width", "rate"), [((CORNERS, XOR), 2, 1), (CLOUD, 5, 0.3), (LONG, 30, 0.1)]
)
def test_training_matches_scikit_learn_from_the_same_seed(bend, table, width, rate):
    settings = {"width": width, "bend": bend, "steps": 150, "rate": rate}
    ours = train_networks(*table, seeds=[0, 3], **settings)
    for index, seed in enumerate([0, 3]):
        theirs, network = scikit_learn(*table, seed=seed, **settings), ours.network(index)
        chances = theirs.predict_proba(table[0])[:, 1]
        assert ours.outputs[index] == pytest.approx(chances, abs=1e-9)
        assert ours.loss[index] == pytest.approx(log_loss(table[1], chances), abs=1e-9)
        assert ours.hidden[index] == pytest.approx(network.hidden(table[0]), abs=1e-9)
        for number, layer in enumerate([network.first, network.second]):
            assert layer.weights == pytest.approx(theirs.coefs_[number].T, abs=1e-9)
            assert layer.bias == pytest.approx(theirs.intercepts_[number], abs=1e-9)


@pytest.mark.parametrize("bend", BENDS)
@pytest.mark.parametrize("width", [1, 9])
def test_a_seed_gives_the_same_bits_in_any_company(bend, width):
    settings = {"width": width, "bend": bend, "steps": 30}
    together = train_networks(*CLOUD, seeds=range(137), **settings).outputs
    for seeds in [5], [136, 5, 0]:
        assert (train_networks(*CLOUD, seeds=seeds, **settings).outputs == together[seeds]).all()


@pytest.mark.parametrize("bend", BENDS)
def test_with_no_hidden_units_it_is_scikit_learns_lone_neuron(bend):
    settings = {"width": 0, "steps": 50, "rate": 0.3}
    ours = train_networks(*CLOUD, seeds=[4], bend=bend, **settings)
    theirs = scikit_learn(*CLOUD, seed=4, bend="none", **settings)
    assert ours.outputs[0] == pytest.approx(theirs.predict_proba(CLOUD[0])[:, 1], abs=1e-9)
    assert (ours.hidden[0] == CLOUD[0]).all()


def test_training_can_resume_and_leaves_the_start_alone():
    start = train_networks(CORNERS, XOR, steps=0)
    before = start.outputs
    resumed = start.train(20).train(30)
    assert (resumed.outputs == train_networks(CORNERS, XOR, steps=50).outputs).all()
    assert (start.outputs == before).all()


@pytest.mark.parametrize(("bend", "solved"), [("relu", 275), ("tanh", 562), ("sigmoid", 858)])
def test_how_many_of_a_thousand_seeds_solve_xor_in_a_long_run(bend, solved):
    networks = train_networks(CORNERS, XOR, bend=bend, seeds=range(1000), steps=5000, rate=0.5)
    assert networks.solved.sum() == solved


def test_outputs_that_are_barely_on_the_right_side_do_not_count():
    networks = train_networks(CORNERS, XOR, bend="sigmoid", seeds=range(200), steps=400)
    right_side = ((networks.outputs > 0.5) == XOR).all(axis=1)
    clear = [max(y[0], y[3]) < 0.4 and min(y[1], y[2]) > 0.6 for y in networks.outputs]
    assert networks.solved.tolist() == clear
    assert right_side.sum() > sum(clear) > 0


def test_dead_units_are_silent_on_every_row_and_never_change():
    start = train_networks(CORNERS, XOR, bend="relu", width=3, seeds=range(40), steps=0)
    end = start.train(100)
    assert set(start.dead_units) >= {0, 1, 2}
    for index, count in enumerate(start.dead_units):
        before, after = start.network(index).first, end.network(index).first
        dead = (before(CORNERS) <= 0).all(axis=0)
        assert dead.sum() == count
        assert (before.weights[dead] == after.weights[dead]).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("bend", BENDS)
def test_large_inputs_give_finite_results_without_a_warning(bend):
    networks = train_networks(1e6 * np.array(CORNERS), XOR, bend=bend, seeds=range(5), steps=5)
    assert np.isfinite(networks.outputs).all()
    assert np.isfinite(networks.loss).all()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"width": -1}, "width must be"),
        ({"width": 2.5}, "width must be"),
        ({"bend": "step"}, "relu, tanh, sigmoid"),
        ({"seeds": 1000}, "such as range"),
        ({"seeds": []}, "at least one seed"),
        ({"seeds": [-1]}, "a seed must be"),
        ({"seeds": [None]}, "a seed must be"),
        ({"seeds": range(10**9)}, "at most 10,000,000"),
        ({"steps": -1}, "steps must be"),
        ({"steps": 10**9}, "steps must be"),
        ({"seeds": iter([1])}, "such as range"),
        ({"rate": None}, "rate must be"),
        ({"rate": 0}, "rate must be"),
        ({"rate": float("nan")}, "rate must be"),
    ],
)
def test_bad_settings_are_named(settings, cause):
    with pytest.raises(ValueError, match=cause):
        train_networks(CORNERS, XOR, **settings)


def test_overflow_is_an_error_and_not_a_nan():
    with pytest.raises(ValueError, match="overflowed"):
        train_networks(1e200 * np.array(CORNERS), XOR, bend="relu", width=8, steps=5, rate=1e200)
