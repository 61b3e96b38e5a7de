import json
import re
from dataclasses import asdict

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from straightcut import decide
from straightcut.backprop import train_networks
from straightcut.browser.lab import answer
from straightcut.figures.lab import CHOICES, frame, lab
from straightcut.figures.lab_picture import input_plane
from straightcut.lab.diagnosis import diagnose
from straightcut.lab.experiment import LAST_PASS, Experiment, Setting
from tests.figures.test_outline import winding

pytestmark = pytest.mark.filterwarnings("error")

LOANS = "age, income, paid\n20, 15000, 0\n70, 90000, 0\n25, 80000, 1\n65, 20000, 1\n44, 51234.5, 0"
SETTINGS = st.builds(
    Setting,
    **{name: st.sampled_from(list(options)) for name, (_, options) in CHOICES.items()},
    seed=st.integers(0, 9999),
    own=st.just(LOANS),
)


def ending(**changes):
    experiment = Experiment(Setting(**changes))
    moment = experiment.after(LAST_PASS)
    return moment, diagnose(experiment, moment)


def test_any_order_of_asking_gives_the_packages_own_run():
    experiment = Experiment(Setting("ring", 3, "relu", 0.3, 5))
    x, targets = experiment.points.x, experiment.points.targets
    for passes in 70, 0, 131, 71, 20:
        trained = train_networks(
            x, targets, width=3, bend="relu", rate=0.3, seeds=[5], steps=passes
        )
        moment = experiment.after(passes)
        assert (moment.passes, moment.loss) == (passes, trained.loss[0])


@given(SETTINGS, st.sampled_from([0, 7, 60, 250]))
def test_the_score_the_code_and_the_shading_agree(setting, passes):
    experiment, exported = Experiment(setting), {"print": lambda _: None}
    shown, points = frame(experiment, passes), experiment.points
    exec(shown.code, exported)
    answers = exported["answer"](points.rows)
    assert (answers == experiment.after(passes).answers).all()
    assert shown.score.endswith(f" {(answers == points.targets).sum()} of {len(answers)} right")

    assert not re.search(r"\b(nan|inf)\b", shown.picture.svg)
    edges = BeautifulSoup(shown.picture.svg, "html.parser").select(".regions .edge")
    loops = [np.array([at.split(",") for at in edge["points"].split()], float) for edge in edges]
    network, plane = experiment.after(passes).network, input_plane(points)
    for point in points.x[:12]:
        around = point + points.span / 30 * np.array([[0, 0], [1, 1], [1, -1], [-1, 1], [-1, -1]])
        if len(sides := set(network.output(around)[:, 0] > 1e-9)) == 1:
            assert {sum(winding(loop, plane.at(point)) for loop in loops) != 0} == sides


@pytest.mark.parametrize("points", ["corners", "clouds", "ring"])
@pytest.mark.parametrize("shape", [{"width": 0}, {"width": 1}, {"width": 8, "bend": "none"}])
def test_a_straight_network_gets_its_proof_before_any_training(points, shape):
    experiment = Experiment(Setting(points, **shape))
    finding, table = diagnose(experiment, experiment.after(0)), experiment.points
    rows = list(finding.rows)
    assert (finding.headline, len(rows) in (3, 4)) == ("No line can do it.", True)
    assert not decide(table.rows[rows], table.targets[rows]).separable
    assert frame(experiment, 0).picture.svg.count('"knob marked"') == len(rows)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"points": "ring", "width": 6}, "Learned."),
        ({"points": "corners", "seed": 1}, "a 1 on top of a 0"),
        ({"bend": "relu", "seed": 1}, "a dead unit"),
        ({"points": "corners", "bend": "relu", "seed": 1}, "2 dead units"),
        ({"bend": "sigmoid", "rate": 0.01}, "Out of passes"),
        ({"points": "ring", "rate": 10}, "overshoots"),
        ({"points": "own", "own": "0 0 1\n1 1 0\n0 0 0"}, "No network can do it"),
        ({"points": "own", "own": "0 0 1\n1 1 0\n2 2 1", "width": 0}, "in a row"),
        ({"points": "own", "own": "0 0 1\n1 1 0\n-1 1 0\n0 -1 0", "width": 0}, "triangle"),
        ({"points": "own", "own": "0 0 1\n1 1 0", "width": 0}, "Learned."),
    ],
)
def test_the_end_of_a_run_is_explained(changes, words):
    moment, finding = ending(**changes)
    assert words in f"{finding.headline} {finding.detail}"
    assert moment.wrong.any() == (words != "Learned.")


def test_a_run_that_blows_up_ends_on_its_last_sound_network():
    moment, finding = ending(width=8, bend="none", rate=10)
    assert moment.is_last
    assert np.isfinite(moment.loss)
    assert "ran away" in finding.detail


def test_rounding_never_gives_a_straight_network_all_four_corners():
    assert all(ending(points="corners", width=0, seed=seed)[0].wrong.any() for seed in range(4))


def test_the_recording_is_what_python_would_answer():
    figure = lab("", Setting())
    recorded = json.loads(figure.files()["figures/lab.json"])
    assert [each["next"] for each in recorded] == [*(each["passes"] for each in recorded[1:]), None]
    for each in recorded[::9]:
        assert each == answer(None, "frame", asdict(Setting()), passes=each["passes"])
    assert recorded[-1]["picture"] == figure.svg


@pytest.mark.parametrize("own", ["", "1, 1, 1", "x y label"])
def test_with_one_kind_of_point_there_is_nothing_to_train(own):
    setting = asdict(Setting("own", own=own))
    assert answer(None, "frame", setting, passes=5)["headline"] == "Add points."
    assert answer(None, "end", setting) == {"problem": "Add a 1 and a 0 first."}
