from itertools import product

import numpy as np
import pytest
from scipy.stats import poisson
from sklearn.linear_model import PoissonRegressor

from straightcut.scorecard import TableError, check
from straightcut.scorecard.cases import Cases
from straightcut.scorecard.factors import Factor
from straightcut.scorecard.rates import expected_events
from tests.scorecard.tables import as_csv, one_hot

# Four pooled cells of Swedish motor claims in 1977 (Hallin and Ingenbleek, 1983).
SWEDISH = """Make,Distance,Insured,Claims
7,1,13019.73,482
7,3,11263.43,548
8,1,2884.87,140
8,3,6809.08,270
"""


def rates(text, **options):
    return check(text.encode(), **{"rate": "Claims/Insured", "above": "4.5%", **options})


def poisson_means(codes, events, exposure):
    model = PoissonRegressor(alpha=0, tol=1e-12, max_iter=1000)
    return model.fit(one_hot(codes), events / exposure, exposure).predict(one_hot(codes)) * exposure


def test_the_swedish_cells_are_xor():
    report = rates(SWEDISH)
    assert [case["outcome"] for case in report.to_dict()["conflict"]] == [
        "low",
        "high",
        "high",
        "low",
    ]
    assert "3.7% low" in str(report)
    assert report.to_dict() == rates(SWEDISH, above=0.045).to_dict()
    assert str(report) == str(rates(SWEDISH, above="4,5 %", rate=" claims / INSURED"))


def test_the_simulation_matches_the_exact_chance():
    rows = np.array([[0, 0, 200, 6], [0, 1, 200, 12], [1, 0, 200, 12], [1, 1, 200, 7]])
    high = poisson.sf(9, poisson_means(rows[:, :2], rows[:, 3], rows[:, 2]))
    chance = sum(np.where(xor, high, 1 - high).prod() for xor in ([0, 1, 1, 0], [1, 0, 0, 1]))
    report = rates(as_csv([["A", "B", "Insured", "Claims"], *rows]).decode())
    simulation = report.to_dict()["simulation"]
    assert simulation["inexpressible"] / simulation["trials"] == pytest.approx(chance, abs=0.03)
    assert "not evidence of an interaction" in str(report)


def test_a_strong_interaction_is_called_one_with_care():
    text = str(rates("A,B,Insured,Claims\n0,0,9e4,900\n0,1,9e4,5000\n1,0,9e4,5000\n1,1,9e4,900"))
    assert "suggests a real interaction, unless you picked these cells" in text


def test_expected_events_are_those_of_a_poisson_regression():
    random = np.random.default_rng(0)
    codes = np.array(list(product(range(3), range(4), range(2))))[:-3]
    events, exposure = random.integers(1, 50, len(codes)), random.uniform(100, 900, len(codes))
    factors = [Factor("", np.unique(column), column) for column in codes.T]
    found = expected_events(Cases(factors, events > 0), events, exposure)
    assert found == pytest.approx(poisson_means(codes, events, exposure), rel=1e-4)


def test_pooling_is_exact_and_a_tie_is_low():
    text = "A,Insured,Claims\np,0.1,0\np,0.7,4\np,0,0\nq,1,6\nr,0,0\nTotal,1.8,10\n"
    found = rates(text, above=5).to_dict()
    assert found["points"] == {"A": {"p": 0, "q": 1}}
    assert found["notes"] == [
        "Skipped the totals on line 7.",
        "Skipped 1 row whose factors have no exposure.",
    ]


def test_rows_are_pooled_by_the_factors_and_not_by_other_measures():
    lines = [f"{line},{1000.5 + n}" for n, line in enumerate(2 * SWEDISH.splitlines()[1:])]
    found = rates("\n".join(["Make,Distance,Insured,Claims,Paid", *lines])).to_dict()
    assert list(found["left_out"]) == ["Paid"]
    assert [case["lines"] for case in found["conflict"]] == [[2, 6], [3, 7], [4, 8], [5, 9]]
    assert (found["conflict"][0]["events"], found["conflict"][0]["exposure"]) == (964, 26039.46)


def test_a_rate_near_the_threshold_is_not_rounded_onto_it():
    assert "4.5001% high" in str(rates(SWEDISH.replace("2884.87,140", "1000000,45001")))


def test_only_counts_are_simulated():
    report = rates(SWEDISH.replace("482", "482.5"))
    assert report.to_dict()["simulation"] is None
    assert "noise was not simulated" in str(report)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (SWEDISH, {"above": None}, "needs a threshold"),
        (SWEDISH, {"above": "high"}, "needs a rate such as"),
        (SWEDISH, {"above": "4.5"}, "no rate is above 4.5, .* from 0.037 to 0.0487"),
        (SWEDISH, {"rate": "Claims"}, "needs two columns"),
        (SWEDISH, {"rate": "Claims/Years"}, 'no column "Years"'),
        (SWEDISH, {"outcome": "Make"}, "only one of them"),
        (SWEDISH.replace("2884.87", "0"), {}, 'line 4, column "Insured": .* no exposure'),
        (SWEDISH.replace("140", "-140"), {}, 'line 4, column "Claims": -140 is negative'),
        (SWEDISH.replace("8,1,", "7,Total,24283.16,1030\n8,1,"), {}, "line 4.* a subtotal"),
    ],
    ids=lambda value: "" if "\n" in str(value) else None,
)
def test_refusals(text, options, message):
    with pytest.raises(TableError, match=message):
        rates(text, **options)
