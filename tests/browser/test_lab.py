"""The lab, as a reader uses it. Starting Python is slow, so each test goes a long way."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from straightcut.figures.lab import SEEDS, frame
from straightcut.lab.experiment import LAST_PASS, Experiment, Setting
from tests.browser.helpers import PATIENCE, assert_accessible, needs_runtime, press

LAB = "going-further/lab/"


def shows(page, setting, passes=LAST_PASS):
    """Wait for the frame that the package gives here, outside the browser."""
    due = frame(Experiment(setting), passes)
    expect(page.locator("#lab .score")).to_have_text(due.score, timeout=PATIENCE)
    expect(page.locator("#lab .headline")).to_have_text(due.headline)
    expect(page.locator("#lab .picture > svg")).to_have_attribute(
        "aria-label", due.picture.alternative
    )
    return due


def test_the_first_run_plays_pauses_and_restarts_without_python(visit):
    page, fetched = visit(LAB), []
    page.context.on("request", lambda request: fetched.append(request.url))
    press(page, "Restart")
    shows(page, Setting(), 0)
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    shows(page, Setting(), 1)

    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    press(page, "Train")
    page.clock.run_for(300)
    press(page, "Pause")
    paused = page.locator("#lab .score").inner_text()
    page.clock.run_for(1000)
    expect(page.locator("#lab .score")).to_have_text(paused)
    assert f"Pass {parse_qs(urlsplit(page.url).query)['lab-pass'][0]}:" in paused

    page.clock.resume()
    press(page, "Train")
    shows(page, Setting())
    assert [url for url in fetched if "python" in url] == []


def test_the_ring_is_learned_and_the_pages_links_set_up_experiments(visit, site):
    needs_runtime(site)
    page = visit(LAB + "?lab-points=ring&lab-width=6")
    press(page, "Train")
    ring = shows(page, Setting("ring", 6))
    assert ring.score.endswith("200 of 200 right")
    press(page, "Show as numpy")
    expect(page.locator("#lab pre")).to_have_text(ring.code)

    page.get_by_role("link", name="One neuron", exact=True).click()
    shows(page, Setting(width=0), 0)
    expect(page.locator("#lab .marked")).to_have_count(4)
    page.go_back()
    shows(page, Setting("ring", 6))
    expect(page.locator("#lab [name=points]")).to_have_value("ring")

    page.get_by_role("link", name="An unlucky start").click()
    press(page, f"Try {SEEDS} seeds")
    ends = [Experiment(Setting("corners", seed=seed)).after(LAST_PASS) for seed in range(SEEDS)]
    learned = sum(not end.wrong.any() for end in ends)
    expect(page.locator(".seeds")).to_contain_text(
        f"{learned} of {SEEDS} seeds get", timeout=PATIENCE
    )
    page.get_by_role("button", name="Seed 2.").click()
    assert "on top of" in shows(page, Setting("corners", seed=2)).headline

    for width in 320, 1280:
        page.set_viewport_size({"width": width, "height": 800})
        assert_accessible(page, "#lab")
    page.locator("#lab [name=width]").select_option("4")
    expect(page.locator(".seeds button")).to_have_count(0)


def test_the_readers_points_are_tapped_pasted_linked_and_never_lost(visit, site):
    needs_runtime(site)
    page = visit("figures/lab.html?lab-points=own", width=390, has_touch=True)
    box, picture = page.locator("#lab textarea"), page.locator("#lab .picture")
    where = """([x, y]) => {
        const at = new DOMPoint(x, y).matrixTransform(lab.querySelector("svg").getScreenCTM());
        return [at.x, at.y];
    }"""

    def tap(*at):
        picture.scroll_into_view_if_needed()
        page.touchscreen.tap(*page.evaluate(where, at))

    tap(85, 85)  # while Python is still loading
    page.get_by_label("a 0", exact=True).check()
    tap(255, 255)
    two = r"-[01][.\d]*, [01][.\d]*, 1\n[01][.\d]*, -[01][.\d]*, 0"
    expect(box).to_have_value(re.compile(f"^{two}$"), timeout=PATIENCE)
    tap(85, 85)
    expect(page.locator("#lab .score")).to_have_text("1 point")

    assert_accessible(page, "#lab")

    for text, cause in ("1, 2, 1\n3, <b>, 0", "Line 2 has '<b>'"), ("1 2 1\n" * 501, "501 points"):
        box.fill(text)
        press(page, "Use these points")
        expect(page.get_by_role("alert")).to_contain_text(cause)
        expect(box).to_have_value(text)

    long = "\n".join(f"{n / 7}, {n * n / 13}, {n % 2}" for n in range(400))
    box.fill(long)
    press(page, "Use these points")
    expect(page.locator(".unlinked")).to_be_visible()
    assert len(page.url) < 500
    page.reload()
    expect(box).to_have_value(long)

    loans = "20, 15000, 0\n70, 90000, 0\n25, 80000, 1\n65, 20000, 1"
    box.fill(loans)
    press(page, "Train")
    shows(page, Setting("own", own=loans))
    page.evaluate("sessionStorage.clear()")
    page.reload()
    expect(box).to_have_value(loans)


def test_a_link_with_nonsense_opens_the_published_run(visit):
    page = visit(LAB + "?lab-points=x&lab-width=99&lab-rate=-1&lab-seed=NaN&lab-pass=1e99")
    shows(page, Setting())


def test_with_reduced_motion_train_goes_straight_to_the_end(visit):
    page = visit(LAB + "?lab-pass=0", reduced_motion="reduce")
    shows(page, Setting(), 0)
    page.evaluate("""() => {
        window.scores = [];
        const score = document.querySelector("#lab .score");
        const note = () => scores.push(score.textContent);
        new MutationObserver(note).observe(score, { childList: true });
    }""")
    press(page, "Train")
    assert [shows(page, Setting()).score] == page.evaluate("scores")


@pytest.mark.parametrize(("status", "words"), [(404, "built without Python"), (0, "connection")])
def test_with_no_python_it_says_so_and_the_first_run_still_plays(browser, address, status, words):
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/assets/python/*", lambda r: r.fulfill(status=404) if status else r.abort())
        page.goto(address + LAB)
        page.locator("#lab [name=width]").select_option("3")
        expect(page.locator("#lab .status")).to_contain_text(words)
        expect(page.locator("#lab .score")).to_be_hidden()
        page.locator("#lab [name=width]").select_option("2")
        press(page, "Train")
        shows(page, Setting())
        expect(page.locator("#lab .status")).to_have_text("")


def test_train_tries_again_after_a_failed_download(browser, address, site):
    needs_runtime(site)
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/manifest.json", lambda route: route.abort())
        page.goto(address + LAB + "?lab-width=3")
        expect(page.locator("#lab .status")).to_contain_text("press Train")
        page.unroute_all()
        press(page, "Train")
        shows(page, Setting(width=3))


def test_without_scripts_it_is_a_true_picture(visit):
    page = visit(LAB, java_script_enabled=False)
    assert shows(page, Setting()).headline == "Learned."
    expect(page.locator("article :is(button, input, select, textarea):visible")).to_have_count(0)
