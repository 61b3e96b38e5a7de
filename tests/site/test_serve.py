"""Edits show the new results, or the failure. Numbered tests are ways the stock stack errs."""

import os
import shutil
import sys
from textwrap import indent
from urllib.error import HTTPError
from urllib.request import urlopen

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

        tiny.write("other.md", "Then `= 6 * 8`")
        tiny.configure()
        assert "fail" not in wait_for("other/", "Then 48").split("<script")[0]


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


def test_serve_notices_what_a_block_only_asked_about(tiny):
    tiny.write("../libraries/helper.py", "word = 'old'")
    tiny.write("../data/sized.txt", "a")
    imports = block("import helper, os, time")
    asked = "`= (os.path.exists('data/new.txt'), os.path.getsize('data/sized.txt'), helper.word)`"
    tiny.write("index.md", f"{imports}{asked} at `= time.time()`;")
    tiny.write("other.md", block("import os") + "Size `= os.path.getsize('docs/saved.md')`")
    tiny.write("saved.md", "1")
    tiny.configure(jupyter=False)
    with serving(SERVE, tiny.folder, PYTHONPATH=str(tiny.folder / "libraries")) as wait_for:
        first = wait_for("", "(False, 1, 'old')")
        tiny.write("saved.md", "22")
        wait_for("other/", "Size 2")
        assert wait_for("", "at ").split(";")[0] == first.split(";")[0]  # it was not run again
        for name, text, shown in [
            ("data/new.txt", "", "(True, 1, 'old')"),
            ("data/sized.txt", "ab", "(True, 2, 'old')"),
            ("libraries/helper.py", "word = 'newer'", "(True, 2, 'newer')"),
        ]:
            tiny.write(f"../{name}", text)
            tiny.write("saved.md", name)
            wait_for("", shown)


def test_the_real_site_survives_a_broken_page(tmp_path):
    for folder in ("docs", "src"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(ROOT / "mkdocs.yml", tmp_path)
    proof, new = tmp_path / "docs" / "proof.md", tmp_path / "docs" / "new.md"
    sound = proof.read_text("utf-8")
    proof.write_text(f"{sound}\n{block('1 / 0')}", "utf-8")
    with serving(SERVE, tmp_path, PYTHONPATH=str(tmp_path / "src"), SITE_URL="") as wait_for:
        wait_for("proof/", "ZeroDivisionError")
        wait_for("neuron/", "Learning from mistakes")
        with pytest.raises(HTTPError) as missing:
            urlopen(wait_for.address + "new/")
        assert b"livereload" in missing.value.read()

        proof.write_text(f"{sound}\nMended.", "utf-8")
        assert 'class="failure"' not in wait_for("proof/", "Mended.")
        assert "would fail" not in wait_for("neuron/", "Learning from mistakes")

        new.write_text(block("print(1"), "utf-8")
        assert "livereload" in wait_for("new/", "SyntaxError")
        new.write_text("It is `= 6 * 7`.", "utf-8")
        wait_for("new/", "It is 42.")

        edit(tmp_path / "src" / "straightcut" / "site" / "slots.py", "import re", "import re  #")
        wait_for("neuron/", "Restart the server")
