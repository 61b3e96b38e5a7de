import re
from fractions import Fraction
from itertools import combinations, product

import nbformat
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from straightcut import decide, exercises
from straightcut.exercises import (
    check_blame,
    check_card,
    check_clash,
    check_nand,
    check_parity,
    check_product,
    check_steps,
    check_update,
    check_veto,
)
from straightcut.exercises.feedback import Feedback
from tests.support import ROOT

NOTEBOOK = nbformat.read(ROOT / "docs/going-further/exercises.ipynb", as_version=4)
CODE = [cell for cell in NOTEBOOK.cells if cell.cell_type == "code"]
PAIRS = list(zip(CODE[::2], CODE[1::2], strict=True))
SQUARE, CUBE = list(product((0, 1), repeat=2)), list(product((0, 1), repeat=3))
OR, NAND, AND = [1, 1, 0], [-1, -1, 2], [1, 1, -1]
CARD = {"abroad": 2, "heavy": 1, "firm": 1, "abroad and firm": -2}
each_exercise = pytest.mark.parametrize(
    ("starter", "solution"), PAIRS, ids=[starter.id for starter, _ in PAIRS]
)


def said(feedback):
    assert not feedback
    assert max(map(len, str(feedback).splitlines())) <= 44
    return " ".join(str(feedback).split())


def fires(neuron, x):
    return int(sum(w * value for w, value in zip(neuron, [*x, 1], strict=True)) > 0)


def rule(sign=1, at_zero=0, bias_step=1, read=lambda value: value):
    def update(neuron, x, target):
        total = np.dot(neuron, [*x, 1])
        error = sign * (target - (at_zero if total == 0 else total > 0))
        return neuron + error * np.array([*map(read, x), bias_step])

    return update


def test_the_notebook_uses_every_check_once_and_stores_no_output():
    used = [re.search(r"import (check_\w+)", starter.source)[1] for starter, _ in PAIRS]
    assert sorted(used) == [name for name in dir(exercises) if name.startswith("check_")]
    assert all(not cell.outputs and cell.execution_count is None for cell in CODE)


def test_the_notebook_fits_a_phone_and_needs_nothing_from_the_site():
    assert max(len(line) for cell in CODE for line in cell.source.splitlines()) <= 48
    for cell in NOTEBOOK.cells:
        assert cell in CODE or not re.search(r"`=|```|!!!|\?\?\?|\{ *[.:#]", cell.source)


@each_exercise
def test_a_starter_runs_alone_and_its_solution_passes(starter, solution, capsys):
    exec(starter.source, {})
    assert capsys.readouterr().out.startswith("Not yet.")
    exec(solution.source, {})
    assert capsys.readouterr().out.startswith("Right.")


@each_exercise
def test_a_solution_is_folded_and_fails_with_its_check(starter, solution, monkeypatch):
    assert starter.metadata == {"tags": ["exercise"]}
    assert solution.metadata == {"tags": ["solution"], "jupyter": {"source_hidden": True}}
    assert solution.source.startswith("# Solution\n")  # Jupyter previews the first line
    name = re.search(r"check_\w+", starter.source)[0]
    monkeypatch.setattr(exercises, name, lambda *_: Feedback(False, ""))
    with pytest.raises(AssertionError):
        exec(solution.source, {})


@pytest.mark.parametrize(
    ("check", "rows", "wanted", "values"),
    [
        (check_nand, SQUARE, lambda a, b: not (a and b), range(-2, 4)),
        (check_veto, CUBE, lambda a, b, key: a + b > 0 and key == 0, (-3, -1, 0, 1, 2)),
        (check_product, [(a, b, a & b) for a, b in SQUARE], lambda a, b, _: a != b, (-4, -1, 0, 2)),
    ],
)
def test_a_neuron_passes_exactly_when_a_plain_loop_says_so(check, rows, wanted, values):
    passed = 0
    for neuron in product(values, repeat=len(rows[0]) + 1):
        wrong = [str(row) for row in rows if fires(neuron, row) != wanted(*row)]
        feedback = check(neuron)
        assert re.findall(r"(\(.*\)) totals", feedback.text) == wrong
        assert feedback.passed == (not wrong)
        passed += feedback.passed
    assert passed > 1


