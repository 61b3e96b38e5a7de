"""The reader's text is never lost, and never runs unasked."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import has_python, listing, needs_runtime, press, write
from tests.support import SUB_PATH

KEY = f"straightcut:edit:{SUB_PATH}neuron/:"


@pytest.fixture(autouse=True)
def runtime(site):
    needs_runtime(site)


def store(page, name, text):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY + name, text])
    page.reload()


def test_an_edit_survives_a_reload_and_back_but_does_not_run(visit, address):
    page = visit("neuron/")
    block = listing(page, "gate = AND")
    write(block, "print('mine')")
    page.reload()
    page.goto(address + "proof/")
    page.go_back()
    expect(block.get_by_role("textbox")).to_have_value("print('mine')")
    expect(page.get_by_text("The page has not caught up with your edits.")).to_be_visible()
    expect(block.locator("samp")).to_contain_text("mistakes in each pass")
    assert not has_python(page)
    press(block, "Edit")
    press(block, "Reset")
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if KEY in key]


def test_version_1_is_offered_when_its_original_has_changed(visit):
    page = visit("neuron/")
    block = listing(page, "gate = AND")
    older = block.locator("code").text_content().replace("[:8]", "[:9]")
    saved = {"version": 1, "code": "<b>mine</b>", "original": older, "section": "Old"}
    store(page, "0ld1d0", json.dumps(saved))
    expect(page.locator(".stray pre")).to_have_text("<b>mine</b>")
    press(page, "Use it under “Learning from mistakes”")
    page.reload()
    expect(block.get_by_role("textbox")).to_have_value("<b>mine</b>")
    expect(page.locator(".stray")).to_have_count(0)


@pytest.mark.parametrize("text", ["{damaged mine", '{"version": 2, "text": "mine"}'])
def test_what_cannot_be_read_is_still_offered(visit, text):
    page = visit("neuron/")
    store(page, "gone00", text)
    press(page, "Discard")
    press(page, "Undo")
    page.reload()
    expect(page.locator(".stray pre")).to_contain_text("mine")


def test_with_storage_off_leaving_asks_first(visit):
    page = visit("neuron/")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('off') } }")
    write(listing(page, "gate = AND"), "mine")
    expect(page.get_by_text("This browser will not keep your edits.")).to_be_visible()
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    expect(listing(page, "gate = AND").get_by_role("textbox")).to_have_value("mine")


def test_two_tabs_lose_neither_text(visit):
    one = visit("neuron/")
    other = one.context.new_page()
    other.goto(one.url)
    press(listing(other, "gate = AND"), "Edit")
    expect(listing(other, "gate = AND").get_by_role("textbox")).to_be_visible()
    write(listing(one, "gate = AND"), "from one")
    other.wait_for_function("Object.values(localStorage).join().includes('from one')")
    write(listing(other, "gate = AND"), "from the other")
    other.reload()
    expect(other.locator(".stray pre")).to_have_text("from one")
    expect(listing(other, "gate = AND").get_by_role("textbox")).to_have_value("from the other")


def test_typing_after_a_reset_loses_neither_text(visit):
    block = listing(visit("neuron/"), "gate = AND")
    write(block, "before")
    press(block, "Reset")
    write(block, "after")
    for text in ("before", "after"):
        press(block, "Undo reset")
        expect(block.get_by_role("textbox")).to_have_value(text)
