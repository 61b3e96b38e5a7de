import csv
import io
import json
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_iris

from straightcut.scorecard import EXAMPLE, check
from straightcut.scorecard.judging import repair
from straightcut.scorecard.judging.effort import Effort
from tests.scorecard.tables import XOR, as_csv, fits, labelled, one_hot, outcomes, separable

CUBE = list(product("ab", repeat=3))


def judged(points, targets, **options):
    rows = labelled(points, targets)
    report = check(as_csv(rows), **options)
    return rows, json.loads(json.dumps(report.to_dict())), str(report)


def conflict_rows(found):
    return [case["lines"][0] - 2 for case in found["conflict"]]


def test_only_xor_and_its_opposite_are_impossible():
    impossible = []
    for targets in list(product([0, 1], repeat=4))[1:-1]:
        rows, found, _ = judged(list(product("ab", repeat=2)), targets)
        assert fits(found if found["expressible"] else found["repair"], rows)
        if found["expressible"]:
            assert max(max(points.values()) for points in found["points"].values()) == 1
        else:
            impossible.append(targets)
    assert impossible == [(0, 1, 1, 0), (1, 0, 0, 1)]


@settings(max_examples=30)
@given(
    st.dictionaries(
        st.sampled_from(list(product("abc", "ab", "ab"))), st.booleans(), min_size=7, max_size=9
    )
)
def test_every_claim_against_linprog(table):
    targets = np.array(list(table.values()))
    assume(0 < targets.sum() < len(targets))
    rows, found, _ = judged(list(table), targets)
    points = one_hot(list(table))
    assert found["expressible"] == separable(points, targets)
    assert fits(found if found["expressible"] else found["repair"], rows)
    if not found["expressible"]:
        conflict = conflict_rows(found)
        assert not separable(points[conflict], targets[conflict])
        assert found["proved_fewest"]
        if len(conflict) > 4:
            fewer = map(list, combinations(range(len(table)), len(conflict) - 1))
            assert all(separable(points[some], targets[some]) for some in fewer)


def test_a_conflict_that_needs_five_rows():
    _, found, text = judged(["aaa", "bbb", "baa", "aba", "aab"], [1, 1, 0, 0, 0])
    assert (conflict_rows(found), found["proved_fewest"]) == ([0, 1, 2, 3, 4], True)
    assert "Take lines 2 (2 times) and 3. Then take lines 4, 5 and 6." in text


@pytest.mark.parametrize("rule", [0b01101001, 0b00011000, 0b00010110, 0b01100000, 0b00011011])
def test_fewest_combined_factors_against_trying_them_all(rule):
    targets = [rule >> place & 1 for place in range(8)]
    rows, found, _ = judged(CUBE, targets)
    terms = [
        [all(want in (level, "*") for want, level in zip(term, row, strict=True)) for row in CUBE]
        for term in product("ab*", repeat=3)
    ]
    one_will_do = any(separable(np.column_stack([one_hot(CUBE), term]), targets) for term in terms)
    assert len(found["repair"]["combined"]) == (1 if one_will_do else 2)
    assert found["repair"]["proved_fewest"]
    assert fits(found["repair"], rows)


def test_a_search_cut_short_claims_no_proof(monkeypatch):
    monkeypatch.setattr(repair, "Effort", lambda left=0: Effort(left))
    _, found, text = judged(CUBE, [row.count("a") % 2 for row in CUBE])
    assert not found["repair"]["proved_fewest"]
    assert "not proved to be the fewest" in text


def test_planted_interactions_are_found_in_a_large_table():
    points = np.array(list(product(range(7), repeat=4)))
    a, b, c, _ = points.T
    totals = points.sum(axis=1) + 6 * ((a == 1) & (b == 2)) - 7 * ((b == 4) & (c == 5))
    rows, found, _ = judged(points, totals > 12)
    assert (len(found["conflict"]), found["proved_fewest"]) == (4, True)
    terms = [[(c["factor"], c["is"]) for c in term["when"]] for term in found["repair"]["combined"]]
    assert sorted(terms) == [[("A", "1"), ("B", "2")], [("B", "4"), ("C", "5")]]
    assert fits(found["repair"], rows)


