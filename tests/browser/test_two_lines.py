"""The two-line puzzle."""

from itertools import product

import numpy as np
import pytest
from playwright.sync_api import expect

from straightcut import Neuron
from straightcut.figures.two_lines import HIDDEN, INPUT
from straightcut.gates import CORNERS, XOR
from straightcut.network import Layer, Network, no_bend, relu
from tests.browser.figures import PHONE, drag, on_screen, picture, press, swipe
from tests.browser.test_figures import linked
from tests.figures.reading import points, shaded

PAGE = "second-layer/#two-lines"


def at(figure, point, panel=0):
    plane = HIDDEN["on"] if panel else INPUT
    return on_screen(figure.locator(".tile").nth(panel), plane, point)


def network_in(page):
    state = linked(page)
    rows = np.array([state[f"two-lines-{key}"].split("_") for key in ("h1", "h2", "output")], float)
    bend = relu if state["two-lines-relu"] == "on" else no_bend
    return Network(Layer(rows[:2, :2], rows[:2, 2]), Layer(rows[2:, :2], rows[2:, 2]), bend)


def assert_agrees_with_python(figure):
    network, (before, after) = network_in(figure.page), picture(figure).select(".panel")
    wrong = (network.output(CORNERS).ravel() > 1e-9) != XOR
    assert f"{4 - wrong.sum()} of 4" in figure.locator(".score").text_content()
    plane = HIDDEN["on" if network.bend is relu else "off"]
    for row, landing in enumerate(network.hidden(CORNERS)):
        spots = [panel.select_one(f'[data-row="{row}"]') for panel in (before, after)]
        assert [spot.circle["display"] != "none" for spot in spots] == [wrong[row]] * 2
        [place] = points(spots[1].parent["transform"].removeprefix("translate(").strip(")"))
        assert place == pytest.approx(plane.at(landing), abs=0.1)
        assert ((place > 8) & (place < plane.size - 8)).all()
    probes = np.random.default_rng(0).uniform(-0.6, 1.6, (60, 2))
    totals = network.output(probes).ravel()
    clear = abs(totals) > 0.01
    assert shaded(before, map(INPUT.at, probes[clear])) == list(totals[clear] > 0)


def test_the_network_in_javascript_is_pythons_ties_included(visit, address):
    firsts, lasts = product((-10, 10, 20), (-30, 10), (-30, 0, 10)), [(10, -20, -1), (30, 10, -3)]
    cases = [
        [a, b, c] for (a, b), c in product(product(firsts, repeat=2), [*lasts, (100, -200, 0)])
    ]
    script = """async ([module, cases, corners]) => {
        const { answer } = await import(module);
        return [true, false].map((relu) =>
            cases.map((lines) => corners.map((corner) => answer({ lines, relu }, corner))));
    }"""
    found = visit(PAGE).evaluate(
        script, [address + "assets/js/figures/two-layers.js", cases, CORNERS]
    )
    ties = 0
    for bend, answers in zip((relu, no_bend), found, strict=True):
        for lines, outputs in zip(cases, answers, strict=True):
            *units, output = (Neuron((w1 / 100, w2 / 100), b / 100) for w1, w2, b in lines)
            hidden = bend(np.array([unit.totals(CORNERS) for unit in units], float).T)
            assert outputs == output.outputs(hidden)
            ties += output.totals(hidden).count(0)
    assert ties > 100


def test_the_script_starts_on_the_still_picture(visit):
    still, live = (
        picture(visit(PAGE, java_script_enabled=on).locator("#two-lines")) for on in (False, True)
    )
    probes = np.random.default_rng(0).uniform(0, INPUT.size, (100, 2))
    for drawn, redrawn in zip(still.select(".panel"), live.select(".panel"), strict=True):
        assert shaded(drawn, probes) == shaded(redrawn, probes)
        rings = [
            [ring.get("display") == "none" for ring in p.select(".ring")] for p in (drawn, redrawn)
        ]
        assert rings[0] == rings[1]


