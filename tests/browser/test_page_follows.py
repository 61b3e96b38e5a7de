"""The browser's page equals the build's, as published and after an edit."""

import json
import re
import shutil

import pytest
from bs4 import BeautifulSoup

from tests import support
from tests.browser.helpers import change, listing, needs_runtime, run
from tests.support import ROOT

NUMBER = re.compile(r"(\d+\.?\d*(?:e[-+]?\d+)?)")
RUN_STEPS = """async (steps) => {
  const { ask } = await import("./assets/js/python/python.js");
  const results = [];
  await ask({ task: "page", request: { steps } }, ({ result }) => result && results.push(result));
  return results;
}"""
ONE_PAGE = """\
site_name: Edited
plugins: [straightcut, markdown-exec]
markdown_extensions: [pymdownx.superfences, pymdownx.details, attr_list]
"""


def same(ours, theirs):
    """Equal but for rounding noise."""
    ours, theirs = (NUMBER.split(text.strip()) for text in (ours, theirs))
    return ours[::2] == theirs[::2] and all(
        a == b or (not (a + b).isdigit() and float(a) == pytest.approx(float(b), 1e-9, 1e-12))
        for a, b in zip(ours[1::2], theirs[1::2], strict=True)
    )


def test_only_rounding_noise_is_forgiven():
    assert same("gap: 4.4e-16\n", "gap: 0")
    assert not same("gap: 0.069", "gap: 0.068")
    assert not same("10000000000001", "10000000000000")
    assert not same("-1", "1")


def test_every_step_gives_what_it_gave_in_the_build(visit, site):
    needs_runtime(site)
    page, files = visit(""), list(site.rglob("steps-*.json"))
    assert len(files) > 5
    for file in files:
        built = json.loads(file.read_text(encoding="utf-8"))
        results = page.evaluate(RUN_STEPS, [each["step"] for each in built])
        for each, result in zip(built, results, strict=True):
            assert result["failures"] == [], file
            assert same(result["printed"], each["printed"]), (file, each["step"]["code"])


def shown(html):
    """What stands in each slot but a claim's: a figure's digest, or else the text."""
    for slot in BeautifulSoup(html, "html.parser").select("[data-step]"):
        if "claim" in slot.get("class", []):
            continue
        yield slot.figure["data-digest"] if slot.figure else slot.text


@pytest.mark.parametrize(
    ("name", "file", "old", "new", "words"),
    [
        ("neuron", "docs/index.md", "gate = AND  #", "gate = OR  #", "On OR, pass 4"),
        ("neuron", "docs/index.md", "gate = XOR", "gate = OR", "no loop to draw"),
        ("neuron", "src/straightcut/neuron.py", "w + b > 0", "w + b >= 0", "the bias is −3"),
        ("second-layer", "docs/index.md", "[1., -2]", "[1., -1]", "no longer holds"),
        ("second-layer", "docs/index.md", "[1., 1], [1, 1]]", "[2., 1], [1, 3]]", "(3, 3)"),
        (
            "going-further/training",
            "docs/index.md",
            'width=2, bend="tanh",\n    seeds=[0, 1]',
            'width=3, bend="tanh",\n    seeds=[7, 2]',
            "Seed 7 does",
        ),
    ],
)
def test_an_edited_page_equals_a_build_of_that_edit(
    visit, site, tmp_path, name, file, old, new, words
):
    needs_runtime(site)
    page = visit(f"{name}/")
    block = listing(page, old.split("\n")[0])
    change(block, old, new)
    run(block)
    assert words in page.locator("article").text_content()
    assert page.locator(".error, .unknown, [data-state=stale]").count() == 0

    # A false claim would stop the build, so here each one prints its truth instead.
    text = (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
    (tmp_path / "docs").mkdir()
    marked = re.sub(r"`\? ([^`]+)`", r'`= "holds" if (\1) else "fails"`', text)
    (tmp_path / "docs" / "index.md").write_text(marked, encoding="utf-8")
    (tmp_path / "mkdocs.yml").write_text(ONE_PAGE, encoding="utf-8")
    shutil.copytree(ROOT / "src", tmp_path / "src", ignore=shutil.ignore_patterns("*.pyc"))
    (tmp_path / file).write_text((tmp_path / file).read_text("utf-8").replace(old, new), "utf-8")
    built = support.run("mkdocs", "build", cwd=tmp_path, PYTHONPATH=str(tmp_path / "src"))
    assert built.returncode == 0, built.stdout

    theirs = list(shown((tmp_path / "site" / "index.html").read_text(encoding="utf-8")))
    refuted = page.locator(".claim").evaluate_all("all => all.map((c) => c.matches('.refuted'))")
    assert refuted == [each == "fails" for each in theirs if each in ("holds", "fails")]
    values = [each for each in theirs if each not in ("holds", "fails")]
    pairs = zip(shown(page.content()), values, strict=True)
    assert [pair for pair in pairs if not same(*pair)] == []
