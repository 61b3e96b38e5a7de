import csv
import io
import json
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_iris

from straightcut.scorecard import EXAMPLE, check, repair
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
    monkeypatch.setattr(repair, "EFFORT", 0)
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
    assert str(report).startswith("No model can fit this table")


def test_a_band_repairs_an_amount():
    rows, found, text = judged([[age] for age in range(18, 81)], [*[1] * 7, *[0] * 46, *[1] * 10])
    assert (len(found["conflict"]), found["banding_would_do"]) == (3, True)
    assert "points per unit of A. Banding would do." in text
    assert len(found["repair"]["combined"]) == 1
    assert fits(found["repair"], rows)


def test_banding_cannot_repair_xor():
    rows, found, text = judged(list(product([0.5, 1.5], repeat=2)), [0, 1, 1, 0])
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
        [[0.2, 0.1], [0.1, 0.2], [0.2, 0.2], [0.3, 0], [0.4, 0]], [0, 0, 1, 0, 1]
    )
    assert outcomes(found, rows, float) == ["0", "0", "1", "0", "1"]


def test_iris():
    points, species = load_iris(return_X_y=True)
    rows, found, _ = judged(points, species == 0)
    assert fits(found, rows)
    rows, found, text = judged(points[50:], species[50:] == 1)
    assert not separable(points[50:][conflict_rows(found)], species[50:][conflict_rows(found)] == 1)
    assert not found["proved_fewest"]
    assert "a smaller set may exist" in text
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
