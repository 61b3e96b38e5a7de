"""The whole build against Sphinx with myst-nb, and a save under `serve` against the whole build."""

import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from straightcut.site.page import find_pieces
from tests.benchmarks.timing import Result, race, seconds
from tests.support import ROOT, block, run, serving

SPHINX = """\
extensions = ["myst_nb"]
myst_enable_extensions = ["dollarmath"]
nb_execution_mode = "force"
nb_execution_raise_on_error = True
nb_execution_timeout = 120
"""
KERNEL = "---\nfile_format: mystnb\nkernelspec: {name: python3}\n---\n"


def as_myst(page):
    """The same prose, with each block as a cell and each result as an expression."""
    text = page.read_text(encoding="utf-8")
    text = text.split("---\n", 2)[2] if text.startswith("---") else text
    steps = [piece for piece in find_pieces(text, page) if piece.runs]
    for step in reversed(steps):
        cell = f"\n\n````{{code-cell}}\n{step.code}\n````\n"
        start, end = step.span
        text = (
            text[:start] + (cell if step.kind == "block" else f"{{eval}}`{step.code}`") + text[end:]
        )
    return KERNEL * bool(steps) + text


def build(folder, *command):
    shutil.rmtree(folder / "site", ignore_errors=True)
    built = run(*command, cwd=folder)
    assert built.returncode == 0, built.stdout


def save(page, text, wait_for, shown):
    page.write_text(text, encoding="utf-8")
    wait_for("neuron/", shown)


def measure():
    with TemporaryDirectory() as scratch:
        ours, theirs = Path(scratch, "ours"), Path(scratch, "theirs")
        for folder in (ours, theirs):
            shutil.copytree(ROOT / "docs", folder / "docs")
        shutil.copy(ROOT / "mkdocs.yml", ours)
        (theirs / "docs" / "conf.py").write_text(SPHINX, encoding="utf-8")
        for page in (theirs / "docs").rglob("*.md"):
            page.write_text(as_myst(page), encoding="utf-8")
        mkdocs = partial(build, ours, "mkdocs", "build")
        sphinx = partial(build, theirs, "sphinx", "docs", "site")
        whole = race("Whole build", mkdocs, "Sphinx + myst-nb", sphinx, 3)
        yield whole

        page = ours / "docs" / "neuron.md"
        original = page.read_text(encoding="utf-8")
        serve = [sys.executable, "-m", "mkdocs", "serve", "-a", "127.0.0.1:{port}"]
        with serving(serve, ours, output=subprocess.DEVNULL) as wait_for:
            wait_for("neuron/", "provenance")
            for case, edit in [
                ("Saving words", str),
                ("Saving code", lambda w: block(f"print('{w}')")),
            ]:
                times = []
                for count in range(7):
                    time.sleep(0.5 + count / 14)  # spread the saves over the watcher's polls
                    word = f"{case} {count}"
                    times.append(
                        seconds(partial(save, page, f"{original}\n{edit(word)}", wait_for, word))
                    )
                yield Result(case, "Our whole build", median(times), whole.ours, 5)
