"""Edits show the new results, or the failure. Numbered tests are ways the stock stack errs."""

import os
import shutil
import sys
from textwrap import indent

import pytest
from nbformat.v4 import new_code_cell

from tests.support import ROOT, block, run, serving

SERVE = [sys.executable, "-m", "mkdocs", "serve", "-a", "127.0.0.1:{port}"]
IMPORT = "from straightcut.gates import OR\n"


@pytest.fixture
def gates(tiny):
    """gates.py in a copy of the package, with a page and a notebook that print from it."""
    shutil.copytree(ROOT / "src", tiny.folder / "src", ignore=shutil.ignore_patterns("*.pyc"))
    tiny.write("index.md", block(IMPORT + "print('block', OR)") + "sentence `= OR`")
    tiny.write_notebook(new_code_cell(IMPORT + "print('cell', OR)"))
    tiny.configure()
    return tiny.folder / "src" / "straightcut" / "gates.py"


def edit(file, old, new):
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def test_12_page_sentence_and_notebook_follow_the_package(tiny, gates):
    for value in ("(0, 1, 1, 1)", "(0, 1, 1, 7)"):
        before = gates.stat()
        edit(gates, "(0, 1, 1, 1)", value)
        # The same size and time, as after a quick edit: the old .pyc still looks current.
        os.utime(gates, ns=(before.st_atime_ns, before.st_mtime_ns))
        built = run("mkdocs", "build", cwd=tiny.folder, PYTHONPATH=str(gates.parents[1]))
        assert built.returncode == 0, built.stdout
        assert f"block {value}" in tiny.page("").text
        assert f"sentence {value}" in tiny.page("").text
        assert f"cell {value}" in tiny.page("book").text


def test_1_serve_follows_every_edit_and_survives_every_failure(tiny, gates):
    tiny.write("other.md", block("import sys; sys.exit(0)"))
    with serving(SERVE, tiny.folder, PYTHONPATH=str(gates.parents[1])) as wait_for:
        wait_for("other/", "other.md:2: SystemExit")
        wait_for("", "block (0, 1, 1, 1)")

        edit(gates, "(0, 1, 1, 1)", "(0, 1, 1, 7)")
        wait_for("", "sentence (0, 1, 1, 7)")
        wait_for("book/", "cell (0, 1, 1, 7)")

        edit(gates, "(0, 1, 1, 7)", "1 / 0")
        assert "(0, 1, 1, 7)" not in wait_for("", "ZeroDivisionError")

        edit(gates, "1 / 0", "(0, 1, 1, 8)")
        tiny.write("other.md", "`= 6 * 7` [link](nowhere.md)")
        assert "nowhere.md" in wait_for("other/", "The build would fail")
        wait_for("", "block (0, 1, 1, 8)")

        tiny.write("../mkdocs.yml", "site_name: [")
        assert "livereload" in wait_for("", "The build failed")

        tiny.write("other.md", "`= 6 * 8`")
        tiny.configure()
        assert "fail" not in wait_for("other/", "<p>48</p>").split("<script")[0]


def test_serve_reuses_a_page_only_while_it_is_current(tiny):
    tiny.write("data.txt", "old")
    tiny.write("other.md", "# Here")
    read = block("from pathlib import Path") + "It is `= Path('docs/data.txt').read_text()`."
    tiny.write("index.md", f"{read} [link](other.md#here)")
    code = "import pathlib; print('Tabbed', pathlib.Path('docs/data.txt').read_text())"
    tiny.write("tabbed.md", "!!! note\n\n" + indent(block(code), "\t"))
    tiny.configure(jupyter=False)
    with serving(SERVE, tiny.folder) as wait_for:
        wait_for("", "It is old.")
        tiny.write("data.txt", "new")
        wait_for("", "It is new.")
        wait_for("tabbed/", "Tabbed new")
        tiny.write("other.md", "# Gone")
        wait_for("", "does not contain an anchor")
        tiny.write("other.md", "# Here\n\nAgain")
        assert "would fail" not in wait_for("other/", "Again")
        (tiny.folder / "docs" / "other.md").unlink()
        wait_for("", "is not found among documentation files")
        tiny.write("data.txt", "newer")
        assert "is not found among documentation files" in wait_for("", "It is newer.")
