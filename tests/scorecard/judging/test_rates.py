from itertools import product

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.stats import chi2

from straightcut.scorecard import TableError, check
from straightcut.scorecard.judging import interaction
from straightcut.scorecard.judging.regression import log_chance

# Four pooled cells of Swedish motor claims in 1977 (Hallin and Ingenbleek, 1983).
SWEDISH = """Make,Distance,Insured,Claims
7,1,13019.73,482
7,3,11263.43,548
8,1,2884.87,140
8,3,6809.08,270
"""


def rates(text, **options):
    return check(text.encode(), **{"rate": "Claims/Insured", "above": "4.5%", **options})


def claims(seed, shape, mean, logistic=False, boost=1):
    """Counts whose rates or odds multiply, but for one pair of levels that has a boost."""
    random = np.random.default_rng(seed)
    codes = np.array(list(product(*map(range, shape))))
    logs = sum(
        random.normal(0, 0.3, size)[column] for size, column in zip(shape, codes.T, strict=True)
    )
    rate = 0.2 * np.exp(logs) * np.where(codes[:, :2].any(axis=1), 1, boost)
    exposure = np.ceil(5 * mean * random.uniform(0.5, 1.5, len(codes))).astype(int)
    events = (
        random.binomial(exposure, rate / (1 + rate))
        if logistic
        else random.poisson(exposure * rate)
    )
    return pd.DataFrame(codes, columns=[*"PQR"[: len(shape)]]).assign(
        Insured=exposure, Claims=events
    )


def checked(cells, logistic):
    factors = list(cells.columns[:-2])
    above = f"{cells.Claims.sum() / cells.Insured.sum():.6f}"
    if not logistic:
        return check(cells, rate="Claims/Insured", above=above, factors=factors).to_dict()
    sides = (
        cells.assign(Bad="yes", N=cells.Claims),
        cells.assign(Bad="no", N=cells.Insured - cells.Claims),
    )
    return check(pd.concat(sides), rate="Bad", count="N", above=above, factors=factors).to_dict()


def reference(cells, logistic, extra=""):
    terms = f"C(P) + C(Q) + C(R){extra}"
    if logistic:
        return sm.formula.glm(
            f"Claims + I(Insured - Claims) ~ {terms}", cells, family=sm.families.Binomial()
        ).fit()
    return sm.formula.glm(
        f"Claims ~ {terms}", cells, family=sm.families.Poisson(), exposure=cells.Insured
    ).fit()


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


@pytest.mark.filterwarnings("ignore:.*(rank|singular)")
@pytest.mark.parametrize("logistic", [False, True])
@pytest.mark.parametrize("missing", [0, 5])
def test_the_fit_and_each_pair_against_statsmodels(logistic, missing):
    cells = claims(0, (3, 4, 3), 200, logistic, boost=1.3)[: 36 - missing]
    found, plain = checked(cells, logistic), reference(cells, logistic)
    assert len(found["model"]["pairs"]) == 3
    for pair in found["model"]["pairs"]:
        richer = reference(cells, logistic, " + C({}):C({})".format(*pair["factors"]))
        statistic, df = plain.deviance - richer.deviance, plain.df_resid - richer.df_resid
        assert (pair["statistic"], pair["df"]) == (pytest.approx(statistic), df)
        assert pair["p"] == pytest.approx(min(1, 3 * chi2.sf(statistic, df)))
    assert found["interaction"] == min(found["model"]["pairs"], key=lambda pair: pair["p"])
    assert found["interaction"]["factors"] == ["P", "Q"]

    each = found["model"]["relativities"]
    fitted = found["model"]["base"] * np.prod([cells[f].astype(str).map(each[f]) for f in each], 0)
    means = np.asarray(plain.fittedvalues)
    assert fitted == pytest.approx(
        means / (1 - means) if logistic else means / cells.Insured.values
    )
    worst = cells.iloc[np.abs(plain.resid_deviance).argmax()]
    assert found["model"]["furthest"]["factors"] == worst[list("PQR")].astype(str).to_dict()


@pytest.mark.parametrize(
    ("shape", "mean", "logistic"),
    [((3, 3, 3), 50, False), ((3, 3, 3), 1, True), ((10, 10), 1.5, False), ((10, 10), 2, True)],
)
def test_false_alarms_stay_near_the_stated_level(shape, mean, logistic):
    tests = [checked(claims(seed, shape, mean, logistic), logistic) for seed in range(150)]
    alarms = [found["interaction"]["p"] < interaction.LEVEL for found in tests]
    assert 0.005 < np.mean(alarms) < 0.09


@pytest.mark.parametrize("df", [1, 2, 3, 24, 501])
def test_the_chi_squared_tail(df):
    for statistic in 0, 0.01, df, 3 * df, 1200:
        assert log_chance(statistic, df) == pytest.approx(chi2.logsf(statistic, df), abs=1e-9)


