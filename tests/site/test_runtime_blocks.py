"""What running a block means. The browser runs this same code, in Pyodide."""

import sys

import pytest

from straightcut.browser import blocks


@pytest.fixture(autouse=True)
def own_modules(monkeypatch):
    """Running a block replaces `__main__` and the package, which other tests are using."""

    def replaced():
        return [name for name in sys.modules if name.startswith(("straightcut", "__main__"))]

    monkeypatch.setattr(blocks, "_kept", {})
    before = {name: sys.modules[name] for name in replaced()}
    yield
    for name in replaced():
        del sys.modules[name]
    sys.modules.update(before)


@pytest.fixture(params=["run again", "kept"])
def either_way(request, monkeypatch):
    """Keeping the state after a slow block must change nothing but the wait."""
    monkeypatch.setattr(blocks, "SLOW", -1 if request.param == "kept" else float("inf"))


def run(*codes, kind="block"):
    """Code that starts with # is a hidden block."""
    steps = [
        {"kind": "hidden" if code.startswith("#") else kind, "code": code, "name": f"block {n}"}
        for n, code in enumerate(codes, 1)
    ]
    told = {"output": [], "status": []}
    found = blocks.answer(steps, lambda kind, text: told[kind].append(text))
    return found | {"printed": "".join(told["output"]), "status": told["status"]}


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize(
    ("earlier", "code", "printed"),
    [
        ("print('earlier'); x = [1]", "x.append(2); print(x)", "[1, 2]"),
        ("pass", "print('y' in dir()); y = 1", "False"),
        ("x = 1\ndef f(): return x", "x += 1; print(f())", "2"),
        ("class A: pass\na = A()", "print(isinstance(a, A), vars(a)); a.b = 1", "True {}"),
        ("x = (n for n in range(3))", "print(next(x))", "0"),
        ("import random; random.seed(1)", "print(random.random())", "0.13436424411240122"),
        ("import numpy as np; np.random.seed(1)", "print(np.random.randint(99))", "37"),
        (
            "import numpy as np; np.set_printoptions(precision=3)",
            "print(np.ones(1) / 3); np.set_printoptions(precision=1)",
            "[0.333]",
        ),
        ("from straightcut import gates", "print(sum(gates.XOR)); gates.XOR = ()", "2"),
    ],
)
def test_a_run_leaves_no_trace_on_the_next(earlier, code, printed):
    assert [run(earlier, code)["printed"] for _ in range(2)] == [f"{printed}\n"] * 2


@pytest.mark.usefixtures("either_way")
def test_an_edit_to_an_earlier_block_counts():
    assert [run(f"x = {x}", "pass", "print(x)")["printed"] for x in (1, 2)] == ["1\n", "2\n"]


def test_a_slow_block_is_not_run_again_for_a_later_one(monkeypatch):
    monkeypatch.setattr(blocks, "SLOW", 0.01)
    slow = "import time; time.sleep(0.02); x = 1"
    assert run(slow, "print(x)")["status"] == ["Running block 1 first…", "Running…"]
    assert run(slow, "print(x + 1)")["status"] == ["Running…"]
    assert run(slow)["status"] == ["Running…"]


def test_a_hidden_block_gives_its_imports_and_nothing_else():
    hidden = "#\nimport not_in_a_browser\nfrom math import e, pi\nassert e > 2\nwhile True: pass"
    found = run("e = 0", hidden, "print(e, round(pi))")
    assert (found["printed"], found["error"], found["earlier"]) == ("0 3\n", "", [])


def test_an_earlier_failure_is_named_and_does_not_block():
    found = run("1 / 0", "print('on')")
    assert found["printed"] == "on\n"
    assert found["earlier"] == [
        "Earlier on this page, block 1 failed: ZeroDivisionError: division by zero"
    ]


def test_only_a_cell_echoes_its_last_value():
    assert [run("1 + 1", kind=kind)["printed"] for kind in ("block", "cell")] == ["", "2\n"]


def test_a_traceback_holds_only_the_readers_lines():
    assert run("x = 0\nprint(1 / x)")["error"].splitlines() == [
        "Traceback (most recent call last):",
        '  File "block 1", line 2, in <module>',
        "    print(1 / x)",
        "ZeroDivisionError: division by zero",
    ]


@pytest.mark.parametrize(
    ("code", "ending"),
    [
        ("def f(): g()\ndef g(): f()\nf()", "RecursionError"),
        ("raise ValueError('x' * 10**6)", "ValueError: xxx"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("x = (", "SyntaxError"),
    ],
)
def test_any_error_is_short(code, ending):
    lines = run(code)["error"].splitlines()
    assert lines[-1].startswith(ending)
    assert len(lines) <= blocks.MAX_TRACEBACK
    assert max(map(len, lines)) < 600


def test_a_flood_is_stopped():
    found = run("while True:\n  try: print('flood')\n  except Exception: pass")
    assert len(found["printed"]) == blocks.MAX_OUTPUT
    assert found["error"] == "Stopped after printing 20,000 characters."
