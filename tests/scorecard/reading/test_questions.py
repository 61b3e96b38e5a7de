"""Where two readings disagree, `check` asks, and each of its answers leads to a verdict."""

import shlex

import numpy as np
import pytest

from straightcut.cli import main
from straightcut.scorecard import Question, check
from tests.scorecard.tables import lines

CARD, NONE, CLASH = "scorecard", "blind spot", "clash"
TALLY = "D,E,Bad,{} / y,t,yes,9 / y,t,no,91 / y,c,yes,2 / y,c,no,98 / o,t,yes,3 / o,t,no,97 / o,c,yes,8 / o,c,no,92"  # noqa: E501
CLAIMS = "D,E,Policies,Claims / y,t,1200,96 / y,c,900,27 / o,t,4000,120 / o,c,2500,175"


def finding(table, options):
    """The finding, after taking the first answer to any further question."""
    try:
        return check(lines(table), **options).to_dict()["finding"]
    except Question as asked:
        return finding(table, options | asked.choices[0].options)


@pytest.mark.parametrize(
    ("table", "options", "findings"),
    [
        ("Car,basic,full / new,refer,accept / old,accept,refer", {}, [NONE, CARD]),
        ("Utfall,A,B / ja,x,p / nej,x,q / nej,z,p / nej,z,q", {}, [CLASH, CARD]),
        ("A,B,Reason,Y / x,p,ok,0 / x,q,odd,1 / z,p,odd,1 / z,q,ok,0", {}, [NONE, CARD]),
        ("A,B,Grund,Y / x,p,ok,0 / x,q,k1,1 / z,p,k1,1 / z,q,ok,0", {}, [CARD, NONE]),
        ("A,B,Result,By / x,p,0,u / x,q,1,u / z,p,1,v / z,q,0,w", {}, [CARD, NONE]),
        ("Loan reason,B,Y / car,p,0 / home,p,1 / ,q,1", {}, [CLASH, CARD]),
        ("Plan name,B,Y / u,p,0 / v,p,1 / w,q,1", {}, [CLASH, CARD]),
        ("A,B,Y / x,x,1 / x,-,0 / -,x,0 / -,-,0", {}, [CLASH, CARD]),
        ("A,B,Y / all,p,1 / u,q,1 / v,q,0 / u,p,0", {}, [CLASH, CARD]),
        ("A,B,Y / u,p,0 / u,q,1 / ,p,1 / NA,q,1 / v,p,1", {}, [CLASH, CARD, CLASH]),
        ("A,B,Y / u,p,0 / u,q,1 / ,p,1 / v,p,1", {"factors": "A,B"}, [CLASH, CARD]),
        ("A,B,Y / x,p,refer / x,q,decline / z,p,accept / z,q,refer", {}, [CARD]),
        ("Sum\tY / $150,000\t1 / $900\t0 / $20\t0", {}, [CARD, NONE]),
        (TALLY.format("Count"), {}, [NONE, CARD, CLASH]),
        (TALLY.format("Loans"), {"outcome": "Bad"}, [NONE, CARD, CLASH]),
        ("If,Rule 1,Rule 2 / Young,Y,N / Refer,N,Y", {}, [NONE]),
        ("A,B,Y / u,p,1 / u,<>p,0 / v,p,0 / v,<>p,1 / u,q,1", {}, [CLASH, NONE]),
        ("A,B,Y / u,p,1 / ditto,q,0 / v,p,0 / ditto,q,1", {}, [CLASH, CLASH, CLASH]),
        ("A,B,van,bus / x,p,refer,accept / x,q,accept,refer / z,p,refer,accept", {}, [CARD, CARD]),
        (CLAIMS, {"rate": "Claims/Policies"}, [NONE]),
        (
            "D,E,Big,N,C / y,t,2,100,9 / y,c,0,100,1 / o,t,0,100,2 / o,c,3,100,8",
            {"rate": "C/N", "above": "5%"},
            [NONE, CARD],
        ),
    ],
)
def test_each_answer_leads_to_its_verdict(table, options, findings):
    with pytest.raises(Question) as asked:
        check(lines(table), **options)
    assert [finding(table, options | each.options) for each in asked.value.choices] == findings


