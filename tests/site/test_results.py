"""What a page shows is what its code printed. Numbered tests are ways the stock stack errs."""

import inspect
import platform

import numpy as np
import pytest

from straightcut.neuron import fires
from tests.support import block, run

FIRES = '```python exec="on" function="straightcut.neuron.fires"\n```\n\n'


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
    show = block("print(gone)")
    assert "7" in tiny.build(block("gone = 7") + show).text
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


def test_nothing_in_a_comment_runs(tiny):
    page = tiny.build(f"Before <!-- `= 1 / 0` --> after.\n\n<!--\n{block('1 / 0')}-->\n\n`<!--`")
    assert page.article.text.split() == ["Before", "after.", "<!--"]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("One is 1.5. Two is *two*.`? True` Three.", ["Two is two."]),
        ("A.`? True` It is `= 2`.`? True`", ["A.", "It is 2."]),
        ("# Title\n\nIt wraps\nround.`? True`", ["It wraps\nround."]),
        ("**Bold.** Then\nthis.`? True`", ["Then\nthis."]),
        ("- a\n- b`? True`\n\n1. c`? True`", ["b", "c"]),
        ("| a | b |\n|---|---|\n| c | d`? 1 | 1 == 1` |", ["d"]),
        ('??? "Why?"\n\n    Because.`? True`', ["Because."]),
        ("> One.\n> Two.`? 1 <\n> 2`", ["Two."]),
        ("!!! note\n    Body.`? True`", ["Body."]),
        ("|a|b|\n|-|-|\n|c|d`? True`|", ["d"]),
        ("## Head\nBody.`? True`", ["Body."]),
        ("<div markdown>\nInner.`? True`\n</div>", ["Inner."]),
        ("A. **One. Two.**`? True`", ["One. Two."]),
        ("Some, e.g. AND, are.`? True`", ["Some, e.g. AND, are."]),
        ("It is `= 42``? True`", ["It is 42"]),
    ],
)
def test_a_claim_holds_its_sentence_and_shows_nothing(tiny, text, sentences):
    page = tiny.build(text)
    assert [claim.text for claim in page.select(".claim")] == sentences
    assert "True" not in page.article.text


def test_a_function_is_shown_from_the_package_and_can_be_called(tiny):
    page = tiny.build(FIRES + "`= fires.__module__`")
    assert page.select_one(".visible code").text == inspect.getsource(fires)
    assert "straightcut.neuron" in page.text


def test_fences_are_joined_into_a_download_in_reading_order(tiny):
    tiny.settings["nav"] = ["z.md", "index.md"]
    joined = 'source="above" download="all.py"'
    tiny.write("z.md", "# First\n\n" + block("print(1)", joined) + block("print(0)"))
    tiny.build("[All](downloads/all.py)\n\n" + block("print(2)", joined))
    assert run("downloads.all", cwd=tiny.folder / "site").stdout.split() == ["1", "2"]


def test_a_block_is_one_module_to_python(tiny):
    code = "from __future__ import annotations\ndef f(x: Later): pass\nprint(f.__annotations__)"
    assert outputs(tiny.build(block(code))) == ["{'x': 'Later'}\n"]


def test_a_step_keeps_its_id_when_it_moves(tiny):
    def ids(page):
        return {each.text: each["data-step"] for each in tiny.build(page).select("[data-step]")}

    assert ids("`= 1` `= 2`") == ids("# New\n\n`= 2`\n\n`= 1`")


def test_a_page_says_what_produced_it(tiny):
    line = tiny.build("`= 1`").select_one(".provenance").text
    assert f"Python {platform.python_version()} and numpy {np.__version__}" in line
    assert "commit" in line or "+" in line
