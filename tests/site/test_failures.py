"""What must fail the build. Numbered tests are ways the stock stack errs."""

import psutil
import pytest

from straightcut.site.plugin import EXTENSION
from tests.support import block, run

ABOVE = "---\ntitle: Front matter\n---\n\n# Heading\n\n"  # what follows is on line 7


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
        pytest.param("import numpy; numpy.log(0)", "RuntimeWarning", id="6-numpy-warning"),
        pytest.param("import os; os.write(2, b'oh')", "wrote to stderr\noh", id="6-stderr"),
        pytest.param("while True: print('x' * 9999)", "printed more than", id="flood"),
        pytest.param("import atexit; atexit.register(print, 1)", "printed after", id="late"),
    ],
)
def test_a_block_that_goes_wrong(tiny, code, cause):
    assert f"index.md:8: {cause}" in tiny.failure(ABOVE + block(code))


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
    extensions[extensions.index(EXTENSION)] = {EXTENSION: {"timeout": 1.5}}
    code = f"""\
import os, pathlib, subprocess, sys
sleeper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
pathlib.Path("pids").write_text(f"{{os.getpid()}} {{sleeper.pid}}")
sleeper.returncode = 0
{ending}"""
    if ending == "pass":
        tiny.build(block(code))
    else:
        message = tiny.failure(block(code))
        assert ("index.md:6: timed out after 1.5" if "while" in ending else "status 3") in message
    pids = set(map(int, (tiny.folder / "pids").read_text().split()))
    left = [process for process in psutil.process_iter() if process.pid in pids]
    _, alive = psutil.wait_procs(left, timeout=1)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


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
