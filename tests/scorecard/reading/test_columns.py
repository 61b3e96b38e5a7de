from itertools import cycle

import pytest

from straightcut.scorecard import TableError, check
from tests.scorecard.tables import XOR, as_csv, as_xlsx


def column(values, name="X", separator=";", **options):
    """The report on these values, each with both levels of a factor that settles the outcome."""
    rows = [[name, "B", "Y"], *([value, b, b] for value in values for b in "ab")]
    return check(as_csv(rows, separator), **options)


def with_first_column(name, values, times=1):
    """XOR, over and over, after a column of these values."""
    rows = zip(values, cycle(line.split(",") for line in XOR.splitlines()[1:]), strict=False)
    return as_csv([[name, "A", "B", "Y"], *times * [[value, *row] for value, row in rows]])


@pytest.mark.parametrize(
    ("values", "reading"),
    [
        (range(1, 8), "7 bands"),
        (["1.0", "2", "2.0", "3"], "3 bands"),
        ([20, 40, 60], "3 bands"),
        (["60%", "80%", "90%"], "3 bands"),
        (["1.0 l", "1.4 l", "2.0 l"], "3 bands"),
        (["high", "low", "medium"], "3 bands"),
        (["Y", "yes", "No", "FALSE"], "2 levels"),
        (["+", "-"], "2 levels"),
        (["0", "1", "2", "3+"], "4 bands"),
        (["0a", "0b", "1a"], "3 levels"),
        (["EU", "UK", "None"], "3 levels"),
        (["Malmö", " MALMO\u0308", "malmö.", "Lund"], "2 levels"),
        (["2024-01-31", "2024-02-29"], "2 levels"),
        ([f"{n:03}" for n in range(20)], "20 levels"),
        (range(18, 81), "amount, 18 to 80"),
        (["0.5", "1.5e3"], "amount, 0.5 to 1500"),
        (["0,5", "1.234,5"], "amount, 0.5 to 1234.5"),
        (["0.5", "1,234.5", "12,34,567"], "amount, 0.5 to 1234567"),
        (["1\xa0234,5", "−2,5"], "amount, -2.5 to 1234.5"),
        (["0.125", "1.234"], "amount, 0.125 to 1.234"),
        (["£1,200.50", "(£3.25)", "7"], "amount, -3.25 to 1200.5"),
        (["12,5 €", "-3 €"], "amount, -3 to 12.5"),
        (["1.5 kg", "0", "2 KG"], "amount, 0 to 2"),
        (["4.5%", "0", "12 %"], "amount, 0 to 0.12"),
        (["0.1", "0.10000000000000000001"], "amount, 0.1 to 0.10000000000000000001"),
    ],
)
def test_how_a_column_is_read(values, reading):
    options = {"amounts": "X"} if reading.startswith("amount") and len(values) < 9 else {}
    assert f"X ({reading})" in str(column(values, **options))


def test_options_override_the_reading():
    assert column(range(1, 8), amounts="x").to_dict()["factors"]["X"] == "amount"
    assert column([0.5, 1.5, "many"], levels=["X"]).to_dict()["factors"]["X"] == "levels"
    assert list(column("pq", ignore="X").to_dict()["factors"]) == ["B"]
    assert list(column("pq", name="a, b", factors='"a, b", B').to_dict()["factors"]) == [
        "a, b",
        "B",
    ]
    assert check(b"Y,A\nno,1\nyes,2\nyes,3\n", outcome=" y", factors="A").expressible


@pytest.mark.parametrize(
    ("values", "problem"),
    [
        (["1.5", "2.5", ""], "the cell is empty"),
        (["p", "q", "\u200b"], "the cell is empty"),
        (["p", "q", "#REF!"], "#REF! is a spreadsheet error"),
        (["1", "2", "NaN"], 'the cell is "NaN"'),
        (["1.5", "2.5", "about 3"], '"about 3" is not a number'),
        (["1.5", "2.5", "3,5"], '"3,5" is not a number'),
        (["1.5", "2.5", "3k"], '"3k" is not a number'),
        (["$1.5", "$2.5", "€3"], '"€3" is not a number'),
        (["1.5", "2.5", "1e999"], '"1e999" is not a number'),
    ],
)
def test_a_bad_cell_is_named(values, problem):
    with pytest.raises(TableError) as error:
        column(values)
    assert str(error.value).startswith(f'line 6, column "X": {problem}')


