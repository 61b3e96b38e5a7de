"""Read the real site as it would be published."""

import re
import shutil
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.support import PAGES, REPO_URL, ROOT, SITE_URL, block, run

ESSAY = ["", "neuron/", "proof/", "second-layer/", "history/", "scorecard/", "sources/"]
RESULTS = {
    "": ["AND learned: True OR learned: True XOR learned: False", "XOR: 2 of 4"],
    "neuron/": [
        "return x @ w + b > 0",
        "It is (1, 1). A blank neuron",
        "The first update for AND makes the weights (1, 1) and the bias 1.",
        "On AND, pass 6 comes out clean, after 10 updates.",
        "The weights are (2, 1) and the bias is −2.",
        "(1, 0) 2 + 0 − 2 = 0 silent (1, 1) 2 + 1 − 2 = 1 fires",
        "It needs 4 updates, and its clean pass is pass 4.",
        "[2, 3, 4, 4, 4, 4, 4, 4] clean passes: 0",
        "Not one of 1,000 passes",
        "[-1. 1.] 1.0 [1. 0.] leads to [0. 1.] 2.0 [1. 1.] leads to [-1. 0.] 1.0",
        "have 2, 2, 1 and 2 corners right",
        "spoil 1, 2, 0 and 1 other corners",
    ],
    "proof/": ["Of 68,921 neurons, the best get 3 of the 4", "manages 14 of them", "w2 + b > 0"],
    "second-layer/": [
        "[1. 1.] hidden [2. 1.] output 0",
        "go to (0, 0) and (2, 1) in hidden space. The two 1s both go to (1, 0).",
        "real, at 0.069",
    ],
    "scorecard/": ["No scorecard can express"],
}


def read(site, page):
    return BeautifulSoup((site / page / "index.html").read_text(encoding="utf-8"), "html.parser")


def words(element):
    return " ".join(element.get_text().split())


@pytest.mark.parametrize("page", RESULTS)
def test_the_essay_shows_its_results(site, page):
    text = words(read(site, page).article)
    assert [result for result in RESULTS[page] if result not in text] == []


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_whole(site, path):
    page = read(site, path)
    assert page.select_one("meta[name=description]")["content"] not in (
        ROOT / "mkdocs.yml"
    ).read_text("utf-8")
    assert f"<loc>{SITE_URL}{path}</loc>" in (site / "sitemap.xml").read_text("utf-8")
    assert all(svg.get("aria-label") for svg in page.select("figure svg:not(svg svg)"))
    assert bool(page.select(".provenance")) >= bool(page.select(".block"))
    for element in page.select("a[href], link[href], [src]"):
        address = urljoin(SITE_URL + path, element.get("href") or element["src"])
        is_ours = urlsplit(address).netloc == urlsplit(SITE_URL).netloc and address != REPO_URL
        if element.name != "a" or is_ours:
            assert address.startswith(SITE_URL)
            assert (site / re.split("[#?]", unquote(address).removeprefix(SITE_URL))[0]).exists(), (
                address
            )


def test_the_essays_script_needs_only_numpy(site):
    script = (site / "downloads" / "essay.py").read_text(encoding="utf-8")
    assert set(re.findall(r"(?m)^\s*(?:from|import) (\w+)", script)) == {"__future__", "numpy"}
    ran = run("essay", cwd=site / "downloads")
    shown = [
        output.text
        for page in ("neuron/", "proof/", "second-layer/")
        for block in read(site, page).select(".visible")
        for output in block.select(".output")
        if block.code.text in script
    ]
    assert len(shown) == 6
    assert ran.stdout == "".join(shown)


def test_the_example_for_authors_works(tiny):
    guide = (ROOT / "docs" / "reference" / "writing-a-page.md").read_text(encoding="utf-8")
    page = tiny.build(re.search("````markdown\n(.*?)````", guide, re.DOTALL)[1])
    assert re.search(r"It takes \d+ updates", page.text)
    assert page.select(".output")
    assert page.select("figure svg")


def test_zensical_shows_the_same_results(site, tmp_path):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    shutil.copy(ROOT / "mkdocs.yml", tmp_path)
    for page in (tmp_path / "docs").glob("*/*.md"):
        page.write_text("# Not part of the essay", encoding="utf-8")
    config = (tmp_path / "mkdocs.yml").read_text("utf-8").replace("strict: true", "strict: false")
    (tmp_path / "mkdocs.yml").write_text(config, "utf-8")
    built = run("zensical", "build", "--clean", cwd=tmp_path)
    assert built.returncode == 0, built.stdout
    for path in ESSAY:
        ours, theirs = (
            read(each, path).select("article > p, .block") for each in (site, tmp_path / "site")
        )
        assert list(map(words, theirs)) == list(map(words, ours))


def test_zensical_fails_on_a_failing_block(tiny):
    tiny.settings["theme"] = {"name": "material"}
    tiny.write("index.md", "---\ntitle: Home\n---\n\n" + block("1 / 0"))
    tiny.configure()
    built = run("zensical", "build", "--clean", cwd=tiny.folder)
    assert built.returncode != 0
    assert "index.md:6: ZeroDivisionError" in built.stdout


def test_the_teachers_page_lists_every_figure(site):
    links = {link["href"] for link in read(site, "going-further/teachers/").select("article a")}
    files = [file for file in (site / "figures").iterdir() if file.suffix in (".html", ".svg")]
    assert files
    assert [file.name for file in files if f"../../figures/{file.name}" not in links] == []
