"""Edit, Run, Stop and Reset, and what the page says meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    PATIENCE,
    PHONE,
    assert_accessible,
    change,
    finish,
    font_size,
    has_python,
    listing,
    needs_runtime,
    press,
    run,
    write,
)


@pytest.fixture(autouse=True)
def runtime(site):
    needs_runtime(site)


def test_nothing_loads_until_edit_is_pressed(visit):
    page = visit("neuron/")
    blocks = page.locator(".block.visible")
    expect(page.get_by_role("button", name="Edit", exact=True)).to_have_count(blocks.count())
    urls = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert not [url for url in urls if "steps-" in url or "assets/python" in url]
    assert not has_python(page)
    with page.expect_worker(lambda worker: "/python/" in worker.url):
        press(blocks.first, "Edit")


def test_the_keyboard_indents_and_gets_out(visit):
    page = visit("neuron/")
    block = listing(page, "gate = AND")
    block.get_by_role("button", name="Edit").press("Enter")
    box = block.get_by_role("textbox")
    expect(box).to_be_focused()
    expect(block.get_by_text("Esc leaves the editor")).to_be_visible()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("if n:\np\n")
    for key in ("Backspace", "s", "Enter", "Tab", "Tab", "t", "Shift+Tab", "Escape", "n"):
        page.keyboard.press(key)
    expect(box).to_have_value("if n:\n    p\ns\n    t")
    for name in ("Run", "Stop", "Reset"):
        expect(block.get_by_role("button", name=name)).to_be_focused()
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(block.get_by_role("button", name="Edit")).to_be_focused()
    expect(box).to_have_value("if n:\n    p\ns\n    t")  # closing is not a Reset


def test_a_reader_on_a_phone_always_knows_whose_page_it_is(visit):
    page = visit("neuron/", **PHONE)
    article, block = page.locator("article"), listing(page, "gate = AND")
    change(block, "AND", "OR")
    assert font_size(block.get_by_role("textbox")) >= 16  # or the phone would zoom in
    expect(block.get_by_text("Out of date")).to_be_visible()
    expect(page.locator(".block:has(#steps)")).to_have_attribute("data-state", "stale")
    expect(page.locator(".block:has(#cut)")).not_to_have_attribute("data-state", "stale")
    assert_accessible(page, "article")

    run(block)
    expect(page.locator("[data-state=stale]")).to_have_count(0)
    expect(article).to_contain_text("On OR, pass 4 comes out clean, after 4 updates.")
    expect(page.locator(".refuted")).to_have_text("Just one corner fires.")
    expect(article).to_contain_text("Just one corner fires.no longer holds")
    expect(block.get_by_text("From your code")).to_be_visible()
    press(page.locator("#steps"), "Next")
    expect(page.locator("#steps .words")).to_contain_text("(0, 1) should be 1")
    assert_accessible(page, "article")

    press(page, "Show the published page")
    expect(article).to_contain_text("On AND, pass 6")
    expect(page.locator(".refuted, .bench:visible, [data-state=yours]")).to_have_count(0)
    expect(page.locator("#steps select")).to_have_value("AND")
    press(page, "Show my version")
    expect(article).to_contain_text("On OR, pass 4")
    press(block, "Reset")
    expect(article).to_contain_text("On AND, pass 6")
    press(block, "Undo reset")
    expect(article).to_contain_text("On OR, pass 4")


def test_a_bad_block_harms_only_what_needs_it(visit):
    page = visit("neuron/", **PHONE)
    learn, block = listing(page, "def learn"), listing(page, "gate = AND")
    markup = "<img src=x onerror=alert(1)>" * 9
    assert run(block, f"print({markup!r})\nassert 1 > 2\nfires(1)") == f"{markup}\n"
    expect(block.locator(".trouble")).to_contain_text("no longer holds assert 1 > 2")
    expect(block.locator(".error")).to_contain_text("In this code, line 3")
    expect(page.get_by_role("link", name="Go to the error.")).to_be_visible()
    expect(page.locator(f"p a[href='#{block.get_attribute('id')}']").first).to_be_visible()
    expect(listing(page, "gate = XOR")).to_contain_text("clean passes: 0")
    assert len(run(block, "while True: print('flood ' * 9)")) == 20_000
    assert block.locator(".output").bounding_box()["height"] < page.viewport_size["height"]
    assert_accessible(page, "article")

    write(block, "print('looping')\nwhile True: pass")
    block.get_by_role("textbox").press("Control+Enter")
    expect(block.locator("samp")).to_have_text("looping", timeout=PATIENCE)
    press(block, "Stop")
    expect(block.get_by_role("status")).to_have_text("Stopped.")
    expect(page.locator("p > span[data-step]").last).to_have_attribute("data-state", "stale")

    press(block, "Reset")
    run(learn, "def learn(:")
    link = block.get_by_role("link", name="the code under “Learning from mistakes”")
    expect(link).to_have_attribute("href", f"#{learn.get_attribute('id')}")


def test_each_exercise_and_solution_stands_alone(visit):
    page = visit("going-further/exercises/")
    first, second = (page.locator("article > .block.visible").nth(n) for n in (0, 1))
    write(first, "print('looping')\nwhile True: pass")
    press(first, "Run")
    expect(first.locator("samp")).to_have_text("looping", timeout=PATIENCE)
    change(second, "[1, 1, 0, 0]", "[1, 1, -2, 0]")
    assert run(second).startswith("Right.")

    run(first, "neuron = [")
    page.locator("summary").first.click()
    solution = page.locator("details > .block").first
    change(solution, "-2, -2, 3", "-2, -2, 9")
    assert run(solution).startswith("Not yet.")
    expect(solution.locator(".error")).to_have_count(0)


def test_a_failed_download_is_reported_and_a_retry_works(visit):
    page = visit("neuron/")
    block = listing(page, "gate = AND")
    page.context.route("**/steps-*.json", lambda route: route.fulfill(body="cut short"))
    page.context.route("**/pyodide.asm.wasm", lambda route: route.fulfill(body="cut short"))
    press(block, "Edit")
    expect(block).to_contain_text("The editor did not load")
    page.context.unroute("**/steps-*.json")
    block.locator("button.edit").click()
    block.get_by_role("textbox").fill("print(6 * 7)")
    run(block)
    expect(block.get_by_role("status")).to_contain_text("Python could not start")
    page.context.unroute("**/pyodide.asm.wasm")
    press(page, "Update the page")
    finish(page)
    expect(block.locator("samp")).to_have_text("42")
