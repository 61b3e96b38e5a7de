"""Notebooks keep the same promise. Numbered tests are ways the stock stack errs."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output


def test_13_stored_output_is_never_published(tiny):
    stored = [new_output("stream", text="stale")]
    tags = {"tags": ["skip-execution"]}
    tiny.write_notebook(new_code_cell("print('<b>')\n6 * 7", outputs=stored, metadata=tags))
    tiny.build()
    assert tiny.page("book").select_one(".output").text == "<b>\n42\n"
    download = nbformat.read(tiny.folder / "site" / "book" / "book.ipynb", 4)
    assert download.cells[-1].outputs == []


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (new_code_cell("\n1 / 0", metadata={"tags": ["raises-exception"]}), "ZeroDivisionError"),
        (new_code_cell("import warnings\nwarnings.warn('hm')"), "UserWarning"),
        (new_markdown_cell("Words\n$\\frca$"), "unknown TeX macro"),
    ],
)
def test_13_a_fault_names_its_cell_and_line(tiny, cell, cause):
    tiny.write_notebook(new_markdown_cell("# Title"), cell)
    assert f"book.ipynb, cell 2:2: {cause}" in tiny.failure()


def test_a_damaged_notebook_is_named(tiny):
    tiny.write("book.ipynb", "{")
    assert "book.ipynb:1: not a notebook" in tiny.failure()


def test_15_a_helper_script_is_not_a_notebook(tiny):
    tiny.write("helper.py", "print('ran')")
    tiny.build("Words.")
    assert not (tiny.folder / "site" / "helper").exists()


def test_16_links_and_maths_work_as_on_any_page(tiny):
    tiny.settings["site_url"] = "https://example.org/xor/"
    tiny.write("other.md", "# Other")
    tiny.write_notebook(new_markdown_cell("[see](other.md#other) $w_1$"), new_code_cell("1"))
    tiny.build()
    page = tiny.page("book")
    assert (page.a["href"], page.math.text) == ("../other/#other", "w1")
    assert not page.select("script, style")
    download = (tiny.folder / "site" / "book" / "book.ipynb").read_text(encoding="utf-8")
    assert "[see](https://example.org/xor/other/#other)" in download


def test_16_a_broken_link_fails(tiny):
    tiny.write_notebook(new_markdown_cell("[see](nowhere.md)"))
    assert "nowhere.md" in tiny.failure()


def test_a_solution_is_run_and_folded(tiny):
    tiny.write_notebook(new_code_cell("6 * 7", metadata={"tags": ["solution"]}))
    tiny.build()
    assert tiny.page("book").select_one("details:not([open]) .output").text == "42\n"


def test_an_exercise_stands_alone(tiny):
    attempt = new_code_cell("x += 1; x", metadata={"tags": ["exercise"]})
    tiny.write_notebook(new_code_cell("x = 1"), attempt, new_code_cell("x"))
    tiny.build()
    assert [output.text for output in tiny.page("book").select(".output")] == ["2\n", "1\n"]
