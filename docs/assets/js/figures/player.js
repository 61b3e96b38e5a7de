/** Step through frames that straightcut.figures.player drew. */

import { clamp, linked, part, pickedRule, share } from "./figure.js";

/** @typedef {[picture: string, words: string]} Frame */

/**
 * @param {HTMLElement} figure
 * @param {{tracks: [string, Frame[]][], start: [string, number], seconds: number}} data
 */
export function start(figure, data) {
  const tracks = new Map(data.tracks);
  const names = [...tracks.keys()];
  const picture = part(figure, ".panels", HTMLElement);
  const words = part(figure, ".words", HTMLElement);
  const chooser = part(figure, ".choice > *", HTMLElement);
  const slider = figure.querySelector("input[type=range]");
  const [back, play, next] = [".back", ".play", ".next"].map((name) => figure.querySelector(name));
  const isSwitch = chooser instanceof HTMLInputElement;

  const wanted = [linked(figure, "choice"), figure.id === "proof" ? pickedRule() : null];
  let track = wanted.find((name) => name && tracks.has(name)) ?? data.start[0];
  let step = Math.trunc(Number(linked(figure, "step") ?? data.start[1])) || 0;
  let timer = 0;
  const frames = () => tracks.get(track) ?? [];
  const last = () => frames().length - 1;
  const remember = share(figure, () => ({ choice: track, step }));

  function show() {
    step = clamp(step, 0, last());
    const [drawing, text] = frames()[step];
    picture.innerHTML = drawing;
    if (words.innerHTML !== text) words.innerHTML = text; // announce only what is new
    Object.assign(chooser, isSwitch ? { checked: track === names[0] } : { value: track });
    if (slider) Object.assign(slider, { max: last(), value: step });
    back?.setAttribute("aria-disabled", String(step === 0));
    next?.setAttribute("aria-disabled", String(step === last()));
    if (play) play.textContent = timer ? "Pause" : "Play";
  }

  /** @param {number} to @param {boolean} [playing] */
  function go(to, playing = false) {
    clearTimeout(timer);
    // With reduced motion, quick animations jump to their end; slow steps still step.
    const skip = data.seconds < 1 && matchMedia("(prefers-reduced-motion: reduce)").matches;
    step = playing && skip ? last() : to;
    timer = playing && step < last() ? setTimeout(() => go(step + 1, true), 1000 * data.seconds) : 0;
    show();
    remember();
  }

  chooser.addEventListener("change", () => {
    if (isSwitch) track = names[chooser.checked ? 0 : 1];
    if (chooser instanceof HTMLSelectElement) track = chooser.value;
    if (tracks.has("XOR")) pickedRule(track);
    go(isSwitch ? last() : 0);
  });
  if (slider instanceof HTMLInputElement) slider.oninput = () => go(slider.valueAsNumber);
  back?.addEventListener("click", () => go(step - 1));
  next?.addEventListener("click", () => go(step + 1));
  play?.addEventListener("click", () => (timer ? go(step) : go(step < last() ? step + 1 : 0, true)));
  show();
}
