"""What "Why won't it learn?" says about scikit-learn, which the site's build cannot run."""

import doctest
import re

import pytest
from sklearn.linear_model import LogisticRegression, Perceptron

from straightcut.gates import AND, CORNERS, NAND
from straightcut.site.reading import read_markdown
from tests.support import ROOT

PAGE = ROOT / "docs/going-further/why-wont-it-learn.md"
TEXT = PAGE.read_text(encoding="utf-8")
SNIPPETS = re.findall(r'```\w+ exec="off".*?\n(.*?)```', TEXT, re.DOTALL)


def figures(pattern):
    return [int(figure) for figure in re.search(pattern, TEXT).groups()]


@pytest.fixture(scope="module")
def shown():
    """The names that the page's visible blocks define."""
    names = {}
    for step in read_markdown(TEXT, PAGE.name).steps:
        if step.shown:
            exec(step.code, names)
    return names


def test_the_snippets_print_what_the_page_shows(shown):
    session = doctest.DocTestParser().get_doctest("".join(SNIPPETS), shown, PAGE.name, None, 0)
    assert all(snippet.startswith(">>> ") for snippet in SNIPPETS)
    assert session.examples
    assert doctest.DocTestRunner().run(session).failed == 0


def test_the_score_in_the_sentence_is_the_snippets():
    score = re.search(r"default stops at ([\d.]+%)", TEXT)[1]
    assert score in "".join(SNIPPETS).splitlines()


def test_how_many_seeds_get_nand_wrong():
    wrong, seeds = figures(r"(\d+) of the first (\d+) seeds get NAND wrong")
    models = [Perceptron(random_state=seed).fit(CORNERS, NAND) for seed in range(seeds)]
    assert sum(tuple(model.predict(CORNERS)) != NAND for model in models) == wrong


def test_the_live_run_is_scikit_learns(shown, capsys):
    [patience] = figures(r"has not improved for (\d+) passes")
    model = Perceptron(random_state=0, verbose=1).fit(CORNERS, NAND)
    averages = re.findall(r"Avg\. loss: ([\d.]+)", capsys.readouterr().out)
    w, b, losses = shown["fit"](patience)
    assert patience == model.n_iter_no_change
    assert losses == [float(average) * len(CORNERS) for average in averages]
    assert [*w, b] == [*model.coef_[0], *model.intercept_]


def test_the_live_logistic_model_is_scikit_learns(shown):
    chances = LogisticRegression().fit(CORNERS, AND).predict_proba(CORNERS)[:, 1]
    assert shown["held"] == pytest.approx(chances, abs=1e-3)
