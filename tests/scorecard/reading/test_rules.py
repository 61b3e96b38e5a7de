"""Cells that cover several values: wild cards, lists and ranges."""

from itertools import product

import numpy as np
import pytest

from straightcut.scorecard import TableError, check
from tests.scorecard.tables import as_csv, lines, one_hot, separable

FORMS = {
    "<{a}": lambda x, a, b: x < a,
    "under {a}": lambda x, a, b: x < a,
    "≤ {a}": lambda x, a, b: x <= a,
    "{a} or less": lambda x, a, b: x <= a,
    ">{a}": lambda x, a, b: x > a,
    "{a}+": lambda x, a, b: x >= a,
    "[{a}..{b}]": lambda x, a, b: a <= x <= b,
    "({a}, {b}]": lambda x, a, b: a < x <= b,
    "[{a},{b})": lambda x, a, b: a <= x < b,
    "{a} <= x < {b}": lambda x, a, b: a <= x < b,
    ">{a} and <={b}": lambda x, a, b: a < x <= b,
}


def random_rules(seed):
    """Rules on two numbers and a word, and for each rule the cases that it covers."""
    random, rules = np.random.default_rng(seed), []
    for place in range(random.integers(3, 16)):
        cells, covered = [], []
        for _ in range(2):
            form, a = random.choice(list(FORMS)), int(random.integers(-3, 9))
            b = a + int(random.integers(1, 7))
            wild = place > 1 and random.random() < 0.3
            cells.append("-" if wild else form.format(a=a, b=b))
            covered.append([x for x in range(-4, 17) if wild or FORMS[form](x, a, b)])
        word = "pq"[place] if place < 2 else random.choice(["p", "q"])
        rules.append(([*cells, word, place % 2 ^ (place > 2)], list(product(*covered, word))))
    return rules


@pytest.mark.parametrize("first_match", [False, True])
def test_ranges_against_trying_every_value(first_match):
    seen = set()
    for seed in range(80):
        rules, outcomes = [], {}
        for row, cases in random_rules(seed):
            if seed % 4 and any(outcomes.get(case, {row[-1]}) != {row[-1]} for case in cases):
                continue  # or nearly every table would be a clash
            rules.append(row)
            for case in cases:
                if not (first_match and case in outcomes):
                    outcomes.setdefault(case, set()).add(row[-1])
        expected = "clash"
        if max(map(len, outcomes.values())) == 1:
            fits = separable(one_hot(list(outcomes)), [max(each) for each in outcomes.values()])
            expected = "scorecard" if fits else "blind spot"
        table = as_csv([["A", "B", "C", "Y"], *rules])
        found = check(table, factors="A,B,C", first_match=first_match).to_dict()
        assert found["finding"] == expected, seed
        seen.add(expected)
    assert len(seen) == 3 - first_match


def levels(*cells, **options):
    rows = [["X", "B", "Y"], *([cell, b, b] for cell in cells for b in "ab")]
    found = check(as_csv(rows), **options).to_dict()
    return list(found["points"]["X"]), " ".join(found["notes"])


@pytest.mark.parametrize(
    "bands",
    [
        ["<25", "25-59", "60+"],
        ["0-24", "25-59", "60-"],
        ["0-10", "10-20", "20 and over"],
        ["0", "1 to 2", "3 or more"],
        ["under £20k", "£20k–£1m", "over £1m"],
        ["up to 9,999", "10-20k", "more than 20,000"],
        ["<0,5", "0,5 - 1,5", ">1,5"],
        ["0-59.99%", "60-79.99%", ">=80%"],
        ["below -10", "-10--1", "0 to 5"],
        ["<1 year", "1-2 years", "3+ years"],
        ["(-inf, 25.0]", "(25.0, 60.0]", "(60.0, inf]"],
        ["[-inf, 25.0)", "[25.0, 60.0)", "[60.0, inf)"],
        ["X < 5", "5 <= X < 9", "X >= 9"],
    ],
)
def test_bands_are_put_in_order_with_no_gap(bands):
    found, notes = levels(*bands[::-1])
    assert found == bands
    assert "No range" not in notes


def test_what_only_looks_like_ranges():
    for labels in ["1-2 years", "<6 months"], ["2024-25", "2023-24"], ["Zone 2", "Zone 1"]:
        assert levels(*labels)[0] == labels


