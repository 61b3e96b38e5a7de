"""Every visible block must print in the browser what it printed in the build."""

import re

import pytest

from tests.browser.test_edit import needs_runtime
from tests.support import PAGES

NUMBER = re.compile(r"(\d+\.?\d*(?:e[-+]?\d+)?)")

# One Python serves every page, since each run starts from a clean namespace.
RUN_PAGE = """async (path) => {
  const { ask } = await import("./assets/js/python/python.js");
  const { stepsFor, nameOf } = await import("./assets/js/python/steps.js");
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");
  const page = parse(await (await fetch(`./${path}`)).text());
  const runs = [];
  for (const block of page.querySelectorAll(".block.visible")) {
    let printed = "";
    const job = { task: "blocks", request: { steps: stepsFor(block) } };
    const { error, earlier } = await ask(job, ({ output = "" }) => { printed += output; });
    if (block.matches(".markup")) printed = parse(printed).body.textContent;
    const built = block.textContent.replace(block.dataset.code, "");
    runs.push({ name: `${path} ${nameOf(block)}`, printed, built, errors: error + earlier });
  }
  return runs;
}"""


def same(printed, built):
    """Equal but for rounding noise, and for the width of numpy's default integer."""
    ours, theirs = (
        NUMBER.split(text.strip().replace("int32", "int64")) for text in (printed, built)
    )
    return ours[::2] == theirs[::2] and all(
        a == b or (not (a + b).isdigit() and float(a) == pytest.approx(float(b), 1e-9, 1e-12))
        for a, b in zip(ours[1::2], theirs[1::2], strict=True)
    )


def test_only_rounding_noise_is_forgiven():
    assert same("gap: 4.4e-16\n", "gap: 0")
    assert not same("gap: 0.069", "gap: 0.068")
    assert not same("10000000000001", "10000000000000")
    assert not same("-1", "1")


def test_every_visible_block_prints_what_the_build_printed(visit, site):
    needs_runtime(site)
    page = visit("")
    runs = [run for path in PAGES for run in page.evaluate(RUN_PAGE, path)]
    built = "".join(file.read_text(encoding="utf-8") for file in site.rglob("*.html"))
    assert len(runs) == built.count('<div class="block visible') > 0
    assert [run for run in runs if run["errors"] or not same(run["printed"], run["built"])] == []