def test_noise_gets_no_repair():
    points = list(product(range(7), repeat=4))
    report = check(as_csv(labelled(points, np.random.default_rng(0).integers(2, size=7**4))))
    assert (report.to_dict()["repair"], report.to_csv()) == (None, None)
    assert "No short repair was found" in str(report)


def test_a_clash_is_its_own_finding():
    report = check((XOR + "X,p,yes\nx,p,no\n").encode())
    found = report.to_dict()
    assert (found["expressible"], found["finding"], found["clashes"]) == (False, "clash", 1)
    assert [case["lines"] for case in found["conflict"]] == [[2, 7], [6]]
    assert (report.conflict_lines, report.to_csv()) == ([2, 6, 7], None)
    assert "No model can fit this table" in str(report)


def test_a_band_repairs_an_amount():
    rows, found, text = judged([[age] for age in range(18, 81)], [*[1] * 7, *[0] * 46, *[1] * 10])
    assert (len(found["conflict"]), found["banding_would_do"]) == (3, True)
    assert "points per unit of A. Banding would do." in text
    assert len(found["repair"]["combined"]) == 1
    assert fits(found["repair"], rows)


def test_banding_cannot_repair_xor():
    rows, found, text = judged(list(product([0.5, 1.5], repeat=2)), [0, 1, 1, 0], amounts="A,B")
    assert found["banding_would_do"] is False
    assert "Banding would not do" in text
    assert fits(found["repair"], rows)


def test_amounts_are_exact():
    _, found, _ = judged([[0.1, 0.9], [0.2, 0.8], [0.3, 0.7]], [0, 1, 0])
    assert not found["expressible"]
    rows, found, _ = judged([[10**20], [10**20 + 1], [0]], [0, 1, 0])
    assert fits(found, rows)


@pytest.mark.parametrize("digits", [0, 2, 11])
def test_large_sums_keep_the_points_small(digits):
    values = np.random.default_rng(0).uniform(1000, 50_000, 30).round(digits).tolist()
    points = list(product("ab", values))
    rows, found, text = judged(points, [value > (20e3, 35e3)[a == "a"] for a, value in points])
    assert "per 1000" in text
    assert max(found["points"]["A"].values()) < 100
    assert fits(found, rows)
    assert outcomes(found, rows, float) == outcomes(found, rows)


def test_no_total_sits_where_rounding_could_tip_it():
    rows, found, _ = judged(
        [[0.2, 0.1], [0.1, 0.2], [0.2, 0.2], [0.3, 0], [0.4, 0]], [0, 0, 1, 0, 1], amounts="A,B"
    )
    assert outcomes(found, rows, float) == ["0", "0", "1", "0", "1"]


def test_iris():
    points, species = load_iris(return_X_y=True)
    rows, found, _ = judged(points, species == 0)
    assert fits(found, rows)
    rows, found, text = judged(points[50:], species[50:] == 1)
    assert not separable(points[50:][conflict_rows(found)], species[50:][conflict_rows(found)] == 1)
    assert not found["proved_fewest"]
    assert "A smaller set may exist" in text
    assert fits(found["repair"], rows)


def test_the_example():
    report = check(EXAMPLE)
    rows = list(csv.reader(EXAMPLE.read_text(encoding="utf-8").splitlines()))
    assert report.conflict_lines == [2, 3, 4, 5]
    assert len(report.to_dict()["repair"]["combined"]) == 1
    assert fits(report.to_dict()["repair"], rows)
    assert str(report).isascii()


def test_long_names_leave_no_wide_table():
    text = str(check(XOR.replace("A", "A" * 30).replace("x", "x" * 30).encode()))
    assert max(len(line) for line in text.splitlines() if "  " in line) <= 44


def test_the_download_matches_the_scorecard_and_runs_nothing():
    rows = [["=A", "Y"], *2 * [["@x", "+no"], ["-1", "+no"], ["a;=b", "=yes"]]]
    report = check(as_csv(rows), above="=yes")
    assert list(csv.reader(io.StringIO(report.to_csv()))) == [
        ["Factor", "Level", "Points"],
        ["'=A", "'@x", "0"],
        ["'=A", "-1", "0"],
        ["'=A", "a;'=b", "1"],
        ["Cut-off", "'=yes if the total is above this, else +no", "0"],
    ]


