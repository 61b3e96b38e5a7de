"""What must fail the build. Numbered tests are ways the stock stack errs."""

import re
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from straightcut.site.plugin import EXTENSION
from tests.support import ROOT, block, run

ABOVE = "---\ntitle: Front matter\n---\n\n# Heading\n\n"  # what follows is on line 7
START_A_SLEEPER = """\
import os, pathlib, subprocess, sys
sleeper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
pathlib.Path("pids").write_text(f"{os.getpid()} {sleeper.pid}")
sleeper.returncode = 0
"""


def assert_ended(pids):
    def alive():
        wanted = set(map(int, pids.read_text().split()))
        found = psutil.process_iter(["status"])
        return [p for p in found if p.pid in wanted and p.info["status"] != psutil.STATUS_ZOMBIE]

    deadline = time.monotonic() + 20
    while alive():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_4_an_exception_gives_the_authors_own_traceback(tiny):
    message = tiny.failure(ABOVE + block("def half():\n    return 1 / 0") + block("\nhalf()"))
    assert "index.md:14: ZeroDivisionError: division by zero" in message
    assert "line 9, in half\n    return 1 / 0" in message
    assert message.count("File ") == 2


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        pytest.param("assert 1 > 2", "AssertionError", id="4-assertion"),
        pytest.param("x = = 1", "SyntaxError", id="4-syntax"),
        pytest.param("input()", "EOFError", id="4-input"),
        pytest.param("import sys; sys.exit(0)", "SystemExit", id="5-exit"),
        pytest.param("import os; os._exit(0)", "Python exited early", id="5-hard-exit"),
        pytest.param("import os; os.abort()", "Fatal Python error", id="5-crash"),
        pytest.param("import warnings; warnings.warn('hm')", "UserWarning: hm", id="6-warning"),
        pytest.param(
            "import warnings; warnings.warn('hm', PendingDeprecationWarning)",
            "PendingDeprecationWarning",
            id="6-silent-warning",
        ),
        pytest.param("print(n for n in 'ab')", "printed an address", id="generator"),
        pytest.param("print([].append)", "printed an address", id="method"),
        pytest.param("print([object()])", "printed an address", id="address"),
        pytest.param("import numpy; numpy.log(0)", "RuntimeWarning", id="6-numpy-warning"),
        pytest.param("import os; os.write(2, b'oh')", "wrote to stderr\noh", id="6-stderr"),
        pytest.param("while True: print('x' * 9999)", "printed more than", id="flood"),
        pytest.param("import atexit; atexit.register(print, 1)", "printed after", id="late"),
    ],
)
def test_a_block_that_goes_wrong(tiny, code, cause):
    assert f"index.md:8: {cause}" in tiny.failure(ABOVE + block(code))


def test_a_value_in_front_matter(tiny):
    assert "index.md:3: `= 6*7` cannot run" in tiny.failure("---\na: b\ntitle: A `= 6*7`\n---\nB")


def test_two_figures_cannot_share_an_id(tiny):
    figure = (
        "class F(str):\n    def files(self):\n        return {{'figures/a.svg': '{}'}}\nprint(F())"
    )
    page = block(figure.format("one"), 'html="on"') + block(figure.format("two"), 'html="on"')
    message = tiny.failure(page)
    assert "index.md:9: figures/a.svg is also made at" in message
    assert "index.md:2" in message


@pytest.mark.parametrize(
    ("code", "options", "cause"),
    [
        ("print(figure)", "", 'needs html="on"'),
        ("print(f'<div>{figure}</div>')", 'html="on"', "pass the figure twin to print"),
        ("print(figure, figure)", 'html="on"', "the id twin is used twice"),
    ],
)
def test_a_figure_that_would_lack_its_own_place(tiny, code, options, cause):
    made = "from straightcut.figures.figure import in_words\nfigure = in_words('twin', 'Words')"
    assert cause in tiny.failure(block(made) + block(code, options))


def test_a_download_that_would_not_run_by_itself(tiny):
    tiny.settings["nav"] = ["index.md"]
    page = block("hidden = 1") + block("print(hidden)", 'source="above" download="all.py"')
    assert re.search(r"downloads/all.py:\d+: NameError", tiny.failure(page))


def test_an_edit_to_the_package_during_a_build(tiny):
    shutil.copytree(ROOT / "src", tiny.folder / "src", ignore=shutil.ignore_patterns("*.pyc"))
    tiny.write("index.md", block("with open('src/straightcut/gates.py', 'a') as f: f.write('#')"))
    tiny.configure(jupyter=False)
    built = run("mkdocs", "build", cwd=tiny.folder, PYTHONPATH=str(tiny.folder / "src"))
    assert built.returncode == 1
    assert "gates.py:1: this file changed during the build" in built.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGKILL"])
def test_no_process_outlives_a_build_that_is_killed(tiny, ending):
    tiny.write("index.md", block(START_A_SLEEPER + "10**10**10"))  # which never lets go of the GIL
    tiny.configure(jupyter=False)
    pids = tiny.folder / "pids"
    with subprocess.Popen([sys.executable, "-m", "mkdocs", "build"], cwd=tiny.folder) as build:
        while not (pids.exists() and pids.read_text()):
            assert build.poll() is None
            time.sleep(0.05)
        build.send_signal(getattr(signal, ending))
    assert_ended(pids)


