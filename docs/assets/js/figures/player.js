/** Step through frames that straightcut.figures.player drew. */

import { keepInAddress } from "./address.js";
import { clamp, part, pickedRule, prefersStill } from "./figure.js";

/** @typedef {[picture: number[], words: number[]]} Frame each as its tags, by number */

/**
 * @param {HTMLElement} figure
 * @param {{tags: string[], tracks: [string, Frame[]][], start: [string, number], seconds: number,
 *   rule: string}} data
 * @param {AbortSignal} signal
 */
export function start(figure, data, signal) {
  const tracks = new Map(data.tracks);
  const names = [...tracks.keys()];
  const picture = part(figure, ".picture", HTMLElement);
  const words = part(figure, ".words", HTMLElement);
  const chooser = part(figure, ".choice > *", HTMLElement);
  const slider = figure.querySelector("input[type=range]");
  const [back, play, next] = [".back", ".play", ".next"].map((name) => figure.querySelector(name));
  const isSwitch = chooser instanceof HTMLInputElement;

  let [track, step] = data.start;
  let timer = 0;
  const frames = () => tracks.get(track) ?? [];
  const last = () => frames().length - 1;

  function show() {
    step = clamp(step, 0, last());
    const [drawing, text] = frames()[step].map((tags) => tags.map((tag) => data.tags[tag]).join("<"));
    picture.innerHTML = drawing;
    if (words.innerHTML !== text) words.innerHTML = text; // announce only what is new
    Object.assign(chooser, isSwitch ? { checked: track === names[0] } : { value: track });
    if (slider) Object.assign(slider, { max: last(), value: step });
    back?.setAttribute("aria-disabled", String(step === 0));
    next?.setAttribute("aria-disabled", String(step === last()));
    if (play) play.textContent = timer ? "Pause" : "Play";
  }

  /** @param {(key: string) => string | null} linked */
  function restore(linked) {
    clearTimeout(timer);
    timer = 0;
    track = names.find((name) => name === linked("choice")) ?? data.start[0];
    step = Math.trunc(Number(linked("step") ?? data.start[1])) || 0;
    show();
  }
  const save = keepInAddress(figure, signal, restore, () => ({ choice: track, step }));

  /** @param {number} to @param {boolean} [playing] */
  function go(to, playing = false) {
    clearTimeout(timer);
    // With reduced motion, quick animations jump to their end; slow steps still step.
    step = playing && data.seconds < 1 && prefersStill() ? last() : to;
    timer = playing && step < last() ? setTimeout(() => go(step + 1, true), 1000 * data.seconds) : 0;
    show();
    save();
  }

  function choose() {
    if (isSwitch) track = names[chooser.checked ? 0 : 1];
    if (chooser instanceof HTMLSelectElement) track = chooser.value;
    if (data.rule) pickedRule(track);
    isSwitch ? go(step, timer !== 0) : go(0);
  }

  chooser.addEventListener("change", choose, { signal });
  if (slider instanceof HTMLInputElement) slider.oninput = () => go(slider.valueAsNumber);
  back?.addEventListener("click", () => go(step - 1), { signal });
  next?.addEventListener("click", () => go(step + 1), { signal });
  play?.addEventListener("click", () => (timer ? go(step) : go(step < last() ? step + 1 : 0, true)), { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));

  // On paper nobody can press Play, so a figure that is still at its start prints its end.
  function printTheEnd() {
    if (step > 0) return;
    step = last();
    show();
    const rewind = () => {
      step = 0;
      show();
    };
    addEventListener("afterprint", rewind, { once: true, signal });
  }
  addEventListener("beforeprint", printTheEnd, { signal });

  const recalled = data.rule === "recall" && !new URLSearchParams(location.search).has(`${figure.id}-choice`);
  const picked = pickedRule() ?? "";
  if (recalled && tracks.has(picked)) {
    track = picked;
    go(0);
  }
}
