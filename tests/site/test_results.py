"""What a page shows is what its code printed. Numbered tests are ways the stock stack errs."""

import platform
import py_compile

import numpy as np
import pytest

from tests.support import block


def outputs(page):
    return [output.text for output in page.select(".output")]


def test_2_everything_written_to_stdout_reaches_the_page(tiny):
    code = """\
import os, pprint, subprocess, sys, this
pprint.pprint([1])
sys.stdout.write("written\\n")
os.write(1, b"raw\\n")
subprocess.run([sys.executable, "-c", "print('child')"])"""
    [output] = outputs(tiny.build(block(code, 'result="text"')))
    assert output.startswith("The Zen of Python")
    assert output.endswith("[1]\nwritten\nraw\nchild\n")


def test_3_print_is_the_real_print(tiny):
    assert outputs(tiny.build(block('print(1, 2, sep=",")'))) == ["1,2\n"]


@pytest.mark.parametrize("options", ["", 'source="above"', 'source="below" result="text"'])
def test_10_output_is_text(tiny, options):
    text = "\n  2*3*4\n\n\n# no\t<b>x</b> &amp; `= 1` $x$ -- é\n```\n````````\n[a](b.md)\n\n"
    page = tiny.build(block(f"print({text!r}, end='')", options))
    assert outputs(page) == [text]
    assert not page.select("b, em, h1, a[href], math")


def test_markup_is_emitted_only_on_request(tiny):
    page = tiny.build(block("print('<b>bold</b>')", 'html="on"') + "`= '<i>*no*</i>'`")
    assert page.b.text == "bold"
    assert "<i>*no*</i>" in page.text


def test_output_cannot_pose_as_markdowns_own_placeholder(tiny):
    page = tiny.build("`= 'first'`\n\n" + block(r"print('\x02wzxhzdk:0\x03')"))
    assert outputs(page) == ["␂wzxhzdk:0␃\n"]


def test_sentences_see_the_values_at_their_place_in_the_page(tiny):
    sentence = "It is `= x`, or `= x` again, but not ``= x`` or `==`.\n\n"
    page = tiny.build(block("x = 1") + sentence + block("x = 2") + "Now\n`= x +\n1`.")
    assert "It is 1, or 1 again, but not = x or ==." in page.text
    assert "Now\n3." in page.text


@pytest.mark.parametrize(
    ("opening", "indent", "parent"),
    [("!!! note\n\n", "    ", ".admonition"), ("- a\n\n", "    ", "li"), ("", "> ", "blockquote")],
)
def test_blocks_run_inside_other_markdown(tiny, opening, indent, parent):
    lines = block("if True:\n\n    print(6 * 7)", 'source="above"').strip().split("\n")
    page = tiny.build(opening + "\n".join((indent + line).rstrip() for line in lines))
    assert outputs(page.select_one(parent)) == ["42\n"]


@pytest.mark.parametrize("header", ["python", "py", "pycon", 'python source="above"', "bash"])
def test_a_fence_may_say_that_it_does_not_run(tiny, header):
    page = tiny.build(f'```{header} exec="off"\n1 / 0\n```\n\n````text\n{block("1 / 0")}````')
    shown = [code.text.strip() for code in page.select(".highlight code")]
    assert shown == ["1 / 0", block("1 / 0").strip()]
    assert not page.select(".provenance")


def test_maths_needs_no_script_and_money_is_not_maths(tiny):
    page = tiny.build("Pay $5 or $6 for $w_1$, not \\$x\\$.\n\n$$a > b$$")
    assert [math["display"] for math in page.select("math")] == ["inline", "block"]
    assert "Pay $5 or $6 for w1, not $x$." in page.text


def test_8_nothing_outlives_a_rebuild(tiny):
    show = block("print(gone)", 'session="s"')
    assert "7" in tiny.build(block("gone = 7", 'session="s"') + show).text
    assert "NameError" in tiny.failure(show)


def test_9_nothing_crosses_pages(tiny):
    meddle = block("import numpy as np, os\nnp.set_printoptions(precision=1)\nos.chdir('docs')")
    tiny.write("index.md", meddle)
    tiny.write("later.md", block("import numpy as np\nprint(np.array([0.069]))"))
    tiny.build()
    assert "[0.069]" in tiny.page("later").text


def test_two_interpreters_print_a_set_in_the_same_order(tiny):
    page = block("print(set('the quick brown fox'))")
    tiny.write("twin.md", page)
    assert outputs(tiny.build(page)) == outputs(tiny.page("twin"))


def test_a_result_is_reused_only_until_something_it_read_changes(tiny):
    code = "import pathlib, time\nprint(pathlib.Path('data.txt').read_text(), time.time())"
    tiny.write("../data.txt", "old")
    first = outputs(tiny.build(block(code)))
    assert outputs(tiny.build("More words.\n\n" + block(code))) == first
    tiny.write("../data.txt", "new")
    assert outputs(tiny.build(block(code)))[0].startswith("new")


def test_installing_a_library_ends_reuse(tiny, monkeypatch):
    tiny.write("../libraries/a.py", "")
    monkeypatch.setenv("PYTHONPATH", str(tiny.folder / "libraries"))
    page = block("import time\nprint(time.time())")
    first = outputs(tiny.build(page))
    (tiny.folder / "libraries" / "a-2.0.dist-info").mkdir()
    assert outputs(tiny.build(page)) != first


def test_editing_an_imported_module_ends_reuse(tiny, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tiny.folder / "libraries"))
    tiny.write("../libraries/helper.py", "word = 'old'")
    py_compile.compile(tiny.folder / "libraries" / "helper.py")
    page = block("import helper\nprint(helper.word)")
    assert outputs(tiny.build(page)) == ["old\n"]
    tiny.write("../libraries/helper.py", "word = 'newer'")
    assert outputs(tiny.build(page)) == ["newer\n"]


def test_what_a_subprocess_printed_is_never_reused(tiny):
    page = block("import subprocess, sys\nsubprocess.run([sys.executable, 'script.py'])")
    for word in ("old", "new"):
        tiny.write("../script.py", f"print('{word}')")
        assert outputs(tiny.build(page)) == [f"{word}\n"]


def test_a_page_says_what_produced_it(tiny):
    line = tiny.build("`= 1`").select_one(".provenance").text
    assert f"Python {platform.python_version()} and numpy {np.__version__}" in line
    assert "commit" in line or "+" in line
