"""What a reader does, and what must hold of any page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import missing

PATIENCE = 180_000  # milliseconds, for Python to start and run on a busy machine
PHONE = {"width": 390, "has_touch": True, "is_mobile": True}


def needs_runtime(site):
    if not (site / "assets" / "python").exists():
        missing("needs a site that was built with npm and a network")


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


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def listing(page, text):
    """The block whose published code holds this text."""
    found = page.locator(".block.visible").filter(has=page.locator(".highlight", has_text=text))
    return page.locator(f"#{found.first.get_attribute('id')}")


def write(block, code):
    if not block.get_by_role("button", name="Run").count():
        press(block, "Edit")
    block.get_by_role("textbox").fill(code)


def change(block, old, new):
    press(block, "Edit")
    code = block.get_by_role("textbox").input_value()
    assert old in code
    write(block, code.replace(old, new))


def finish(page):
    expect(page.locator("html")).to_have_attribute("data-run", "done", timeout=PATIENCE)


def run(block, code=None):
    """Press Run, wait for the whole page, and return what the block shows."""
    if code is not None:
        write(block, code)
    press(block, "Run")
    finish(block.page)
    return block.locator("[data-step]").text_content()
