/** The puzzle that straightcut.figures.puzzle drew: move the cut, relabel the corners. */

import { announce } from "../dom.js";
import { keepInAddress } from "./address.js";
import { output, total } from "./cut.js";
import { clamp, part, pickedRule } from "./figure.js";
import { drawGrips, makeDraggable } from "./grips.js";
import { display, drawCut, typeset } from "./plane.js";

/** @import {Cut, Point} from "./cut.js" */
/** @import {Plane} from "./plane.js" */

const KEYS = ["w1", "w2", "b"];
const LENGTH = 25; // tenths: long enough to turn finely, short enough for the bias to reach any corner

/** @param {number} value */
const inTenths = (value) => clamp(Math.round(10 * value) || 0, -50, 50);

/**
 * @param {HTMLElement} figure
 * @param {{gates: [string, number[]][], corners: Point[], start: {rule: string, cut: Cut}, plane: Plane}} data
 * @param {AbortSignal} signal
 */
export function start(figure, { gates, corners, start, plane }, signal) {
  const svg = part(figure, "svg", SVGSVGElement);
  const menu = part(figure, "select", HTMLSelectElement);
  const buttons = [...svg.querySelectorAll(".corner")];
  const sliders = KEYS.map((key) => part(figure, `[name=${key}]`, HTMLInputElement));
  const rules = new Map(gates);
  const targets = () => rules.get(menu.value) ?? [];
  let cut = start.cut.map(inTenths);

  function show() {
    drawCut(svg, plane, cut);
    drawGrips(svg, plane, cut);
    for (const [index, corner] of corners.entries()) showCorner(buttons[index], corner, targets()[index], cut);
    for (const [index, key] of KEYS.entries()) {
      sliders[index].valueAsNumber = cut[index] / 10;
      part(figure, `[name=${key}] + span`, HTMLElement).textContent = typeset(cut[index] / 10);
    }
    const right = corners.filter((corner, index) => output(cut, corner) === targets()[index]).length;
    const words = `${menu.value}: ${right} of 4 corners right.${right === 4 ? " Solved!" : ""}`;
    announce(part(figure, ".score", HTMLElement), words);
    figure.classList.toggle("solved", right === 4);
  }

  /** @param {(key: string) => string | null} linked */
  function restore(linked) {
    menu.value = gates.find(([name]) => name === linked("rule"))?.[0] ?? start.rule;
    cut = KEYS.map((key, index) => inTenths(Number(linked(key) ?? start.cut[index])));
    show();
  }
  const state = () => ({ rule: menu.value, w1: cut[0] / 10, w2: cut[1] / 10, b: cut[2] / 10 });
  const save = keepInAddress(figure, signal, restore, state);

  /** @param {Cut} next @param {string} [name] */
  function change(next, name) {
    cut = next;
    if (name) menu.value = name;
    pickedRule(name);
    show();
    save();
  }

  /** @param {number} index */
  function flip(index) {
    const flipped = targets().with(index, 1 - targets()[index]);
    change(cut, gates.find(([, gate]) => String(gate) === String(flipped))?.[0]);
  }

  svg.setAttribute("role", "group");
  svg.setAttribute("aria-label", "The four corners. Press one to change its label.");
  for (const [index, button] of buttons.entries()) makeButton(button, () => flip(index), signal);
  for (const [index, slider] of sliders.entries()) {
    slider.oninput = () => change(cut.with(index, inTenths(slider.valueAsNumber)));
  }
  menu.onchange = () => change(cut, menu.value);
  part(figure, ".reset", HTMLElement).onclick = () => change(start.cut.map(inTenths), start.rule);
  makeDraggable(svg, () => plane, [{ cut: () => cut, move: change, length: LENGTH }], signal);
}

/** @param {Element} button @param {Point} corner @param {number} target @param {Cut} cut */
function showCorner(button, corner, target, cut) {
  const sum = `total ${typeset(total(cut, corner) / 10)}`;
  const wrong = output(cut, corner) !== target;
  part(button, ".total", SVGElement).textContent = sum;
  button.setAttribute("aria-label", `${target}, ${sum}, ${wrong ? "wrong" : "right"}, at (${corner.join(", ")})`);
  display(button.querySelector(".ring"), wrong);
  for (const [value, label] of button.querySelectorAll(".label").entries()) display(label, value === target);
}

/** @param {Element} button @param {() => void} press @param {AbortSignal} signal */
function makeButton(button, press, signal) {
  /** @param {Event} event */
  function pressByKey(event) {
    if (!(event instanceof KeyboardEvent && ["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    press();
  }
  button.setAttribute("role", "button");
  button.setAttribute("tabindex", "0");
  button.addEventListener("click", press, { signal });
  button.addEventListener("keydown", pressByKey, { signal });
}
