/** Redraw the two-line puzzle's picture and formulas. */

import { bearing, split } from "./cut.js";
import { part } from "./figure.js";
import { drawGrips } from "./grips.js";
import { at, display, drawCut, path, place, shade, typeset, windowOf } from "./plane.js";
import { answer, firingRegion, hidden } from "./two-layers.js";

/** @import {Cut, Point} from "./cut.js" */
/** @import {Plane} from "./plane.js" */
/** @import {Network} from "./two-layers.js" */
/**
 * @typedef {{corners: Point[], targets: number[], start: Cut[], answer: Cut[], input: Plane,
 *   hidden: {on: Plane, off: Plane}, largest: number}} Data
 */

/** @param {Element[]} panels input space, then hidden space @param {Data} data @param {Network} network */
export function draw([before, after], data, network) {
  const view = network.relu ? data.hidden.on : data.hidden.off;
  shade(before.querySelector(".firing"), data.input, firingRegion(network, windowOf(data.input)));
  for (const [index, unit] of before.querySelectorAll(".unit").entries()) {
    drawUnit(unit, data.input, network.lines[index]);
    drawGrips(before.querySelectorAll(".grips")[index], data.input, network.lines[index]);
  }
  drawCut(after, view, network.lines[2]);
  drawGrips(after, view, network.lines[2]);
  for (const [index, axes] of after.querySelectorAll(".axes").entries()) display(axes, network.relu === !index);

  for (const [row, corner] of data.corners.entries()) {
    const [still, moving] = [before, after].map((panel) => part(panel, `.mark:has([data-row="${row}"])`, SVGElement));
    const landing = hidden(network, corner).map((value) => value / 100);
    place(moving, view, landing);
    for (const mark of [still, moving]) display(mark.querySelector(".ring"), answer(network, corner) !== data.targets[row]);
  }
}

/** @param {Element} unit @param {Plane} plane @param {Cut} line */
function drawUnit(unit, plane, line) {
  const { edge } = split(windowOf(plane), line);
  const side = part(unit, ".side", SVGElement);
  part(unit, ".edge", SVGElement).setAttribute("points", path(plane, edge));
  display(side, edge.length === 2);
  if (edge.length !== 2) return;
  const middle = edge[0].map((from, axis) => (from + edge[1][axis]) / 2);
  const turn = Math.round((-bearing(line, middle).angle * 1800) / Math.PI) / 10;
  side.setAttribute("transform", `translate(${at(plane, middle)}) rotate(${turn})`);
  part(side, ".name", SVGElement).setAttribute("transform", `translate(25 0) rotate(${-turn})`);
}

/** @param {Network} network */
export function formulas({ lines, relu }) {
  /** @param {Cut} line @param {string} input */
  function sum(line, input) {
    const terms = line.map((number, index) => {
      const symbol = [`${input}₁`, `${input}₂`, ""][index];
      return symbol && Math.abs(number) === 100 ? `${number < 0 ? "−" : ""}${symbol}` : typeset(number / 100) + symbol;
    });
    return terms.filter((_, index) => line[index]).join(" + ").replaceAll("+ −", "− ") || "0";
  }
  const [h1, h2] = lines.map((line) => (relu ? `ReLU(${sum(line, "x")})` : sum(line, "x")));
  return [`h₁ = ${h1}`, `h₂ = ${h2}`, `output: ${sum(lines[2], "h")} > 0`];
}

/** On an upright phone the panels stack, so that each is big enough for a finger. @param {SVGSVGElement} svg @param {AbortSignal} signal */
export function stackOnPhones(svg, signal) {
  const second = svg.querySelectorAll(".panel")[1];
  const size = part(svg, ".tile", SVGRectElement).width.baseVal.value;
  const { width, height } = svg.viewBox.baseVal;
  const narrow = matchMedia("screen and (max-width: 30em) and (orientation: portrait)");
  /** @param {boolean} stacked */
  function arrange(stacked) {
    const [across, down] = stacked ? [size, 2 * height + 6] : [width, height];
    second.setAttribute("transform", `translate(${across - size} ${down - height})`);
    for (const shape of [svg, part(svg, ".paper", SVGElement)]) {
      const scale = shape === svg ? 1.4 : 1;
      shape.setAttribute("width", String(Math.round(scale * across)));
      shape.setAttribute("height", String(Math.round(scale * down)));
    }
    svg.setAttribute("viewBox", `0 0 ${across} ${down}`);
    svg.classList.toggle("stacked", stacked);
  }
  arrange(narrow.matches);
  narrow.addEventListener("change", () => arrange(narrow.matches), { signal });
  signal.addEventListener("abort", () => arrange(false));
}