def test_what_settles_the_decimal_mark():
    def reading(data, **options):
        return str(check(data, amounts="X", **options)).split("X (amount, ")[1].split(")")[0]

    assert reading(b"X;Y\n5;a\n1.234;b\n", decimal="comma") == "5 to 1234"
    assert reading(b"X;Y\n5;a\n1.234;b\n", decimal="point") == "1.234 to 5"
    assert reading(b"X;Z;Y\n5;0,5;a\n1.234;1;b\n") == "5 to 1234"
    assert reading(b"X,Y\n5,a\n1.234,b\n") == "1.234 to 5"
    assert reading(b'X,Y\n5,a\n"1,234",b\n') == "5 to 1234"
    assert reading(as_xlsx(S=[["X", "Y"], [5, "a"], [1.234, "b"]])) == "1.234 to 5"


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("id", range(1, 5)),
        ("PolicyID", [9041, 17, 552, 78113]),
        ("Name", ["Ash", "Birch", "Cedar", "Elm"]),
        ("", range(4)),
        ("X", [f"P-{n}" for n in range(40)]),
        ("Rule", range(1, 5)),
        ("Notes", ["see 4.2", "", "", ""]),
        ("X", range(1, 41)),
        ("X", [f"{n}A" for n in range(1001, 1041)]),
        ("Account no.", range(10_115, 90_000, 2003)),
        ("X", [f"{n * 7919:x}z" for n in [*range(38), 3, 5]]),
        ("X", [f"{n * 7919:x}z" for n in [*range(398), 3, 5]]),
        ("X", [f"2024-01-{day:02}" for day in range(1, 29)]),
    ],
)
def test_identifiers_are_left_out_and_named(name, values):
    report = check(with_first_column(name, values))
    assert not report.expressible
    assert list(report.to_dict()["factors"]) == ["A", "B"]
    assert f"Left out {name or 'column 1'}," in str(report)


@pytest.mark.parametrize(
    ("name", "values", "times"),
    [
        ("Region", ["north", "south", "east", "west"], 1),
        ("X", [3, 1, 4, 2], 1),
        ("X", [904113, 175521, 552907, 781136], 1),
        ("Policy", ["P1", "P2", "P3", "P4"], 3),
        ("Reason", ["fine", "odd", "rare", "fine"], 1),
    ],
)
def test_a_doubtful_column_is_asked_about_if_it_matters(name, values, times):
    data = with_first_column(name, values, times)
    with pytest.raises(TableError, match=f'"{name}".*and the verdict depends on it'):
        check(data)
    assert not check(data, ignore=name).expressible
    assert check(data, levels=name).expressible
    assert f"Left out {name}" in str(check(data.replace(b"z,q,no", b"z,q,yes")))


def test_honest_columns_that_never_repeat():
    zones = check(b"Zone,Y\n1,no\n2,yes\n3,no\n").to_dict()
    assert zones["points"] == {"Zone": {"1": 0, "2": 1, "3": 0}}
    for name, values in ("Age", [19, 64, 33, 47]), ("Octane number", [91.5, 95.5, 98.5, 87.5]):
        table = as_csv([[name, "B", "Y"], *zip(values, "ppqq", "nyny", strict=True)])
        assert check(table).to_dict()["factors"][name] == "amount"


@pytest.mark.parametrize(
    ("low", "high"),
    [
        ("0", "1"),
        ("-1", "1"),
        ("9", "10"),
        ("No", "Yes"),
        ("accept", "refer"),
        ("no claim", "claim"),
    ],
)
def test_which_outcome_is_high(low, high):
    for rows in [["p", low], ["q", high], ["q", high]], [["q", high], ["p", low], ["p", low]]:
        data = as_csv([["A", "Y"], *rows])
        assert check(data).to_dict()["above"] == high
        assert check(data, above=low).to_dict()["above"] == low


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("A,Y\np,maybe\n" + "p,no\nq,yes\n" * 2, {}, 'line 2, column "Y": "maybe" is a third'),
        ("A,Y\np,no\nq,NO\n", {}, '"Y" is "no" in every row'),
        ("id,Y\n1,no\n2,yes\n3,no\n", {}, 'no factors without "id"'),
        (XOR, {"factors": "A,C"}, 'line 1 has no column "C", only "A", "B" and "Y"'),
        (XOR, {"factors": "A,Y", "outcome": "Y"}, '"Y" is the outcome'),
        (XOR, {"levels": "A", "amounts": "A"}, "both --levels and --amounts"),
        (XOR, {"amounts": "A"}, 'line 2, column "A": "x" is not a number'),
        (XOR, {"above": "4%"}, "without --rate"),
        (XOR, {"sheet": "One"}, "--sheet is for xlsx"),
        (XOR, {"decimal": "dot"}, "point or comma"),
    ],
)
def test_bad_questions(text, options, message):
    with pytest.raises(TableError, match=message):
        check(text.encode(), **options)


def test_the_limit_on_points_columns():
    assert column([f"v{n}" for n in range(201)]).expressible
    with pytest.raises(TableError, match='limit of 300 points columns; "X" has 302 levels'):
        column([f"v{n}" for n in range(302)])