@pytest.mark.parametrize("aim", [-0.1, 0, 0.1])
def test_two_rough_swipes_win_on_a_phone(visit, aim):
    page = visit(PAGE, **PHONE)
    figure = page.locator("#two-lines")
    for part in (".score", ".picture"):
        expect(figure.locator(part)).to_be_in_viewport(ratio=1)
    assert figure.locator(".tile").first.bounding_box()["width"] > 240
    top = page.evaluate("scrollY")
    expect(figure.locator(".score")).to_have_text("2 of 4 corners right.")
    swipe(page, at(figure, (1.1, 1.1)), at(figure, (0.6 + aim, 0.6 + aim)))
    expect(figure.locator(".score")).to_have_text("3 of 4 corners right.")
    swipe(page, at(figure, (1.05, 0.25)), at(figure, (0.7 + aim, aim)))
    expect(figure.locator(".score")).to_have_text("4 of 4. You solved XOR!")
    assert page.evaluate("scrollY") == top
    assert_agrees_with_python(figure)


def test_the_output_line_can_be_placed(visit):
    page = visit("second-layer/?two-lines-h1=-1_-1_0.4&two-lines-h2=1_1_-1.6#two-lines")
    figure = page.locator("#two-lines")
    expect(figure.locator(".score")).to_contain_text("2 of 4")
    drag(page, at(figure, (0.22, 0.22), panel=1), at(figure, (0.1, 0.1), panel=1))
    expect(figure.locator(".score")).to_contain_text("You solved")
    assert_agrees_with_python(figure)


def test_the_keyboard_wins_too(visit):
    figure = visit(PAGE).locator("#two-lines")
    for line, key, presses in [("h₁ =", "ArrowRight", 12), ("h₂ =", "ArrowLeft", 20)]:
        figure.get_by_role("radio", name=line).press("Space")
        for _ in range(presses):
            figure.get_by_label("Slide").press(key)
    expect(figure.locator(".score")).to_contain_text("You solved")
    assert_agrees_with_python(figure)
    press(figure, "Flip")
    assert_agrees_with_python(figure)
    expect(figure.locator(".score")).not_to_contain_text("4 of 4")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_show_me_ends_on_the_essays_weights_which_need_the_relu(visit, motion):
    figure = visit("second-layer/?two-lines-relu=off", reduced_motion=motion).locator("#two-lines")
    press(figure, "Show me")
    essay = ["h₁ = ReLU(x₁ + x₂)", "h₂ = ReLU(x₁ + x₂ − 1)", "output: h₁ − 2h₂ − 0.5 > 0"]
    expect(figure.locator(".formulas label")).to_have_text(essay)
    expect(figure.locator(".score")).to_have_text("4 of 4. That is XOR.")
    assert_agrees_with_python(figure)
    figure.get_by_role("switch").uncheck()
    expect(figure.locator(".advice")).to_contain_text("cannot be won")
    assert_agrees_with_python(figure)
    press(figure, "Reset")
    press(figure, "Hint")
    expect(figure.locator(".advice")).to_contain_text("Give each coloured line one 0")
    expect(figure.locator(".score")).to_contain_text("2 of 4")


@pytest.mark.parametrize("bend", ["on", "off"])
def test_wherever_the_lines_go_the_picture_is_true(visit, bend):
    figure = visit(f"second-layer/?two-lines-relu={bend}").locator("#two-lines")
    random = np.random.default_rng(1)
    for move in range(9):
        figure.get_by_role("radio").nth(move % 3).check()
        figure.get_by_label("Turn").fill(str(45 * random.integers(-4, 5)))
        figure.get_by_label("Slide").fill(str(random.choice([-100, -24, 0, 40, 100])))
        figure.get_by_label("Slide").press("Shift")  # a gesture ends, and the address is written
        assert_agrees_with_python(figure)


@pytest.mark.parametrize("link", ["h1=9_9_9", "h1=1_x_2&two-lines-h2=", "output=0_0_0", "h2=0_0_0"])
def test_a_garbled_link_still_gives_a_working_puzzle(visit, link):
    figure = visit(f"second-layer/?two-lines-{link}").locator("#two-lines")
    figure.get_by_role("radio").last.check()
    assert_agrees_with_python(figure)
    press(figure, "Show me")
    expect(figure.locator(".score")).to_contain_text("4 of 4")
