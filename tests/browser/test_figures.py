"""Figures that step through frames, and their state in the address."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from straightcut import decide, train
from straightcut.figures.markup import typeset
from straightcut.figures.stepper import stepper
from straightcut.gates import CORNERS, GATES, OR, XOR
from tests.browser.figures import CLIPBOARD, press

LIVE = {
    "puzzle": "",
    "steps": "neuron/",
    "two-lines": "second-layer/",
    "fold": "second-layer/",
    "replay": "going-further/training/",
}
REPLACE = """async ([address, id, markup]) => {
    const { mountFigures, unmountFigures } = await import(address + "assets/js/figures/mount.js");
    const place = document.getElementById(id).parentElement;
    unmountFigures(place);
    if (markup) place.innerHTML = markup;
    await mountFigures(place);
    await mountFigures(place);
}"""


def linked(page):
    query = urlsplit(page.evaluate("location.href")).query
    return {key: value for key, [value] in parse_qs(query).items()}


def test_the_stepper_goes_forward_and_back(visit):
    figure = visit("neuron/").locator("#steps")
    words = figure.locator("[aria-live].words")
    figure.get_by_label("Rule").select_option("XOR")
    for update in train(CORNERS, XOR, passes=3).updates:
        press(figure, "Next")
        expect(words).to_contain_text(f"= {typeset(update.after.weights)}b = ")
    press(figure, "Next")
    press(figure, "Next")
    expect(words).to_contain_text("This state has been seen before")
    press(figure, "Back")
    expect(words).to_contain_text("Pass 3: (1, 1)")
    figure.get_by_label("Step", exact=True).press("Home")
    expect(words).to_contain_text("Start")


def test_the_steppers_arithmetic_is_in_a_laptops_window(visit):
    figure = visit("neuron/?steps-step=2#steps").locator("#steps")
    for part in (".picture", ".words", "select", ".next"):
        expect(figure.locator(part)).to_be_in_viewport(ratio=1)


def test_play_runs_to_the_end_can_pause_and_leaves_the_hash_alone(visit):
    page = visit("neuron/#learning-from-mistakes")
    figure = page.locator("#steps")
    page.clock.install()
    press(figure, "Play")
    press(figure, "Pause")
    page.clock.run_for(60_000)
    expect(figure.locator(".words")).to_contain_text("Pass 1")
    press(figure, "Play")
    page.clock.run_for(60_000)
    expect(figure.locator(".words")).to_contain_text("Settled: w = (2, 1), b = −2")
    expect(figure.locator(".play")).to_have_text("Play")
    assert page.evaluate("location.hash") == "#learning-from-mistakes"
    assert linked(page)["steps-step"] == "11"


def test_paper_and_a_page_without_scripts_show_how_the_run_ends(visit):
    still = visit("neuron/", java_script_enabled=False).locator("#steps .words")
    expect(still).to_contain_text("Settled")
    page = visit("neuron/")
    for event, words in [("beforeprint", "Settled"), ("afterprint", "Start")]:
        page.evaluate("type => dispatchEvent(new Event(type))", event)
        expect(page.locator("#steps .words")).to_contain_text(words)


def test_back_and_forward_bring_the_figure_with_the_address(visit):
    page = visit("neuron/?steps-choice=XOR&steps-step=5#steps")
    menu, slider = page.locator("#steps select"), page.locator("#steps input")
    page.locator(".md-nav--secondary a:visible").last.click()
    menu.select_option("OR")
    for go, rule, step in [(page.go_back, "XOR", "5"), (page.go_forward, "OR", "0")]:
        go()
        expect(menu).to_have_value(rule)
        expect(slider).to_have_value(step)
        assert linked(page) == {"steps-choice": rule, "steps-step": step}


def test_a_flurry_of_changes_just_before_leaving_is_kept(visit, address):
    page = visit("")
    flurry = """(address) => {
        const slider = document.querySelector("[name=b]");
        let writes = 0;
        const replaceState = history.replaceState.bind(history);
        history.replaceState = (...given) => replaceState(...given, writes++);
        for (let tenths = -40; tenths <= 40; tenths++) {
            slider.value = tenths / 10;
            slider.dispatchEvent(new Event("input"));
        }
        location.href = address + "history/";
        return writes;
    }"""
    assert page.evaluate(flurry, address) < 20  # or Safari would refuse the rest
    page.wait_for_url("**/history/")
    page.go_back()
    expect(page.locator("[name=b]")).to_have_value("4")
    assert linked(page)["puzzle-b"] == "4"


def test_the_proof_is_for_the_rule_picked_in_the_puzzle(visit, address):
    page = visit("")
    page.get_by_label("Rule").select_option("XNOR")
    page.goto(address + "proof/")
    expect(page.get_by_label("Rule")).to_have_value("XNOR")
    assert linked(page)["proof-choice"] == "XNOR"
    for name, gate in GATES.items():
        page.get_by_label("Rule").select_option(name)
        assert page.locator("#proof .words").text_content() == str(decide(CORNERS, gate))
    page.goto(address + "proof/?proof-choice=OR")
    expect(page.get_by_label("Rule")).to_have_value("OR")


def test_the_fold_keeps_its_place_needs_its_relu_and_respects_reduced_motion(visit):
    figure = visit("second-layer/?fold-choice=on&fold-step=7", reduced_motion="reduce").locator(
        "#fold"
    )
    figure.get_by_role("switch", name="ReLU").press("Space")
    expect(figure.get_by_label("Step", exact=True)).to_have_value("7")
    press(figure, "Play")
    assert (
        "still straight: the cut gets 3 of 4" in figure.locator(".words").text_content()
    )  # at once
    figure.get_by_role("switch", name="ReLU").press("Space")
    expect(figure.locator(".words")).to_contain_text("4 of 4")


@pytest.mark.parametrize(("name", "path"), LIVE.items())
def test_a_copied_link_and_the_own_page_restore_a_figure(visit, address, name, path):
    figure = visit(path, **CLIPBOARD).locator(f"#{name}")
    before = figure.locator(".picture").inner_html()
    figure.locator(".choice > *").press("Space" if "layer" in path else "ArrowDown")
    for _ in range(3):
        figure.locator("input[type=range]").first.press("ArrowRight")
    press(figure, "Copy link")
    expect(figure.get_by_role("button", name="Copied")).to_be_visible()
    after = figure.locator(".picture").inner_html()
    assert after != before
    other = visit(figure.page.evaluate("navigator.clipboard.readText()").removeprefix(address))
    assert other.locator(f"#{name} .picture").inner_html() == after
    expect(other.locator(f"#{name}")).to_be_in_viewport()
    figure.get_by_role("link", name="Own page").click()
    assert figure.page.locator(".own-page .live .picture").inner_html() == after


def test_garbled_and_released_links_give_working_figures(visit):
    page = visit("neuron/?steps-choice=__proto__&steps-step=999.5")
    expect(page.locator("#steps .words")).to_contain_text("Settled")
    page = visit("going-further/training/?replay-choice=Seed+1%3A+sticks&replay-step=7")
    expect(page.locator("#replay select")).to_have_value("Seed 1: sticks")
    expect(page.locator("#replay .words")).to_contain_text("Step 60:")


def test_a_figure_mounts_again_and_a_redrawn_one_opens_on_its_new_run(visit, address):
    page = visit("neuron/?steps-choice=XOR&steps-step=2")
    figure = page.locator("#steps")
    page.evaluate(REPLACE, [address, "steps", None])
    press(figure, "Next")
    assert linked(page) == {"steps-choice": "XOR", "steps-step": "3"}
    expect(figure.get_by_role("link", name="Own page")).to_have_count(1)

    page.clock.install()
    press(figure, "Play")
    redrawn = stepper("", OR, train(CORNERS, OR), {"XOR": train(CORNERS, XOR)})
    page.evaluate(REPLACE, [address, "steps", str(redrawn)])
    page.clock.run_for(60_000)
    expect(figure.get_by_label("Rule")).to_have_value("OR")
    assert linked(page) == {}
    expect(figure.get_by_role("link", name="Own page")).to_have_count(0)  # it shows AND
