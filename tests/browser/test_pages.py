"""Every page, as a reader meets it. `visit` also rejects console errors and outside requests."""

import gzip
from importlib.resources import files

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import PAGES, REPO_URL

FIRST_LOAD = 90_000  # bytes of HTML, CSS and scripts after gzip, search apart
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
PAPER = {"light": "rgb(253, 251, 247)", "dark": "rgb(23, 27, 33)"}
VIOLATIONS = """async (rules) => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...rules });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
TINY = """() => [...document.querySelectorAll("article :is(code, sub, sup, mn, mi)")]
    .filter((each) => each.checkVisibility() && !each.closest("svg"))
    .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 12)
    .map((each) => each.outerHTML)"""
IN_SIGHT = """() => {
    const { left, right } = document.activeElement.getBoundingClientRect();
    return left >= 0 && right <= innerWidth && document.activeElement.checkVisibility();
}"""
ESSAY = ["", "neuron/", "proof/", "second-layer/", "history/", "scorecard/"]
LOADED = "[location.href, ...performance.getEntriesByType('resource').map(entry => entry.name)]"


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_light_accessible_and_fits(visit, path, site, address):
    page = visit(path)
    loaded = {name.removeprefix(address).split("?")[0] for name in page.evaluate(LOADED)}
    paths = [site / name / "index.html" if name == path else site / name for name in loaded]
    counted = [file for file in paths if "search" not in file.name and file.is_file()]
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
    assert page.evaluate(TINY) == []


@pytest.mark.parametrize("path", ["", "neuron/", "proof/", "second-layer/"])
def test_without_scripts_figures_are_pictures(visit, path):
    page = visit(path, java_script_enabled=False, color_scheme="dark")
    expect(page.locator("[data-live] .picture > svg").first).to_be_visible()
    expect(page.locator("article :is(button, input, select):visible")).to_have_count(0)
    expect(page.locator("body")).to_have_css("background-color", PAPER["dark"])


@pytest.mark.parametrize("path", ["neuron/", "going-further/your-table/", "reference/python/"])
def test_trimming_the_themes_styles_changes_no_pixel(visit, path):
    whole = files("material") / "templates" / "assets" / "stylesheets"
    page = visit(path, width=390, color_scheme="dark")
    # Beyond the window, Chromium does not always draw a dotted underline the same way.
    height = page.evaluate("document.documentElement.scrollHeight")
    page.set_viewport_size({"width": 390, "height": height})

    def picture():
        page.reload(wait_until="networkidle")
        return page.screenshot(full_page=True, animations="disabled")

    trimmed = picture()
    page.route(
        "**/stylesheets/*",
        lambda route: route.fulfill(path=whole / route.request.url.split("/")[-1]),
    )
    assert picture() == trimmed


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
    page.get_by_title("Copy to clipboard").first.click()
    code = page.locator(".block.visible .highlight code").first.text_content().strip()
    assert page.evaluate("navigator.clipboard.readText()").strip() == code


def test_the_404_page_leads_back(visit):
    page = visit("404.html")
    page.locator("article").get_by_role("link", name="The puzzle").click()
    expect(page.locator("#puzzle")).to_be_visible()


@pytest.mark.parametrize("path", ESSAY)
def test_a_printed_page_is_light_with_figures_and_no_controls(visit, path):
    page = visit(path, color_scheme="dark")
    shown = page.locator("figure .picture > svg:visible").count()
    page.emulate_media(media="print")
    expect(page.locator("article")).to_have_css("color", "rgb(32, 38, 46)")
    expect(page.locator(":is(button, input, select, nav, footer):visible")).to_have_count(0)
    assert page.locator("figure .picture > svg:visible").count() >= shown


def test_letters_are_no_shortcuts_but_still_type(visit):
    page = visit("neuron/")
    # The theme opens a page by setting `location`, which this would see.
    page.evaluate("() => { left = 0; navigation.onnavigate = (e) => (left++, e.preventDefault()) }")
    page.keyboard.type("np,.fs/")
    assert page.evaluate("left") == 0
    search = page.get_by_placeholder("Search")
    expect(search).not_to_be_focused()
    search.press_sequentially("perceptrons")
    expect(search).to_have_value("perceptrons")


@pytest.mark.parametrize("width", [390, 1000])
def test_the_keyboard_works_the_menu_and_skips_the_closed_drawer(visit, address, width):
    page = visit("neuron/", width=width, reduced_motion="reduce")
    menu, drawer = page.get_by_role("button", name="Menu"), page.locator(".md-nav--primary")
    for _ in range(2):
        page.keyboard.press("Tab")
    expect(menu).to_be_focused()
    for _ in range(6):
        page.keyboard.press("Tab")
        expect(drawer.locator(":focus")).to_have_count(0)
    expect(page.locator("article :focus")).to_have_count(1)

    menu.press("Enter")
    expect(menu).to_have_attribute("aria-expanded", "true")
    reached = set()
    for _ in range(drawer.locator("a:visible").count()):
        page.wait_for_function(IN_SIGHT)
        reached.add(page.evaluate("document.activeElement.href"))
        page.keyboard.press("Tab")
    assert reached >= {address + path for path in PAGES}
    expect(drawer).to_be_hidden()  # Tab has left it
    menu.press("Enter")
    page.keyboard.press("Escape")
    expect(menu).to_be_focused()
    expect(drawer).to_be_hidden()


def test_the_footer_links_to_the_source_and_stays_legible_in_focus(visit):
    page = visit("neuron/", color_scheme="dark", reduced_motion="reduce")
    expect(page.get_by_role("link", name="Source of this site")).to_have_attribute("href", REPO_URL)
    page.locator(".md-footer__link--next").focus()
    page.evaluate(Axe().axe_script)
    assert page.evaluate(VIOLATIONS, {"runOnly": COLOUR_RULES}) == []


def test_the_download_links_stand_apart(visit):
    links = visit("going-further/exercises/").locator("a.download")
    first, second = (links.nth(place).bounding_box() for place in (0, 1))
    assert second["x"] - (first["x"] + first["width"]) > 12
