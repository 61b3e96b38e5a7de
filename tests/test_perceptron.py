from dataclasses import FrozenInstanceError
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from straightcut import Neuron, train
from straightcut.gates import AND, CORNERS, GATES, OR, XNOR, XOR
from straightcut.neuron import fires
from straightcut.perceptron import nudge
from tests.references import plain_train


def test_and():
    run = train(CORNERS, AND)
    first = run.updates[0]
    assert (first.point, first.target, first.output) == ((1, 1), 1, 0)
    assert first.after == Neuron((1, 1), 1)
    assert (run.settled, len(run.mistakes_per_pass), len(run.updates)) == (True, 6, 10)
    assert run.neuron == Neuron((2, 1), -2)
    assert run.loop == ()


def test_or():
    run = train(CORNERS, OR)
    assert (run.settled, len(run.mistakes_per_pass), len(run.updates)) == (True, 4, 4)


def test_xor_never_has_a_clean_pass():
    run = train(CORNERS, XOR)
    assert not run.settled
    assert run.mistakes_per_pass == [2, 3] + [4] * 998


def test_xor_loops_through_four_states():
    loop = train(CORNERS, XOR).loop
    states = [(*update.before.weights, update.before.bias) for update in loop]
    assert states == [(-1, 0, 1), (-1, 0, 0), (-1, 1, 1), (0, 1, 2)]
    assert loop[-1].after == loop[0].before
    assert {update.pass_number for update in loop} == {3}
    assert [update.before.score(CORNERS, XOR) for update in loop] == [2, 2, 1, 2]


def test_only_xor_and_xnor_loop():
    assert [name for name, gate in GATES.items() if train(CORNERS, gate).loop] == ["XOR", "XNOR"]


def test_running_out_of_passes_is_not_a_loop():
    run = train(CORNERS, AND, passes=3)
    assert (run.settled, run.loop) == (False, ())


@given(st.integers(0, 10**6), st.integers(1, 150), st.integers(1, 4), st.integers(1, 40))
def test_train_matches_the_plain_loop(seed, rows, inputs, passes):
    rng = np.random.default_rng(seed)
    rows = rows if seed % 2 else rows % 8 + 1  # small tables loop, with periods of many passes
    points = rng.integers(-3, 4, (rows, inputs)) if seed % 3 else rng.normal(size=(rows, inputs))
    targets = points @ rng.normal(size=inputs) + rng.normal(size=rows) * (seed % 5) > 0.5
    run = train(points, targets, passes)
    found = run.neuron.weights, run.neuron.bias, run.mistakes_per_pass
    assert found == plain_train(points, targets, passes)
    assert len(run.updates) == sum(run.mistakes_per_pass)
    assert all(earlier.after == later.before for earlier, later in pairwise(run.updates))
    assert all(update.after == run.neuron for update in run.updates[-1:])


@pytest.mark.parametrize("passes", range(1, 12))
def test_a_loop_of_several_passes_ends_in_the_right_state(passes):
    points, targets = [[-3], [2], [1], [3]], [1, 1, 0, 0]
    assert len(train(points, targets).repeating_passes) > 1
    run = train(points, targets, passes)
    found = run.neuron.weights, run.neuron.bias, run.mistakes_per_pass
    assert found == plain_train(points, targets, passes)


def test_decimals_train_as_they_would_by_hand():
    points = [[0.7, 0.7], [0.6, 0.8]]
    run = train(points, [1, 0])
    assert run.settled
    assert run.neuron.score(points, [1, 0]) == 2
    assert all(weight == round(weight, 1) for weight in run.neuron.weights)


@given(st.integers(0, 10**6), st.sampled_from([np.float64, np.float32]), st.sampled_from([10, 100]))
def test_decimals_match_the_plain_loop_in_fractions(seed, kind, unit):
    rng = np.random.default_rng(seed)
    whole, targets = rng.integers(-9, 10, (4, 2)), rng.integers(2, size=4)
    w, b, mistakes = plain_train(whole.astype(object) / Fraction(unit), targets, 40)
    run = train((whole / unit).astype(kind), targets, 40)
    assert (run.neuron, run.mistakes_per_pass) == (Neuron(tuple(map(float, w)), b), mistakes)


@given(st.integers(0, 10**6), st.sampled_from([3, 7.0, 1e-17, 3e-17, 1e200, Fraction(3)]))
def test_settled_means_that_the_neuron_gets_every_row_right(seed, unit):
    rng = np.random.default_rng(seed)
    points, targets = rng.integers(-3, 4, (3, 2)).astype(object) / unit, rng.integers(2, size=3)
    run = train(points, targets, 50)
    assert not run.settled or run.neuron.score(points, targets) == 3
    assert all(u.before.outputs(points)[u.row] == u.output != u.target for u in run.updates)


@pytest.fixture
def edit(monkeypatch):
    """Swap a function's code, as the editor does for a reader."""
    return lambda function, edited: monkeypatch.setattr(function, "__code__", edited.__code__)


def test_firing_on_the_line_reaches_train_and_the_neuron(edit):
    edit(fires, lambda w, b, x: x @ w + b >= 0)
    run = train(CORNERS, AND)
    assert run.neuron == run.updates[-1].after == Neuron((2, 1), -3)
    assert (run.updates[0].point, run.updates[0].output) == ((0, 0), 1)
    assert run.neuron.outputs(CORNERS) == list(AND)
    assert Neuron((0.1, 0.7), -0.8).outputs([[1, 1]]) == [1]


def test_a_flipped_sign_runs_away(edit):
    edit(nudge, lambda w, b, x, error: (w - error * x, b - error))
    run = train(CORNERS, AND, 100)
    assert (run.settled, run.loop) == (False, ())
    assert run.neuron == run.updates[-1].after == Neuron((-100, -100), -100)


@pytest.mark.parametrize("gate", GATES.values())
def test_a_rate_gives_a_true_run(edit, gate):
    edit(nudge, lambda w, b, x, error: (w + 0.1 * error * x, b + 0.1 * error))
    run = train(CORNERS, gate, 30)
    assert run.settled == (run.neuron.score(CORNERS, gate) == 4) == (gate not in (XOR, XNOR))
    assert len(run.updates) == sum(run.mistakes_per_pass)
    assert all(abs(u.after.bias - u.before.bias) == pytest.approx(0.1) for u in run.updates)
    assert all(u.before.outputs([u.point]) == [u.output] for u in run.updates)


def test_weights_that_overflow_are_an_error(edit):
    edit(nudge, lambda w, b, x, error: (w, 1e200 * (b + error)))
    with pytest.raises(ValueError, match="overflowed"):
        train([[0], [1]], [1, 0])


def test_records_cannot_change():
    points = np.array(CORNERS, dtype=float)
    run = train(points, AND)
    points[:] = 7
    assert run.updates[0].point == (1, 1)
    with pytest.raises(FrozenInstanceError):
        run.updates[0].row = 0


@pytest.mark.parametrize("passes", [0, -1, 2.5, "9", 10**9])
def test_passes_must_be_a_sensible_count(passes):
    with pytest.raises(ValueError, match="passes must be"):
        train(CORNERS, AND, passes)


@pytest.mark.parametrize("huge", [1e200, -(10**400)])
def test_inputs_that_would_overflow_are_refused(huge):
    with pytest.raises(ValueError, match="too large"):
        train([[huge], [1]], [1, 0])
