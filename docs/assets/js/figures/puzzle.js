/** The puzzle that straightcut.figures.cuts drew: move the cut, relabel the corners. */

import { bearing, inRange, output, through, total } from "./cut.js";
import { clamp, linked, part, pickedRule, share } from "./figure.js";

/** @import {Cut, Point} from "./cut.js" */

const CENTRE = [0.5, 0.5];
const KEYS = /** @type {const} */ (["w1", "w2", "b"]);

/** @param {number} tenths */
const typeset = (tenths) => String(tenths / 10).replace("-", "−");

/**
 * @param {HTMLElement} figure
 * @param {{gates: [string, number[]][], corners: Point[], start: Cut & {rule: string},
 *   size: number, span: number}} data
 */
export function start(figure, { gates, corners, start, size, span }) {
  const svg = part(figure, "svg", SVGSVGElement);
  const menu = part(figure, "select", HTMLSelectElement);
  const buttons = [...svg.querySelectorAll(".corner")];
  const sliders = KEYS.map((key) => part(figure, `[name=${key}]`, HTMLInputElement));
  const rules = new Map(gates);
  const targets = () => rules.get(menu.value) ?? [];

  const rule = linked(figure, "rule") ?? "";
  menu.value = rules.has(rule) ? rule : start.rule;
  const [w1, w2, b] = KEYS.map((key) => inRange(10 * Number(linked(figure, key) ?? start[key]) || 0));
  let cut = { w1, w2, b };
  const remember = share(figure, () => ({
    rule: menu.value,
    ...Object.fromEntries(KEYS.map((key) => [key, cut[key] / 10])),
  }));

  function show() {
    const { angle, distance } = bearing(cut, CENTRE);
    const shift = (clamp(distance, -span, span) * size) / span;
    const placing = `translate(${size / 2} ${size / 2}) rotate(${(-angle * 180) / Math.PI}) translate(${shift})`;
    part(svg, ".cut", SVGElement).setAttribute("transform", placing);
    corners.forEach((corner, index) => {
      showCorner(buttons[index], corner, targets()[index], cut);
    });
    KEYS.forEach((key, index) => {
      sliders[index].valueAsNumber = cut[key] / 10;
      part(figure, `[name=${key}] + span`, HTMLElement).textContent = typeset(cut[key]);
    });
    const right = corners.filter((corner, index) => output(cut, corner) === targets()[index]).length;
    const score = part(figure, ".score", HTMLElement);
    const words = `${menu.value}: ${right} of 4 corners right.${right === 4 ? " Solved!" : ""}`;
    if (score.textContent !== words) score.textContent = words; // announce only what is new
  }

  /** @param {Cut} next @param {string} [name] */
  function change(next, name) {
    cut = next;
    if (name) menu.value = name;
    pickedRule(name);
    show();
    remember();
  }

  /** @param {number} index */
  function flip(index) {
    const flipped = targets().map((target, at) => (at === index ? 1 - target : target));
    change(cut, gates.find(([, gate]) => String(gate) === String(flipped))?.[0]);
  }

  svg.setAttribute("role", "group");
  svg.setAttribute("aria-label", "The four corners. Press one to change its label.");
  buttons.forEach((button, index) => {
    makeButton(button, () => flip(index));
  });
  sliders.forEach((slider, index) => {
    slider.oninput = () => change({ ...cut, [KEYS[index]]: inRange(10 * slider.valueAsNumber) });
  });
  menu.onchange = () => change(cut, menu.value);
  makeDraggable(svg, span, () => cut, change);
  show();
}

/** @param {Element} button @param {Point} corner @param {number} target @param {Cut} cut */
function showCorner(button, corner, target, cut) {
  const sum = `total ${typeset(total(cut, corner))}`;
  const wrong = output(cut, corner) !== target;
  part(button, ".total", SVGElement).textContent = sum;
  button.setAttribute("data-target", String(target));
  button.setAttribute("aria-label", `${target}, ${sum}, ${wrong ? "wrong" : "right"}, at (${corner.join(", ")})`);
  for (const mark of button.querySelectorAll(".mark")) mark.classList.toggle("wrong", wrong);
}

/** @param {Element} button @param {() => void} press */
function makeButton(button, press) {
  button.setAttribute("role", "button");
  button.setAttribute("tabindex", "0");
  button.addEventListener("click", press);
  button.addEventListener("keydown", (event) => {
    if (event instanceof KeyboardEvent && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      press();
    }
  });
}

/**
 * Dragging the line shifts it; dragging a handle turns it about its middle.
 * @param {SVGSVGElement} svg
 * @param {number} span
 * @param {() => Cut} current
 * @param {(cut: Cut) => void} change
 */
function makeDraggable(svg, span, current, change) {
  const grips = part(svg, ".cut .control", SVGGElement);

  /** @param {PointerEvent} event */
  function pointer({ clientX, clientY }) {
    const { left, top, width } = svg.getBoundingClientRect();
    const offsets = [(clientX - left) / width - 0.5, 0.5 - (clientY - top) / width];
    return offsets.map((offset, axis) => CENTRE[axis] + span * clamp(offset, -0.45, 0.45));
  }

  // Only the line holds a finger, so the rest of the picture still scrolls the page.
  grips.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  grips.onpointerdown = (down) => {
    const { angle, distance } = bearing(current(), CENTRE);
    const pivot = [CENTRE[0] + distance * Math.cos(angle), CENTRE[1] + distance * Math.sin(angle)];
    const turning = down.target instanceof Element && down.target.closest(".handle");
    /** @param {Point} point */
    const around = ([x, y]) => Math.atan2(y - pivot[1], x - pivot[0]);
    const grabbed = around(pointer(down));
    grips.setPointerCapture(down.pointerId);
    grips.onpointermove = (move) => {
      const point = pointer(move);
      change(turning ? through(pivot, angle + around(point) - grabbed) : through(point, angle));
    };
  };
  grips.onlostpointercapture = () => {
    grips.onpointermove = null;
  };
}