def test_a_strong_interaction_leads_the_report_and_gets_no_repair():
    report = rates("A,B,Insured,Claims\n0,0,9e4,900\n0,1,9e4,5000\n1,0,9e4,5000\n1,1,9e4,900")
    assert list(report.parts())[1] == "A and B interact."
    assert (report.to_dict()["repair"], report.to_csv()) == (None, None)


def test_a_level_with_no_events_has_relativity_0_and_tests_nothing():
    found = rates(SWEDISH + "9,1,99999,0\n9,3,500,0\n").to_dict()
    assert found["model"]["relativities"]["Make"]["9"] == 0
    without = rates(SWEDISH).to_dict()["interaction"]
    assert found["interaction"]["statistic"] == pytest.approx(without["statistic"], rel=1e-4)
    assert found["interaction"]["df"] == without["df"] == 1


def test_one_row_for_each_case_is_the_same_as_counts():
    cells = claims(1, (2, 3), 10, logistic=True)
    cases = cells.loc[cells.index.repeat(cells.Insured)]
    bad = cases.groupby(level=0).cumcount() < cases.Claims
    loans = cases[["P", "Q"]].assign(Loan=range(9000, 9000 + len(cases)), Bad=bad)
    found = check(loans, rate="Bad", above=0.15).to_dict()
    assert (list(found["left_out"]), found["cases"]) == (["Loan"], 6)
    assert found["interaction"] == checked(cells, logistic=True)["interaction"]


def test_the_only_factor_is_kept_though_it_never_repeats():
    ages = pd.DataFrame({"Age": range(18, 81), "Insured": 1000, "Claims": range(80, 17, -1)})
    assert check(ages, rate="Claims/Insured", above="5%").to_dict()["factors"] == {"Age": "amount"}


def test_past_the_limit_the_test_is_skipped_and_the_verdict_stands(monkeypatch):
    monkeypatch.setattr(interaction, "MAX_WORK", 10)
    assert "past the limit for the test" in str(rates(SWEDISH))
    assert not rates(SWEDISH).expressible


def test_pooling_is_exact_and_a_tie_is_low():
    text = "A,Insured,Claims\np,0.1,0\np,0.7,4\np,0,0\nq,1,6\nr,0,0\nTotal,1.8,10\n"
    found = rates(text, above=5).to_dict()
    assert found["points"] == {"A": {"p": 0, "q": 1}}
    assert found["notes"] == [
        "Skipped the totals on line 7.",
        "Skipped 1 row whose factors have no exposure.",
    ]


def test_rows_are_pooled_by_the_factors_and_not_by_other_measures():
    lines = [f"{line},{1000.5 + n}" for n, line in enumerate(6 * SWEDISH.splitlines()[1:])]
    found = rates("\n".join(["Make,Distance,Insured,Claims,Paid", *lines])).to_dict()
    assert list(found["left_out"]) == ["Paid"]
    assert [case["lines"][:2] for case in found["conflict"]] == [[2, 6], [3, 7], [4, 8], [5, 9]]
    assert (found["conflict"][0]["events"], found["conflict"][0]["exposure"]) == (2892, 78118.38)


def test_a_rate_near_the_threshold_is_not_rounded_onto_it():
    assert "4.5001% high" in str(rates(SWEDISH.replace("2884.87,140", "1000000,45001")))


def test_only_counts_are_tested():
    report = rates(SWEDISH.replace("482", "482.5"))
    assert report.to_dict()["interaction"] is None
    assert "The events are not counts" in str(report)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (SWEDISH, {"above": None}, "needs a threshold"),
        ("A,Insured,Claims\np,3,1\nq,6,2\n", {}, "every rate is 33.3%"),
        (SWEDISH, {"above": "high"}, "needs a rate such as"),
        (SWEDISH, {"above": "4.5"}, "no rate is above 4.5; .* from 3.7% to 4.87%"),
        (SWEDISH, {"rate": "Claims"}, "needs yes and no, or two columns"),
        (SWEDISH, {"rate": "Claims/Years"}, 'no column "Years"'),
        (SWEDISH, {"outcome": "Make"}, "only one of them"),
        (SWEDISH.replace("2884.87", "0"), {}, 'line 4, column "Insured": .* no exposure'),
        (SWEDISH.replace("140", "-140"), {}, 'line 4, column "Claims": "-140" is negative'),
        (SWEDISH.replace("8,1,", "7,Total,24283.16,1030\n8,1,"), {}, "line 4.* a subtotal"),
    ],
    ids=lambda value: "" if "\n" in str(value) else None,
)
def test_refusals(text, options, message):
    with pytest.raises(TableError, match=message):
        rates(text, **options)
