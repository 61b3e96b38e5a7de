"""Every page, as a reader meets it. `visit` also rejects console errors and outside requests."""

import gzip

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import PAGES

FIRST_LOAD = 90_000  # bytes of HTML, CSS and scripts after gzip, search apart
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
PAPER = {"light": "rgb(253, 251, 247)", "dark": "rgb(23, 27, 33)"}
VIOLATIONS = """async (rules) => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...rules });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
LOADED = "[location.href, ...performance.getEntriesByType('resource').map(entry => entry.name)]"


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_light_accessible_and_fits(visit, path, site, address):
    page = visit(path)
    loaded = {name.removeprefix(address).split("?")[0] for name in page.evaluate(LOADED)}
    files = [site / name / "index.html" if name == path else site / name for name in loaded]
    counted = [file for file in files if "search" not in file.name and file.is_file()]
    assert len(counted) > 3
    weight = sum(len(gzip.compress(file.read_bytes(), 6)) for file in counted)
    print(f"first load of /{path}: {weight:,} bytes")
    assert weight <= FIRST_LOAD

    page.evaluate(Axe().axe_script)
    page.add_style_tag(content="*, ::before, ::after { transition: none !important }")
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    for scheme, paper in PAPER.items():
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_css("background-color", paper)
        for width in (1280, 390):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate(OVERFLOW) == 0
            # The scheme changes only colours, so the other rules need just one run a width.
            rules = {"runOnly": COLOUR_RULES} if scheme == "dark" else {}
            assert page.evaluate(VIOLATIONS, rules) == [], f"{scheme}, {width}"


@pytest.mark.parametrize("path", ["", "neuron/", "proof/", "second-layer/"])
def test_without_scripts_figures_are_pictures(visit, path):
    page = visit(path, java_script_enabled=False, color_scheme="dark")
    expect(page.locator("[data-live] .picture > svg").first).to_be_visible()
    expect(page.locator("article :is(button, input, select):visible")).to_have_count(0)
    expect(page.locator("body")).to_have_css("background-color", PAPER["dark"])


def test_the_reader_can_overrule_the_systems_theme(visit):
    page = visit("", color_scheme="dark")
    page.get_by_title("Switch to light").click()
    expect(page.locator("body")).to_have_css("background-color", PAPER["light"])


def test_search_finds_a_page(visit):
    page = visit("")
    page.get_by_placeholder("Search").press_sequentially("Lighthill")
    expect(page.locator(".md-search-result a[href*='history/']").first).to_be_visible()


def test_the_copy_button_copies_the_code(visit):
    page = visit("", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_title("Copy to clipboard").click()
    code = page.locator(".block.visible").get_attribute("data-code")
    assert page.evaluate("navigator.clipboard.readText()").strip() == code


def test_the_404_page_leads_back(visit):
    page = visit("404.html")
    page.locator("article").get_by_role("link", name="The puzzle").click()
    expect(page.locator("#puzzle")).to_be_visible()


def test_a_printed_page_is_light_and_has_no_controls(visit):
    page = visit("neuron/", color_scheme="dark")
    page.emulate_media(media="print")
    expect(page.locator("article")).to_have_css("color", "rgb(32, 38, 46)")
    expect(page.locator("article :is(button, input, select):visible")).to_have_count(0)