@pytest.mark.parametrize(
    "cells",
    [
        ["<6 months", "1 year+", "<1 year"],
        ["<=75%", ">75%", "0.6"],
        ["25-70", "<25", "<25 or >70"],
        ["over 25", "over 40", "not over 25"],
        ["850-700", "699-300", "850-650"],
        ["<25", "25+", "All ages"],
        ["A", "D", "A-C"],
    ],
)
def test_a_cell_that_may_cover_others_is_not_quietly_a_label(cells):
    table = as_csv([["X", "B", "Y"], *zip([*cells, cells[0]], "ppqq", "0110", strict=True)])
    with pytest.raises(TableError, match=r"may cover several values.*--literal X"):
        check(table)
    assert list(check(table, literal="X").to_dict()["factors"]) == ["X", "B"]


@pytest.mark.parametrize("cell", ["1, 3", "1 or 3", "1;3"])
def test_two_numbers_in_a_list_are_no_range(cell):
    table = as_csv([["X", "B", "Y"], [1, "p", 0], [2, "p", 1], [2, "q", 0], [cell, "q", 1]])
    assert check(table).to_dict()["finding"] == "blind spot"


@pytest.mark.parametrize("cells", [["van", "bus", "-"], ["<25", "25+", "unknown"]])
def test_a_column_with_a_rule_in_it_is_no_identifier(cells):
    table = as_csv([["X", "B", "Y"], *zip(cells, "ppq", "010", strict=True)])
    assert list(check(table).to_dict()["factors"]) == ["X", "B"]


def test_many_ranges_and_a_number_are_no_identifier():
    cells = [0, *(f"{low}-{low + 4}" for low in range(1, 150, 5))]
    table = as_csv([["X", "B", "Y"], *([cell, n % 2, n % 2] for n, cell in enumerate(cells))])
    assert list(check(table).to_dict()["factors"]) == ["X", "B"]


def test_overlaps_gaps_and_missing_combinations_are_reported():
    found, notes = levels("18-30", "25-39", "50+")
    assert found == [">=18 and <25", "25 to 30", ">30 and <=39", "50+"]
    assert "No range of X covers >39 and <50." in notes
    assert "Rows overlap in 2 combinations, as lines 2 and 4 do." in notes
    assert "meet at 10" in levels("0-10", "10-20")[1]
    text = str(check(lines("A,B,Y / x,p,no / x,q,yes / z,p,yes")))
    assert "1 of 4 combinations is missing." in text


def test_ends_count_unless_the_ranges_are_plainly_labels():
    table = lines("Age,Car,Y / 18-25,a,no / 26-40,a,yes / 18-24,b,no / 25-40,b,no / 25,a,yes")
    assert check(table).to_dict()["conflict"][0]["factors"] == {"Age": "25", "Car": "a"}


@pytest.mark.parametrize("mark", ["-", "*", "Any", "–"])
def test_a_wild_card_is_not_a_level(mark):
    table = lines("A,B,C,Y / u,u,@,1 / @,v,u,1 / v,u,@,0 / @,v,v,0".replace("@", mark))
    assert check(table).to_dict()["finding"] == "blind spot"
    assert check(table, literal="A,C").expressible


def test_a_wild_card_covers_more_than_the_one_value_named():
    assert levels("sports", "-")[0] == ["sports", "other"]
    assert levels("<25", "-")[0] == ["<25", ">=25"]


@pytest.mark.parametrize("cell", ["van, bus", "van or bus", "not car", '"van","bus"'])
def test_lists(cell):
    assert sorted(levels("car", "van", "bus", cell)[0]) == ["bus", "car", "van"]


def test_not_covers_the_members_of_a_list_and_not_the_list_itself():
    assert sorted(levels("car", "van", "van or bus", "not car")[0]) == ["bus", "car", "van"]


def test_a_default_row_applies_where_no_other_does():
    for last in "-,-,accept", "otherwise,-,accept":
        found = check(lines(f"Age,Car,Y / <25,-,refer / -,sports,refer / {last}")).to_dict()
        assert found["points"] == {"Age": {"<25": 1, ">=25": 0}, "Car": {"sports": 1, "other": 0}}


def test_two_columns_of_bounds_are_not_quietly_two_amounts():
    table = lines("Age from,Age to,Car,Y / 18,24,a,1 / 25,99,a,0 / 18,69,b,0 / 70,99,b,1")
    with pytest.raises(TableError, match=r"ends of a range.*--amounts 'Age from,Age to'"):
        check(table)
    assert len(check(table, amounts="Age from,Age to").to_dict()["factors"]) == 3


def test_too_many_combinations_are_refused_before_they_are_made():
    rows = [
        [*(f"c{n}" for n in range(200)), "Y"],
        *([word] * 200 + [word == "a"] for word in "-ab"),
    ]
    with pytest.raises(TableError, match="limit of 250,000 combinations"):
        check(as_csv(rows))
