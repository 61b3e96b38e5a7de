from itertools import product

import numpy as np
import pytest
from playwright.sync_api import expect

from straightcut import Neuron, decide, train
from straightcut.figures.markup import typeset
from straightcut.figures.puzzle import PLANE
from straightcut.gates import CORNERS, GATES, XOR
from tests.figures.reading import parse, points, shaded


def press(page, name):
    page.locator("[data-live]").get_by_role("button", name=name).click(force=True)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def shown_neuron(page):
    w1, w2, b = (float(page.locator(f"[name={key}]").input_value()) for key in ("w1", "w2", "b"))
    return Neuron((w1, w2), b)


def assert_puzzle_agrees_with_python(page, gate=XOR):
    neuron = shown_neuron(page)
    sums = [f"total {typeset(total)}" for total in neuron.totals(CORNERS)]
    assert page.locator(".total").all_text_contents() == sums
    assert f"{neuron.score(CORNERS, gate)} of 4" in page.locator(".score").text_content()
    drawn, wanted = parse(page.locator("#puzzle svg").inner_html()), parse(PLANE.cut(neuron))
    edges = [points(each.select_one(".edge")["points"]) for each in (drawn, wanted)]
    assert edges[0] == pytest.approx(edges[1], abs=0.11)
    probes = np.random.default_rng(0).uniform(0, PLANE.size, (30, 2))
    assert shaded(drawn, probes) == shaded(wanted, probes)


def test_the_puzzle_is_on_a_phones_first_screen(visit):
    expect(visit("", width=390).locator("#puzzle svg")).to_be_in_viewport(ratio=1)


def test_the_sum_in_javascript_is_pythons_ties_included(visit, address):
    cuts = list(product(range(-4, 5), repeat=3))
    script = """async ([module, cuts, corners]) => {
        const { output } = await import(module);
        return cuts.map(([w1, w2, b]) => corners.map((corner) => output([w1, w2, b], corner)));
    }"""
    found = visit("").evaluate(script, [address + "assets/js/figures/cut.js", cuts, CORNERS])
    assert found == [Neuron((w1 / 10, w2 / 10), b / 10).outputs(CORNERS) for w1, w2, b in cuts]


@pytest.mark.parametrize("values", [("0.1", "0.2", "-0.3"), ("0", "0", "0"), ("0", "0", "1")])
def test_sliders_set_the_cut(visit, values):
    page = visit("")
    for key, value in zip(("w1", "w2", "b"), values, strict=True):
        page.locator(f"[name={key}]").fill(value)
    assert_puzzle_agrees_with_python(page)
    page.keyboard.press("ArrowLeft")
    assert shown_neuron(page).bias == pytest.approx(float(values[2]) - 0.1)
    assert_puzzle_agrees_with_python(page)


def test_a_mouse_shifts_the_line(visit):
    page = visit("")
    (x1, y1), (x2, y2) = map(middle, page.locator(".handle").all())
    page.mouse.move((x1 + x2) / 2, (y1 + y2) / 2)
    page.mouse.down()
    page.mouse.move((x1 + x2) / 2 - 30, (y1 + y2) / 2 + 70, steps=3)
    page.mouse.up()
    assert shown_neuron(page).outputs(CORNERS) == [0, 1, 1, 1]
    assert_puzzle_agrees_with_python(page)


def test_a_finger_turns_the_line_without_scrolling(visit):
    page = visit("", width=390, has_touch=True, is_mobile=True)
    before, (x, y) = shown_neuron(page), middle(page.locator(".handle").first)
    touch = page.context.new_cdp_session(page)
    for kind, up in [("touchStart", 0), ("touchMove", 30), ("touchMove", 60)]:
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - up}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    w1, w2 = shown_neuron(page).weights
    assert w1 / w2 > 1.5 * before.weights[0] / before.weights[1]
    assert page.evaluate("scrollY") == 0
    assert_puzzle_agrees_with_python(page)


