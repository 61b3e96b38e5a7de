"""Full screen, a page of its own, and a file: for every figure."""

from xml.etree import ElementTree

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from straightcut import Neuron
from straightcut.figures import ink
from straightcut.figures.cuts import gate_cuts
from tests.browser.figures import PHONE, download, press
from tests.browser.test_figures import LIVE, REPLACE
from tests.figures.reading import parse

VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
    ({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 99)}`))"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# The pixels that a unit of the picture takes.
SCALE = "figure => figure.querySelector('.picture > svg').getScreenCTM().a"
# Words that run off the picture.
CLIPPED = """() => {
    const frame = document.querySelector(".picture .paper").getBoundingClientRect();
    return [...document.querySelectorAll(".picture text")].filter((text) => {
        const { left, right, width } = text.getBoundingClientRect();
        return width && (left < frame.left - 2 || right > frame.right + 2);
    }).map((text) => text.textContent);
}"""


def published(site):
    """The id of every figure in the site's pages."""
    pages = [parse(path.read_text("utf-8")) for path in site.rglob("index.html")]
    return [figure["id"] for page in pages for figure in page.select("article figure")]


def test_every_figure_has_a_file_that_needs_no_stylesheet(site):
    names = published(site)
    assert len(set(names)) == len(names) > 20
    for name in names:
        words = (site / "figures" / f"{name}.svg").read_text("utf-8")
        assert "var(" not in words
        for shape in ElementTree.fromstring(words).iter():
            if shape.tag.rpartition("}")[2] in ("rect", "circle", "path", "polygon", "polyline"):
                assert shape.get("fill"), f"{name}: {shape.attrib} would be black"


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (390, "dark")])
def test_every_own_page_is_accessible_and_fits(visit, site, address, width, scheme):
    page = visit("figures/puzzle.html", width=width, color_scheme=scheme)
    page.add_init_script(Axe().axe_script)
    for name in published(site):
        page.goto(f"{address}figures/{name}.html")
        page.locator("figure:is(.live, :not([data-live])) .tools").wait_for()
        assert page.evaluate(VIOLATIONS) == [], name
        assert page.evaluate(OVERFLOW) == 0, name
        assert page.evaluate(CLIPPED) == [], name
        expect(page.locator(".picture")).to_be_in_viewport(ratio=0.99)


def test_an_own_page_works_in_an_iframe(visit, address):
    page = visit("404.html")
    page.set_content(
        f'<iframe width=700 height=420 src="{address}figures/steps.html?steps-choice=OR">'
    )
    figure = page.frame_locator("iframe").locator("figure.live")
    press(figure, "Next")
    expect(figure.locator(".words")).to_contain_text("Pass 1: (0, 1) should be 1.")
    expect(figure.locator(".words")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("name", "path"), [*LIVE.items(), ("loop", "neuron/")])
def test_full_screen_is_readable_on_a_projector(visit, name, path):
    page = visit(path)
    page.set_viewport_size({"width": 1920, "height": 1080})
    figure = page.locator(f"#{name}")
    press(figure, "Full screen")
    expect(figure.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)
    page.wait_for_function("name => document.fullscreenElement?.id === name", arg=name)
    assert 13 * figure.evaluate(SCALE) > 30  # its words' height in pixels
    assert figure.evaluate("figure => figure.scrollHeight <= figure.clientHeight")
    page.evaluate("document.exitFullscreen()")
    expect(figure.get_by_role("button", name="Full screen")).to_be_focused()


def test_with_no_fullscreen_api_a_figure_fills_the_window(visit):
    page = visit("neuron/#steps", **PHONE)
    page.evaluate("delete Element.prototype.requestFullscreen")
    figure = page.locator("#steps")
    figure.get_by_role("button", name="Full screen").scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    press(figure, "Full screen")
    expect(figure.get_by_role("button", name="Close")).to_be_focused()
    assert figure.bounding_box() == {"x": 0, "y": 0, "width": 390, "height": 800}
    for _ in range(12):
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.matches('body, #steps *')")
    press(figure, "Next")
    page.keyboard.press("Escape")
    expect(figure.get_by_role("button", name="Full screen")).to_be_focused()
    expect(figure.locator(".words")).to_contain_text("Pass 1")
    expect(page.locator("[inert]:has(#steps), header[inert]")).to_have_count(0)
    assert page.evaluate("scrollY") == top


def test_a_live_figure_downloads_as_it_stands_in_the_light_theme(visit):
    page = visit("?puzzle-rule=OR&puzzle-w1=1&puzzle-w2=1&puzzle-b=-0.5", color_scheme="dark")
    page.set_content(download(page.locator("#puzzle")))
    assert page.locator(".total").all_text_contents()[:2] == ["total −0.5", "total 0.5"]
    expect(page.locator(".disc:visible")).to_have_count(3)
    expect(page.locator(":is(.ring, .knob):visible")).to_have_count(0)
    assert ink.ONE == "#b1470a"
    expect(page.locator(".disc").last).to_have_css("fill", "rgb(177, 71, 10)")


def test_a_still_figure_that_was_redrawn_downloads_as_shown(visit, address):
    page = visit("")
    redrawn = gate_cuts("", {"NOR": Neuron((-1, -1), 0.5)}, id="three-gates")
    page.evaluate(REPLACE, [address, "three-gates", str(redrawn)])
    saved = ElementTree.canonicalize(download(page.locator("#three-gates")))
    assert saved == ElementTree.canonicalize(redrawn.svg)


def test_the_tools_are_large_enough_to_tap(visit):
    for tool in visit("", **PHONE).locator("#puzzle .tools > *").all():
        assert min(tool.bounding_box()[side] for side in ("width", "height")) >= 44


def test_no_style_needs_a_recent_safari(site):
    for sheet in (site / "assets" / "css").glob("*.css"):
        assert "light-dark(" not in sheet.read_text("utf-8"), sheet.name