@pytest.mark.parametrize(
    ("table", "outcome", "factors"),
    [
        ("Decision,A,B / refer,x,p / accept,x,q / accept,z,p / accept,z,q", "Decision", "A B"),
        ("A,Call,B / x,refer,p / x,accept,q / z,accept,p / z,accept,q", "Call", "A B"),
        ("Test result,B,Treat / 0,p,0 / 0,q,0 / 1,p,0 / 1,q,1", "Treat", "Test result B"),
        ("A,B,Y,Notes / x,p,0,see 4 / x,q,1, / z,p,1, / z,q,0,", "Y", "A B"),
        ("Policy,B,Y / one,p,0 / two,p,0 / big,p,1 / top,p,1 / top,q,1", "Y", "Policy B"),
        (",A,B,C / 0,0,0,0 / 1,0,1,1 / 2,1,0,1 / 3,1,1,0", "C", "A B"),
        (",minor,major / rare,leave,leave / often,leave,act", "Outcome", "Row Column"),
        (",,p,q / Chance,x,leave,act / ,z,act,act", "Outcome", "Row Column"),
        (",p,q,Notes / x,leave,act,new / z,act,act,", "Outcome", "Row Column"),
        ("Score \\ LTV,<=60,>60 / <700,Y,N / 700+,Y,", "Outcome", "Score LTV"),
    ],
)
def test_no_question_where_there_is_one_sound_reading(table, outcome, factors):
    found = check(lines(table)).to_dict()
    assert (found["outcome"], " ".join(found["factors"])) == (outcome, factors)


def test_an_amount_that_splits_loans_into_tiny_cells_is_asked_about():
    random = np.random.default_rng(0)
    loans = [
        f"{grade},{random.integers(10, 60)}00,{int(random.random() < risk)}"
        for grade, risk in 200 * [("a", 0.05), ("b", 0.4)]
    ]
    table, options = " / ".join(["Grade,Sum,Bad", *loans]), {"rate": "Bad", "above": "20%"}
    with pytest.raises(Question, match='"Sum" may split') as asked:
        check(lines(table), **options)
    assert [finding(table, options | each.options) for each in asked.value.choices] == [NONE, CARD]


def test_keeping_a_column_keeps_it_an_amount():
    with pytest.raises(Question) as asked:
        check(lines("Age,A,B,Y / 19,x,p,0 / 64,x,q,1 / 33,z,p,1 / 47,z,q,0"))
    assert asked.value.choices[0].options == {"amounts": "Age"}


def test_a_claims_table_leads_to_its_rate():
    with pytest.raises(Question) as asked:
        check(lines(CLAIMS))
    assert asked.value.choices[0].options == {"rate": "Claims/Policies"}


def test_a_table_of_policies_leads_to_its_rate():
    with pytest.raises(Question) as asked:
        check(lines("Area,Years,Claims,Paid / a,1.5,0,0 / b,0.9,1,730 / a,1,1,95 / b,1,0,0"))
    assert asked.value.choices[0].options == {"rate": "Claims/Years"}


def test_the_flags_in_a_question_can_be_added_to_the_command(tmp_path, capsys):
    path = tmp_path / "rules.csv"
    rows = "k,x,p,ok,-1 / k,x,q,odd,0 / k,z,p,odd,1 / k,z,q,ok,-1"
    path.write_bytes(lines(f'K,A,B,"Reason, $why",Y / {rows}'))
    command = ["check", str(path), "--ignore", "K"]
    for _ in range(2):
        assert main(command) == 2
        answer = capsys.readouterr().err.partition(": --")[2].partition(". ")[0]
        command += shlex.split(f"--{answer}")
    assert main(command) == 1
    assert "Factors: A (2 levels) and B (2 levels)." in capsys.readouterr().out