@pytest.mark.parametrize("level", ["2-5", "1/2", "007", "3E5", "May-24", "1:30", "(5)", "9" * 16])
def test_the_download_keeps_levels_from_turning_into_dates_or_numbers(level):
    rows = list(csv.reader(check(as_csv([["A", "Y"], [level, 0], ["x", 1]])).to_csv().splitlines()))
    assert [row[1] for row in rows[1:3]] == [f"'{level}", "x"]


def test_a_repair_may_use_a_range_of_bands():
    points = list(product([18, 21, 25, 30, 45, 60, 70], range(1, 6)))
    rows, found, text = judged(
        points, [(a < 30 and b > 3) or (a > 45 and b < 3) for a, b in points]
    )
    assert "if A is 60 or more and B is 2 or less." in text
    assert len(found["repair"]["combined"]) == 1
    assert fits(found["repair"], rows)


@pytest.mark.parametrize("seed", range(30))
def test_points_run_in_order_if_they_can(seed):
    random = np.random.default_rng(seed)
    points = random.permutation(list(product(range(5), range(4), range(3))))[:25]
    steps = [random.integers(4, size=5).cumsum() * random.choice([-1, 1]) for _ in range(3)]
    totals = sum(each[codes] for each, codes in zip(steps, points.T, strict=True))
    rows, found, _ = judged(points, totals >= np.mean(totals), levels="A,B,C")
    assert fits(found, rows)
    for levels in found["points"].values():
        assert list(levels.values()) in (sorted(levels.values()), sorted(levels.values())[::-1])


def test_points_go_to_yes_and_idle_factors_take_one_line():
    points = list(product(["yes", "no"], repeat=6))
    rows = [[*"ABCDEF", "Plan"]]
    rows += [[*row, "stay" if row[:4].count("yes") > 1 else "go"] for row in points]
    report = check(as_csv(rows))
    assert report.to_dict()["points"]["A"] == {"no": 0, "yes": 1}
    assert (report.to_dict()["cutoff"], report.to_dict()["above"]) == (1, "stay")
    assert "E and F earn nothing." in str(report)
    assert check(as_csv(rows), above="go").to_dict()["points"]["A"] == {"no": 0, "yes": -1}


@pytest.mark.parametrize("seed", range(40))
def test_ordered_outcomes_against_linprog(seed):
    random, words = np.random.default_rng(seed), ["accept", "refer", "query", "decline"]
    points = np.array(list(product(range(3), range(2), range(2))))
    ranks = (points.sum(axis=1) - (random.random(len(points)) < 0.25)).clip(0, 3)
    rows = [[*"ABC", "Y"], *([*row, words[rank]] for row, rank in zip(points, ranks, strict=True))]
    used = np.unique(ranks)
    pairs = list(product(range(len(points)), range(len(used) - 1)))  # each row with each cut-off
    inputs = one_hot([[*points[row], cut] for row, cut in pairs])
    found = check(as_csv(rows), order=words).to_dict()
    assert found["expressible"] == separable(inputs, [ranks[row] > used[cut] for row, cut in pairs])
    assert fits(found if found["expressible"] else found["repair"], rows)


def test_each_cut_off_alone_is_not_enough():
    table = b"A,B,Y\nx,p,accept\nx,q,decline\nz,p,refer\nz,q,refer\n"
    assert not check(table, order="accept,refer,decline").expressible
    for merged in b"accept", b"decline":
        assert check(table.replace(b"refer", merged)).expressible


def test_the_verdict_does_not_wait_for_the_repair(monkeypatch):
    monkeypatch.setattr(repair, "add_terms", lambda *_: 1 / 0)
    parts = check(EXAMPLE).parts()
    assert [next(parts), next(parts)][1] == "No scorecard can express this table."
    with pytest.raises(ZeroDivisionError):
        list(parts)
