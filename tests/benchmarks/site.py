"""The whole build against Sphinx with myst-nb, and a save under `serve` against the whole build."""

import re
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from straightcut.site.document import GAP
from straightcut.site.reading import read_markdown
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
    """The same prose, with each block as a cell and each value or claim as an expression."""
    document = read_markdown(page.read_text(encoding="utf-8"), page.name)

    def fill(gap):
        filling = document.fillings[int(gap[1])]
        if isinstance(filling, str):
            return filling  # the peer gets its formulas ready-made
        step = filling.step
        if step.kind in ("value", "claim"):
            return f"{{eval}}`{' '.join(step.code.split())}`"
        code = (
            "from {} import {}".format(*step.function.rsplit(".", 1))
            if step.function
            else step.code
        )
        return f"\n\n````{{code-cell}}\n{code}\n````\n"

    return KERNEL * bool(document.steps) + re.sub(GAP.format(r"(\d+)"), fill, document.markdown)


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
