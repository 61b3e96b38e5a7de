"""Edit, Run, Stop and Reset. Python takes seconds to start, so a test that starts it is long."""

import gzip

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import missing

PATIENCE = 120_000  # milliseconds, for Python to start on a busy machine
PHONE = {"width": 390, "has_touch": True, "is_mobile": True}


def needs_runtime(site):
    if not (site / "assets" / "python").exists():
        missing("needs a site that was built with npm and a network")


@pytest.fixture(autouse=True)
def runtime(site):
    needs_runtime(site)


def assert_accessible(page, selector):
    """No axe violation in either theme, and no sideways scroll."""
    for scheme in ("slate", "default"):
        page.evaluate("scheme => { document.body.dataset.mdColorScheme = scheme }", scheme)
        page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        found = Axe().run(page, context=selector)
        assert found.violations_count == 0, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def has_python(page):
    return any("/python/" in worker.url for worker in page.workers)


def font_size(field):
    return field.evaluate("field => parseFloat(getComputedStyle(field).fontSize)")


def press(block, name):
    block.get_by_role("button", name=name, exact=True).click()


def write(block, code):
    if not block.locator(".bench").count():
        press(block, "Edit")
    block.get_by_role("textbox").fill(code)


def run(block, code=None):
    if code is not None:
        write(block, code)
    press(block, "Run")
    expect(block.get_by_role("button", name="Run")).to_be_enabled(timeout=PATIENCE)
    return block.locator(".yours samp").text_content()


def test_nothing_loads_until_it_is_asked_for(visit, site, address):
    page = visit("neuron/")
    blocks = page.locator(".block.visible")
    expect(page.get_by_role("button", name="Edit", exact=True)).to_have_count(blocks.count())

    def loaded():
        urls = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        return [site / url.removeprefix(address) for url in urls if "/python" in url]

    assert 0 < sum(len(gzip.compress(file.read_bytes())) for file in loaded()) < 2000
    write(blocks.first, "pass")
    assert sum(file.stat().st_size for file in loaded()) < 100_000
    assert not has_python(page)


def test_the_keyboard_gets_in_and_out(visit):
    page = visit("neuron/")
    block = page.locator(".block.visible").first
    block.get_by_role("button", name="Edit").press("Enter")
    expect(block.get_by_role("textbox")).to_be_focused()
    expect(block.get_by_role("textbox")).to_have_value(block.get_attribute("data-code"))
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("if n:\np\ns")  # n, p and s are also the theme's shortcuts
    expect(block.get_by_role("textbox")).to_have_value("if n:\n    p\n    s")
    for name in ("Run", "Stop", "Reset"):
        page.keyboard.press("Tab")
        expect(block.get_by_role("button", name=name)).to_be_focused()
    page.keyboard.press("Enter")
    expect(block.get_by_role("button", name="Edit")).to_be_focused()


def test_a_reader_experiments_on_a_phone(visit):
    page = visit("neuron/", **PHONE)
    first, second = (page.locator(".block.visible").nth(n) for n in (0, 1))
    built = second.locator(".output").text_content()
    press(second, "Edit")
    assert font_size(second.get_by_role("textbox")) >= 16  # or the phone would zoom in
    second.get_by_role("progressbar", include_hidden=True).evaluate(
        """bar => new MutationObserver(() => (window.shown ??= []).push(bar.value))
            .observe(bar, { attributeFilter: ["value"] })"""
    )
    assert run(second) == built
    assert has_python(page)
    assert page.evaluate("shown.some((part) => part > 0 && part < 1) && Math.max(...shown) === 1")
    expect(second.get_by_text("Your output")).to_be_visible()
    expect(second.locator(".output")).to_be_hidden()

    # An edit above counts, though it makes the hidden assertions between the two false.
    write(first, "b = 'mine'")
    assert run(second, "print(b)") == "mine\n"
    expect(second.locator(".error")).to_have_count(0)
    press(first, "Reset")
    assert run(second, "print(b)") == "-2\n"

    markup = "<img src=x onerror=alert(1)>" * 9
    assert run(second, f"print({markup!r})\nfires(w, b, [1])") == f"{markup}\n"
    expect(second.locator(".error")).to_contain_text('File "block 2", line 2')
    expect(second.locator(".error")).to_contain_text("ValueError")
    assert len(run(second, "while True: print('flood ' * 9)")) == 20_000
    assert second.locator(".yours").bounding_box()["height"] < page.viewport_size["height"]
    assert_accessible(page, ".block:has(.bench)")

    # The page stays usable in an endless loop, and Stop ends whatever is waiting too.
    write(second, "print('looping')\nwhile True: pass")
    second.get_by_role("textbox").press("Control+Enter")
    expect(second.locator(".yours samp")).to_have_text("looping")
    write(first, "print('again')")
    press(first, "Run")
    expect(first.get_by_role("status")).to_contain_text("Waiting")
    press(second, "Stop")
    expect(page.locator(".bench [role=status]")).to_have_text(["Stopped."] * 2)
    assert run(first) == "again\n"

    press(second, "Reset")
    expect(second.locator(".output")).to_be_visible()
    expect(second.locator(".highlight code")).to_be_visible()
    expect(second.locator(".bench")).to_have_count(0)


def test_a_failed_download_is_reported_and_can_be_tried_again(visit):
    page = visit("neuron/")
    block = page.locator(".block.visible").first
    page.context.route("**/pyodide.asm.wasm", lambda route: route.fulfill(body="cut short"))
    for _ in range(2):
        assert run(block, "print(1)") == ""
        expect(block.get_by_role("status")).to_contain_text("Python could not start")


def test_a_folded_solution_runs_only_before_other_solutions(visit):
    page = visit("going-further/exercises/")
    steps_for = """async (block) =>
        (await import("../../assets/js/python/steps.js")).stepsFor(block)"""
    answers, solutions = (page.locator(f"{parent} > .block") for parent in ("article", "details"))
    write(answers.first, "mine = 1")
    steps = answers.nth(1).evaluate(steps_for)
    assert [step["code"] for step in steps] == [
        "mine = 1",
        answers.nth(1).get_attribute("data-code"),
    ]
    assert {step["kind"] for step in steps} == {"cell"}
    codes = [step["code"] for step in solutions.nth(1).evaluate(steps_for)]
    assert solutions.first.get_attribute("data-code") in codes
