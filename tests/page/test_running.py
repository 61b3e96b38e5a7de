"""What running a page again means. The browser runs this same code, in Pyodide."""

import pytest

from straightcut.browser import page
from straightcut.site.fences import function_source

FIRES = {"kind": "function", "function": "straightcut.neuron.fires"}
FIRES["code"] = function_source(FIRES["function"])
BIAS = "from straightcut import gates as g, train\nprint(train(g.CORNERS, g.AND).neuron.bias)"


def run(*steps):
    """A string is a visible block. Returns each step's result."""
    steps = [{"code": step} if isinstance(step, str) else step for step in steps]
    defaults = {"kind": "block", "shown": True, "section": "Here"}
    told = {"output": [], "result": []}
    plan = [defaults | {"id": f"s{n}"} | step for n, step in enumerate(steps)]
    page.answer(lambda kind, value: told[kind].append(value), plan)
    return told["result"]


def causes(result):
    return [failure["cause"] for failure in result["failures"]]


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("print('y' in dir()); y = 1", "False"),
        (
            "import numpy as n; print(n.ones(1) / 3); n.set_printoptions(precision=1)",
            "[0.33333333]",
        ),
        ("from straightcut import gates; print(sum(gates.XOR)); gates.XOR = ()", "2"),
        ("import builtins; print(len('a')); builtins.len = None", "1"),
        ("import sys; print(sys.stdin.closed); exit()", "False"),
    ],
)
def test_a_run_leaves_no_trace_on_the_next(code, printed):
    assert [run(code)[0]["printed"] for _ in range(2)] == [f"{printed}\n"] * 2


def test_exit_does_not_break_a_later_help():
    left, helped = run("exit()", "help(len)")
    assert causes(left) == ["SystemExit: None"]
    assert "number of items" in helped["printed"]


def test_an_edit_reaches_later_values_and_claims():
    edited = {"code": "x = 1", "edit": "x = 2"}
    _, value, claim, after = run(
        edited, {"kind": "value", "code": "x"}, {"kind": "claim", "code": "x == 1"}, "print('on')"
    )
    assert (value["printed"], claim["failures"][0]["refuted"]) == ("2", True)
    assert after["printed"] == "on\n"


def test_a_false_assert_does_not_end_its_block():
    [result] = run("assert 1 > 2\nprint('on')\nassert 0, 'why'")
    assert result["printed"] == "on\n"
    assert [(each["line"], each["refuted"]) for each in result["failures"]] == [
        (1, True),
        (3, True),
    ]


@pytest.mark.parametrize("edit", ["x = 1 / 0", "x = (", "def x(): pass\n1 / 0"])
def test_an_older_value_never_stands_in_for_one_that_failed(edit):
    *_, needs, free = run("x, y = 1, 1", {"code": "x = 2", "edit": edit}, "print(x)", "print(y)")
    assert causes(needs) == ["NameError: name 'x' is not defined"]
    assert free["printed"] == "1\n"


def test_an_edited_function_counts_from_the_top_and_for_one_run():
    edit = FIRES | {"edit": FIRES["code"].replace("> 0", ">= 0")}
    assert run(BIAS, edit)[0]["printed"] == "-3\n"
    assert run(BIAS, FIRES)[0]["printed"] == "-2\n"


@pytest.mark.parametrize(("edit", "cause"), [("def f(): 1", "named fires"), ("def", "SyntaxError")])
def test_nothing_runs_without_the_edited_function(edit, cause):
    [result] = run(BIAS, FIRES | {"edit": edit})
    assert cause in causes(result)[0]


def test_only_a_cell_echoes_its_last_value():
    results = run("1 + 1", {"kind": "cell", "code": "1 + 1"}, {"kind": "cell", "code": "1;"})
    assert [result["printed"] for result in results] == ["", "2\n", ""]


def test_a_warning_never_lands_in_a_sentence():
    code = "__import__('sys').stderr.write('hm')"
    shown, value = run(code, {"kind": "value", "code": code, "shown": False})
    assert (shown["printed"], value["printed"]) == ("hm", "2")


def test_a_traceback_names_places_as_the_page_does():
    _, result = run({"code": "def f(x): return 1 / x", "section": "Above"}, "x = 0\nf(x)")
    assert result["failures"][0]["traceback"].splitlines() == [
        "Traceback (most recent call last):",
        "  In this code, line 2",
        "    f(x)",
        "  In the code under “Above”, line 1, in f",
        "    def f(x): return 1 / x",
        "ZeroDivisionError: division by zero",
    ]


@pytest.mark.parametrize(
    ("code", "ending"),
    [
        ("def f(): g()\ndef g(): f()\nf()", "RecursionError"),
        ("raise ValueError('x' * 10**6)", "ValueError: xxx"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("x = (", "SyntaxError"),
        ("while True:\n  try: print('flood')\n  except Exception: pass", "Stopped after printing"),
    ],
)
def test_any_error_is_short(code, ending):
    [result] = run(code)
    lines = result["failures"][0]["traceback"].splitlines()
    assert lines[-1].startswith(ending)
    assert len(lines) <= page.MAX_TRACEBACK
    assert max(map(len, lines)) < 600
    assert len(result["printed"]) <= page.MAX_TEXT