def test_assertions_survive_pythonoptimize(tiny, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    assert "AssertionError" in tiny.failure(block("assert False"))


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ('python exce="on"', "unknown option exce"),
        ("python exec=“on”", "cannot read exec=“on”"),
        ("python exec=on", "cannot read exec=on"),
        ('python exec="onn"', 'unknown value exec="onn"'),
        ('pyhton exec="on"', "unknown language 'pyhton'"),
        ('python exec="on" source="abvoe"', 'unknown value source="abvoe"'),
        ('python exec="on" result="txet"', "unknown language 'txet'"),
        ('python exec="on" session="s"', "unknown option session"),
        ('python exec="on" title="Out"', "title= is for code that is shown"),
        ('python exec="on" result="json" hl_lines="1"', "hl_lines= is for code that is shown"),
        ('python exec="on" result="json" html="on"', "result= highlights text"),
        ('python exec="on" exec="off"', "exec is given twice"),
        ('python exec="on" function="straightcut.neuron.fires"', "a fence with function= must"),
        ('python exec="on" source="above" linenums="on"', "cannot read linenums"),
        ('python exec="on" source="above" hl_lines="1,2"', "cannot read hl_lines"),
        ("python", "a Python fence must say"),
        ("Py", "a Python fence must say"),
        ("pycon", "a Python fence must say"),
        ("{.python}", "unknown language"),
        ("", "unknown language ''"),
        ('bash exec="on"', "only python fences can run"),
        ('`python exec="on"', "this fence has no matching end"),
    ],
)
def test_7_a_mistyped_fence(tiny, header, cause):
    assert f"index.md:7: {cause}" in tiny.failure(f"{ABOVE}```{header}\nprint(1)\n```\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("It is `= nothing`.", "NameError"),
        ("It is `=nothing`.", "NameError"),
        ("It is `= len`.", "TypeError"),
        ("It is `= None`.", "TypeError"),
        ("It is `= (n for n in 'ab')`.", "TypeError"),
        ("It is `= [map(len, [])]`.", "printed an address"),
        ("It is so.`? 1 > 2`", "this claim does not hold: 1 > 2"),
        ("It is so.`? (n > 2 for n in [1])`", "TypeError"),
        ("`? True` It is so.", "a claim must come straight after its sentence"),
        ("It is $x = `= 6*7`$.", "`= 6*7` cannot run inside a formula"),
        ("$$x = `= 6*7`$$", "`= 6*7` cannot run inside a formula"),
        ('<a title="`= 6*7`">a</a>', "this cannot stand in an address"),
        ('[a](index.md "n is `= 6*7`")', "this cannot stand in an address"),
        ("<script>`= 6*7`</script>", "this cannot stand in an address"),
        ("    `= 6*7`", "this cannot stand in an address"),
        ("A stray ` tick, and a claim.`? False`", "this ` has no partner"),
        ("$$ x = 1", "this $$ has no partner"),
        ("It is.`?False`", "`?False` would not run"),
        ("It is ` = 6*7`.", "` = 6*7` would not run"),
        (r"$\text{a<b}$", "< and & cannot stand"),
        ("<!-- never closed", "this comment has no end"),
        ('```python exec="on" function="straightcut.neuron.fire"\n```', "the package defines no"),
        (r"It is $\frca{1}{2}$.", r"unknown TeX macro \frca"),
        (r"$$\frac{1}{2$$", "unbalanced braces"),
        (r"$$\begin{aligned}a\end{aligned}$$", "unknown TeX environment aligned"),
    ],
)
def test_a_mistake_in_a_sentence(tiny, text, cause):
    assert f"index.md:7: {cause}" in tiny.failure(ABOVE + text)


@pytest.mark.parametrize("ending", ["while True: pass", "os._exit(3)", "pass"])
def test_11_a_page_leaves_no_process_behind(tiny, ending):
    extensions = tiny.settings["markdown_extensions"]
    extensions[extensions.index(EXTENSION)] = {EXTENSION: {"timeout": 3}}
    code = START_A_SLEEPER + ending
    if ending == "pass":
        tiny.build(block(code))
    else:
        message = tiny.failure(block(code))
        assert ("index.md:6: timed out after 3" if "while" in ending else "status 3") in message
    assert_ended(tiny.folder / "pids")


@pytest.mark.parametrize("link", ["nowhere.md", "#nowhere", "/absolute.md"])
def test_a_broken_link(tiny, link):
    assert link in tiny.failure(f"[here]({link})")


@pytest.mark.parametrize(
    ("page", "flag", "cause"),
    [
        pytest.param(block("1 / 0"), "-q", "index.md:2: ZeroDivisionError", id="4-quiet"),
        pytest.param("[here](nowhere.md)", "-q", "nowhere.md", id="quiet-link"),
        pytest.param("Fine.", "--dirty", "--dirty would keep results", id="14-dirty"),
    ],
)
def test_no_flag_hides_a_failure(tiny, page, flag, cause):
    tiny.write("index.md", page)
    tiny.configure(jupyter=False)
    built = run("mkdocs", "build", flag, cwd=tiny.folder)
    assert built.returncode == 1
    assert cause in built.stdout
    assert "site-packages" not in built.stdout
