"""The home page's puzzle."""

from itertools import product

import numpy as np
import pytest
from playwright.sync_api import expect

from straightcut import Neuron
from straightcut.figures.markup import typeset
from straightcut.figures.puzzle import PLANE
from straightcut.gates import CORNERS, GATES, XOR
from tests.browser.figures import PHONE, drag, middle, on_screen, press, swipe
from tests.figures.reading import parse, points, shaded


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


def at(page, point):
    return on_screen(page.locator("#puzzle .tile"), PLANE, point)


def test_a_mouse_shifts_the_line(visit):
    page = visit("")
    drag(page, at(page, (0.5, 0.55)), at(page, (0.3, 0.15)))
    assert shown_neuron(page).outputs(CORNERS) == [0, 1, 1, 1]
    assert_puzzle_agrees_with_python(page)


def test_a_finger_turns_the_line_about_its_other_handle(visit):
    page = visit("", **PHONE)
    left, right = sorted(map(middle, page.locator("#puzzle .handle").all()))
    swipe(page, right, (right[0], left[1]))
    for _, y in map(middle, page.locator("#puzzle .handle").all()):
        assert y == pytest.approx(left[1], abs=8)
    assert page.evaluate("scrollY") == 0
    assert_puzzle_agrees_with_python(page)


@pytest.mark.parametrize("grabbed", [(0.5, 0), (1, 0)], ids=["an axis", "a corner"])
def test_the_line_can_be_grabbed_under(visit, grabbed):
    page = visit("?puzzle-w1=0&puzzle-w2=2.5&puzzle-b=0", **PHONE)
    swipe(page, at(page, grabbed), at(page, (grabbed[0], 0.6)))
    assert shown_neuron(page) == Neuron((0, 2.5), -1.5)
    assert page.evaluate("scrollY") == 0
    expect(page.get_by_label("Rule")).to_have_value("XOR")
    page.locator(".corner").last.tap()
    expect(page.get_by_label("Rule")).to_have_value("OR")


def test_a_finger_away_from_the_line_scrolls(visit):
    page = visit("", **PHONE)
    before = shown_neuron(page)
    swipe(page, at(page, (0.4, -0.3)), at(page, (0.4, 0.9)))
    page.wait_for_function("scrollY > 0")
    assert shown_neuron(page) == before


@pytest.mark.parametrize("link", ["w1=0.1&puzzle-w2=0.1&puzzle-b=5", "w1=0&puzzle-w2=0&puzzle-b=0"])
def test_a_line_that_is_out_of_the_picture_can_be_pulled_back(visit, link):
    page = visit(f"?puzzle-{link}")
    assert page.locator("#puzzle .ghost").get_attribute("display") == "inline"
    ends = np.array([middle(handle) for handle in page.locator("#puzzle .handle").all()])
    drag(page, ends.mean(axis=0), at(page, (0.5, 0.5)))
    assert shown_neuron(page).totals([(0.5, 0.5)]) == pytest.approx([0], abs=0.11)
    drag(page, at(page, (0.5, 0.5)), (1270, 5))
    assert len(points(page.locator("#puzzle .edge").get_attribute("points"))) == 2
    press(page.locator("#puzzle"), "Reset")
    assert shown_neuron(page) == shown_neuron(visit(""))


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


def test_a_garbled_link_still_gives_a_working_puzzle(visit):
    assert_puzzle_agrees_with_python(visit("?puzzle-rule=<b>&puzzle-w1=NaN&puzzle-b=1e999"))


def test_a_released_link_opens(visit):
    page = visit("?puzzle-rule=OR&puzzle-w1=1")
    assert shown_neuron(page) == Neuron((1, 2), -1.6)
    assert_puzzle_agrees_with_python(page, GATES["OR"])