@pytest.mark.parametrize(
    "neuron",
    [
        (-0.1, -0.7, 0.8),  # in floats, (1, 1) totals a little above 0
        np.array([-1.0, -1.0, 1.5]),
        [np.int32(-1), np.float32(-1), Fraction(4, 3)],
    ],
)
def test_any_kind_of_number_will_do(neuron):
    assert str(check_nand(neuron)).startswith("Right.")


def test_a_misshapen_call_is_shown_the_right_shape():
    assert said(check_nand(-1, -1, 2)).endswith("check_nand(neuron)")
    assert said(check_steps(OR, NAND)).endswith("check_steps(h1, h2, output)")


def test_a_tie_is_explained_only_when_it_is_the_fault():
    assert said(check_nand([-1, -1, 1])).endswith(
        "(1, 0) totals 0, but must fire. A total of exactly 0 is silent."
    )
    assert "exactly 0" not in said(check_veto([1, 1, -1, 0]))


def test_other_ways_to_write_the_rule_pass():
    def in_place(neuron, x, target):
        if fires(neuron, x) != target:
            for place, value in enumerate([*x, 1]):
                neuron[place] += value if target else -value
        return neuron

    assert check_update(rule())
    assert check_update(in_place)


@pytest.mark.parametrize(
    ("update", "message"),
    [
        (rule(sign=-1), "It gave [0, 0, -1], not [0, 0, 1]."),
        (rule(sign=0.1), "It gave [0.0, 0.0, 0.1], not [0, 0, 1]."),
        (rule(at_zero=1), "The total was 0 and the target 0."),
        (rule(bias_step=0), "It gave [0, 0, 0], not [0, 0, 1]."),
        (rule(read=bool), "(3, -2)"),
        (lambda neuron, x, target: None, "(0, 0), 0) Its result must be a list of 3"),
        (lambda neuron, x, target: x[2], "update([0, 0, 0], (0, 0), 0) IndexError"),
        (lambda neuron: neuron, "TypeError"),
        ([0, 0, 1], "the function itself"),
    ],
)
def test_a_faulty_rule_is_shown_a_call_that_fails(update, message):
    assert message in said(check_update(update))


def test_the_clashes_are_the_firing_diagonal_with_any_other():
    found = [rows for rows in combinations(CUBE, 4) if check_clash(rows)]
    assert found == [(CUBE[0], CUBE[row], CUBE[7 - row], CUBE[7]) for row in (1, 2, 3)]
    assert check_clash(np.array(found[0])[::-1])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (CUBE[:4], "One neuron gets all 4 right"),
        (CUBE, "must be a list of 4"),
        ([*CUBE[:3], CUBE[0]], "4 different corners, not 3."),
        ([*CUBE[:3], (2, 0, 0)], "(2, 0, 0) is not a corner."),
        (SQUARE, "Each corner must be a list of 3"),
    ],
)
def test_rows_that_prove_nothing(rows, message):
    assert message in said(check_clash(rows))


def test_other_networks_of_steps_pass():
    assert check_steps([1, -1, 0], [-1, 1, 0], OR)
    assert check_steps(OR, AND, [1, -1, 0])
    assert check_steps(NAND, OR, AND)


def test_steps_say_which_layer_to_change():
    assert said(check_steps(OR, OR, AND)).endswith("Change h1 or h2.")
    message = said(check_steps(OR, AND, OR))
    assert "(1, 1) → hidden (1, 1) totals 2, but must be silent." in message
    assert message.endswith("Change the output.")
    assert "h2 must be a list of 3" in said(check_steps(OR, [1, 1], AND))


