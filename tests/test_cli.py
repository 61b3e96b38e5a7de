import io
import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

import pytest

from straightcut import cli
from straightcut.cli import main
from straightcut.scorecard import EXAMPLE, check


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("City,Y\n東京,yes\n\x1b[2JLund,no\n" + "Lund,no\n" * 50, encoding="utf-8")
    return str(path)


def test_it_prints_the_report(capsys):
    assert main(["check", str(EXAMPLE)]) == 1
    assert capsys.readouterr() == (f"{check(EXAMPLE)}\n", "")


def test_json_and_options(capsys):
    assert main(["check", str(EXAMPLE), "--json", "--outcome", "car", "--ignore", "Decision"]) == 1
    expected = check(EXAMPLE, outcome="Car", ignore="Decision").to_dict()
    assert json.loads(capsys.readouterr().out) == expected


def test_a_legacy_console_gets_no_crash_and_no_escapes(table, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp437")
    monkeypatch.setattr(sys, "stdout", console)
    assert main(["check", table]) == 0
    assert rb"\u6771\u4eac" in console.buffer.getvalue()
    assert b"\x1b" not in console.buffer.getvalue()


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["check"],
        ["check", "no such\n\x1b[2Jfile"],
        ["check", "."],
        ["check", str(EXAMPLE), "--outcome", "Age"],
        ["serve", "--port", "many"],
    ],
)
def test_bad_input_gets_one_line(arguments, capsys):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err[:13], err[-1]) == ("", "straightcut: ", "\n")
    assert err[:-1].isprintable()


def test_a_fault_is_not_taken_for_a_verdict(monkeypatch, capsys):
    monkeypatch.setattr(cli, "check", lambda *_, **__: 1 / 0)
    assert main(["check", "table.csv"]) == 2
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_version_and_help(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"straightcut {version('straightcut')}\n"
    assert main(["check", "--help"]) == 0
    assert "4.5%" in capsys.readouterr().out


def test_the_reference_lists_every_option():
    page = Path(__file__).parents[1] / "docs/reference/command-line.md"
    text = page.read_text(encoding="utf-8")
    assert [
        option for option in cli.CHECK_OPTIONS | cli.CHECK_FLAGS if f"| `--{option}" not in text
    ] == []


def test_serve_and_build(monkeypatch):
    calls = []
    site = SimpleNamespace(serve=calls.append, build=calls.append)
    monkeypatch.setitem(sys.modules, "straightcut.site.bundled", site)
    assert (main(["serve", "--port", "8123"]), main(["build", "out"])) == (0, 0)
    assert calls == [8123, Path("out")]
    site.build = lambda _: sys.exit(1)
    assert main(["build", "out"]) == 2


def test_without_the_site_extra(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "straightcut.site.bundled", None)
    assert main(["build", "out"]) == 2
    assert 'pip install ".[site]"' in capsys.readouterr().err


def test_a_csv_loads_no_more_than_it_needs(table):
    script = (
        "import sys; from straightcut.cli import main; main(sys.argv[1:]);"
        "sys.exit(str({'openpyxl', 'tqdm', 'pandas', 'scipy', 'mkdocs'} & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", script, "check", table], capture_output=True)
    assert done.stderr.strip() == b"set()"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe differently")
def test_a_closed_pipe_keeps_the_verdict(table):
    script = "import sys; from straightcut.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", script, "check", table]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
