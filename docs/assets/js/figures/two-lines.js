/** The puzzle that straightcut.figures.two_lines drew: place three lines, and solve XOR. */

import { announce } from "../dom.js";
import { keepInAddress } from "./address.js";
import { bearing, fromBearing, total } from "./cut.js";
import { clamp, part, prefersStill } from "./figure.js";
import { FURTHEST, makeDraggable } from "./grips.js";
import { answer } from "./two-layers.js";
import { draw, formulas, stackOnPhones } from "./two-lines-picture.js";

/** @import {Cut, Point} from "./cut.js" */
/** @import {Data} from "./two-lines-picture.js" */

const KEYS = ["h1", "h2", "output"];
const LENGTH = 141; // hundredths: that of the weights (1, 1)
const GLIDE = 1800; // milliseconds that "Show me" takes
const HINTS = [
  "Give each coloured line one 0. Slide it until that corner is alone on its arrow’s side.",
  "Then both 1s sit at (0, 0) in hidden space. Slide the line there until it shades only them.",
  "If an arrow or the shading points the wrong way, pick that line below and press Flip.",
];
const ADVICE = {
  playing: "Drag the coloured lines to move the corners, then the third line to shade both 1s and neither 0.",
  solved: "Your two lines moved the corners, and then one line was enough. Now try it with the ReLU off.",
  shown: "One way of many. The two 1s share a spot, and one line parts it from the 0s. In input space, that shades a band.",
  straight: "With no ReLU the 1s’ diagonal still crosses the 0s’, wherever the lines go. This cannot be won.",
};

/** @param {HTMLElement} figure @param {Data} data @param {AbortSignal} signal */
export function start(figure, data, signal) {
  const panels = [...figure.querySelectorAll("g.panel")].filter((panel) => panel instanceof SVGGElement);
  const radios = [...figure.querySelectorAll("input")].filter(({ type }) => type === "radio");
  const [turn, slide, relu] = ["[name=turn]", "[name=slide]", "[role=switch]"].map((selector) =>
    part(figure, selector, HTMLInputElement),
  );
  let lines = data.start;
  let [chosen, hint, glide] = [0, -1, 0];
  /** @param {number} line */
  const planeOf = (line) => (line < 2 ? data.input : data.hidden[relu.checked ? "on" : "off"]);
  const furthest = () => FURTHEST * planeOf(chosen).span;

  function show() {
    const network = { lines, relu: relu.checked };
    draw(panels, data, network);
    for (const [index, words] of formulas(network).entries()) radios[index].nextElementSibling?.replaceChildren(words);
    const { angle, distance } = bearing(lines[chosen], planeOf(chosen).centre);
    radios[chosen].checked = true;
    turn.valueAsNumber = (180 * angle) / Math.PI;
    slide.valueAsNumber = clamp((100 * distance) / furthest(), -100, 100);

    const right = data.corners.filter((corner, row) => answer(network, corner) === data.targets[row]).length;
    const isShown = String(lines) === String(data.answer);
    const won = glide || isShown ? "4 of 4. That is XOR." : "4 of 4. You solved XOR!";
    const praise = isShown ? ADVICE.shown : ADVICE.solved;
    const advice = right === 4 && !glide ? praise : (HINTS[hint] ?? ADVICE.playing);
    announce(part(figure, ".score", HTMLElement), right === 4 ? won : `${right} of 4 corners right.`);
    announce(part(figure, ".advice", HTMLElement), relu.checked ? advice : ADVICE.straight);
    figure.classList.toggle("solved", right === 4);
  }

  function halt() {
    cancelAnimationFrame(glide);
    glide = 0;
  }

  /** @param {(key: string) => string | null} linked */
  function restore(linked) {
    halt();
    lines = KEYS.map((key, index) => parse(linked(key), index < 2 ? data.corners : [], data.largest) ?? data.start[index]);
    relu.checked = linked("relu") !== "off";
    show();
  }
  const save = keepInAddress(figure, signal, restore, () => ({
    ...Object.fromEntries(KEYS.map((key, index) => [key, lines[index].map((number) => number / 100).join("_")])),
    relu: relu.checked ? "on" : "off",
  }));

  /** @param {Cut[]} next */
  function change(next) {
    halt();
    lines = next;
    show();
    save();
  }

  /** @param {number} index @param {Cut} cut */
  function move(index, cut) {
    chosen = index;
    change(lines.with(index, cut));
  }

  function showMe() {
    const [from, began] = [lines, performance.now()];
    function frame() {
      const share = prefersStill() ? 1 : (performance.now() - began) / GLIDE;
      if (share >= 1) return change(data.answer);
      const eased = share * share * (3 - 2 * share);
      lines = from.map((line, index) => between(line, data.answer[index], planeOf(index).centre, eased));
      glide = requestAnimationFrame(frame);
      show();
    }
    halt();
    relu.checked = true;
    frame();
  }

  /** @param {string} name @param {() => void} press */
  const onPress = (name, press) => part(figure, `button.${name}`, HTMLElement).addEventListener("click", press, { signal });
  onPress("show", showMe);
  onPress("flip", () => move(chosen, lines[chosen].map((number) => -number)));
  onPress("reset", () => {
    [relu.checked, hint] = [true, -1];
    change(data.start);
  });
  onPress("hint", () => {
    hint = (hint + 1) % HINTS.length;
    announce(part(figure, ".advice", HTMLElement), relu.checked ? HINTS[hint] : "Switch the ReLU back on.");
  });
  relu.onchange = () => change(lines);
  turn.oninput = slide.oninput = () => {
    const wanted = { angle: (Math.PI * turn.valueAsNumber) / 180, distance: (furthest() * slide.valueAsNumber) / 100 };
    move(chosen, fromBearing(wanted, planeOf(chosen).centre, LENGTH));
  };
  for (const [index, radio] of radios.entries()) radio.onchange = () => move(index, lines[index]);
  const held = KEYS.map((_, index) => ({ cut: () => lines[index], move: move.bind(null, index), length: LENGTH }));
  makeDraggable(panels[0], () => planeOf(0), held.slice(0, 2), signal);
  makeDraggable(panels[1], () => planeOf(2), held.slice(2), signal);
  stackOnPhones(part(figure, "svg", SVGSVGElement), signal);
  signal.addEventListener("abort", halt);
}

/** A line from a link, unless it would throw a corner out of view. @param {string | null} words @param {Point[]} corners @param {number} largest */
function parse(words, corners, largest) {
  const cut = (words ?? "").split("_").map((number) => Math.round(100 * Number(number)));
  const isLine = cut.length === 3 && cut.every((number) => Math.abs(number) < 10_000);
  return isLine && corners.every((corner) => Math.abs(total(cut, corner)) <= largest) ? cut : null;
}

/** Part of the way from one line to another, turning the short way. @param {Cut} from @param {Cut} to @param {Point} centre @param {number} share */
function between(from, to, centre, share) {
  const [start, end] = [from, to].map((cut) => bearing(cut, centre));
  if (!Number.isFinite(start.distance + end.distance)) return to;
  const turn = Math.atan2(Math.sin(end.angle - start.angle), Math.cos(end.angle - start.angle));
  const distance = start.distance + share * (end.distance - start.distance);
  return fromBearing({ angle: start.angle + share * turn, distance }, centre, LENGTH);
}