def test_parity_needs_the_exact_outputs():
    assert check_parity([-2, 0, -1], [2, 1, -2])
    assert check_parity([0, -1, -2.25], [1, -2, 8 / 3])
    assert "s = 3: h = (3, 2, 1) gives 2, not 1." in said(check_parity([0, -1, -2], [1, -2, 3]))
    assert "Wrong on 2 of 4" in said(check_parity([0, -1, -2], [2, -4, 4]))


def test_the_depot_needs_a_combined_factor():
    inspected = [(abroad and not firm) or (firm and heavy) for abroad, heavy, firm in CUBE]
    assert inspected == exercises.cards.INSPECT
    assert not decide(CUBE, inspected).separable


def test_other_repairs_pass():
    assert check_card({"abroad": 1, "firm": -1, "Firm  AND heavy": 2}, 0)
    assert check_card({name: points / 10 for name, points in CARD.items()}, 0.1)


@pytest.mark.parametrize(
    ("points", "cutoff", "message"),
    [
        (CARD | {"abroad and firm": -1}, 1, "abroad + firm totals 2, but must go through."),
        (CARD, 2, "abroad totals 2, but must be inspected."),
        ({}, -1, "no factor totals 0, but must go through."),
        (CARD | {"heavy and firm": 0}, 1, "One combined factor is enough. You have 2."),
        (CARD | {"abroad or firm": 1}, 1, "'abroad or firm' is not a factor."),
        (CARD | {"heavy": "1"}, 1, "\"heavy\" must be a number. It is '1'."),
        (CARD, ..., "cutoff must be a number. Put your answer in place of the dots."),
    ],
)
def test_a_faulty_card(points, cutoff, message):
    assert message in said(check_card(points, cutoff))


@pytest.mark.parametrize(
    ("combined", "hopeless"),
    [("abroad and heavy", True), ("abroad and firm", False), ("heavy and firm", False)],
)
def test_a_factor_that_can_never_work_is_named(combined, hopeless):
    message = said(check_card({"abroad": 1, combined: 1}, 5))
    assert (f'No points can work with "{combined}"' in message) == hopeless
    assert "add a combined factor" in said(check_card({"abroad": 1}, 0))


def test_the_backward_pass_is_the_slope_of_the_loss():
    def loss(v1=1, v2=-2, b1=0, b2=-1):
        return np.log1p(np.exp(0.5 - v1 * max(0, 1 + b1) - v2 * max(0, 1 + b2)))

    def push(**start):
        [(name, value)] = start.items()
        return (loss(**{name: value - 1e-6}) - loss()) / 1e-6

    error, pushes, blames = push(b1=0), [push(v1=1), push(v2=-2)], [push(b1=0), push(b2=-1)]
    assert check_blame(error, pushes, blames)
    assert "Look at h2" in said(check_blame(error, pushes, [0.38, -0.76]))
    assert "Look at v2" in said(check_blame(error, [0.38, 0.38], blames))


JUNK = st.sampled_from([..., None, "1", 1j, np.nan, np.inf, 10**400, print, {1}, np.array(1)])


@given(JUNK | st.lists(JUNK, max_size=4) | st.dictionaries(st.sampled_from([*CARD, 1]), JUNK))
def test_nonsense_gets_feedback_and_no_traceback(junk):
    for feedback in [
        *(check(junk) for check in (check_nand, check_veto, check_clash, check_product)),
        check_update(lambda *_: junk),
        check_clash([junk] * 4),
        check_steps(OR, NAND, junk),
        check_parity(junk, [1, -2, 2]),
        check_parity([0, -1, -2], junk),
        check_card(junk, 1),
        check_blame(junk, [0, 0], [0, 0]),
        check_blame(0.38, [0.38, 0], junk),
        check_card(CARD, junk),
    ]:
        assert said(feedback).startswith("Not yet.")