def test_corners_make_all_sixteen_rules_by_tap_and_key(visit):
    page, gate, seen = visit("", has_touch=True), list(XOR), set()
    for step in range(1, 17):
        row = min((step & -step).bit_length() - 1, 3)  # a Gray code visits every labelling
        corner = page.locator(".corner").nth(row)
        corner.tap() if step % 2 else corner.press("Enter")
        gate[row] ^= 1
        name = page.get_by_label("Rule").input_value()
        assert GATES[name] == tuple(gate)
        assert_puzzle_agrees_with_python(page, gate)
        seen.add(name)
    assert seen == set(GATES)


def test_the_stepper_goes_forward_and_back(visit):
    page = visit("neuron/")
    words = page.locator("#steps [aria-live].words")
    page.get_by_label("Rule").select_option("XOR")
    for update in train(CORNERS, XOR, passes=3).updates:
        press(page, "Next")
        expect(words).to_contain_text(f"= {typeset(update.after.weights)}b = ")
    press(page, "Next")
    press(page, "Next")
    expect(words).to_contain_text("This state has been seen before")
    press(page, "Back")
    expect(words).to_contain_text("Pass 3: (1, 1)")
    page.get_by_label("Step", exact=True).press("Home")
    expect(words).to_contain_text("Start")


def test_play_runs_to_the_end_and_can_pause(visit):
    page = visit("neuron/")
    page.clock.install()
    press(page, "Play")
    press(page, "Pause")
    page.clock.run_for(60_000)
    expect(page.locator("#steps .words")).to_contain_text("Pass 1")
    press(page, "Play")
    page.clock.run_for(60_000)
    expect(page.locator("#steps .words")).to_contain_text("Settled: w = (2, 1), b = −2")
    expect(page.locator("#steps .play")).to_have_text("Play")


def test_the_proof_is_for_the_rule_picked_in_the_puzzle(visit, address):
    page = visit("")
    page.get_by_label("Rule").select_option("XNOR")
    page.goto(address + "proof/")
    expect(page.get_by_label("Rule")).to_have_value("XNOR")
    for name, gate in GATES.items():
        page.get_by_label("Rule").select_option(name)
        assert page.locator("#proof .words").text_content() == str(decide(CORNERS, gate))


def test_the_fold_needs_its_relu_and_respects_reduced_motion(visit):
    page = visit("second-layer/", reduced_motion="reduce")
    press(page, "Play")
    assert "4 of 4" in page.locator("#fold .words").text_content()  # at once, with no animation
    page.get_by_role("switch", name="ReLU").press("Space")
    expect(page.locator("#fold .words")).to_contain_text("still straight: the cut gets 3 of 4")


@pytest.mark.parametrize("path", ["", "neuron/", "second-layer/", "going-further/training/"])
def test_a_link_restores_a_figure(visit, address, path):
    page = visit(path, permissions=["clipboard-read", "clipboard-write"])
    before = page.locator("[data-live] .picture").inner_html()
    page.locator("[data-live] .choice > *").press("Space" if "layer" in path else "ArrowDown")
    for _ in range(3):
        page.locator("[data-live] input[type=range]").first.press(
            "ArrowLeft" if "layer" in path else "ArrowRight"
        )
    press(page, "Copy link")
    expect(page.locator("[data-live] .tools [aria-live]")).to_have_text("Copied")
    other = visit(page.evaluate("navigator.clipboard.readText()").removeprefix(address))
    pictures = [each.locator("[data-live] .picture").inner_html() for each in (page, other)]
    assert pictures[0] == pictures[1] != before


def test_a_garbled_link_still_gives_a_working_figure(visit):
    assert_puzzle_agrees_with_python(visit("?puzzle-rule=<b>&puzzle-w1=NaN&puzzle-b=1e999"))
    page = visit("neuron/?steps-choice=__proto__&steps-step=999.5")
    expect(page.locator("#steps .words")).to_contain_text("Settled")
