/** The lab. Python trains and draws; this takes the reader's input, and shows the frames. */

import { stylesheet } from "../dom.js";
import { settingControls } from "../lab/setting.js";
import { frameSource, isSame } from "../lab/source.js";
import { tap } from "../lab/taps.js";
import { frameView } from "../lab/view.js";
import { keepInAddress } from "./address.js";
import { clamp, part, prefersStill } from "./figure.js";

/** @import {Data} from "../lab/source.js" */

const FRAME_MS = 45;

/** @param {HTMLElement} figure @param {Data} data @param {AbortSignal} signal */
export async function start(figure, data, signal) {
  await stylesheet(new URL("../../css/lab.css", import.meta.url));
  const view = frameView(figure, data.passes);
  const source = frameSource(data, view.published, view.status);
  const controls = settingControls(figure, data.setting, () => go(0, { andOn: isRunning }));

  /** @type {ReturnType<typeof import("../lab/seeds.js").seedList> | undefined} */
  let seeds;
  let shown = data.setting;
  let passes = data.passes;
  let hasEnded = true;
  let isRunning = false;
  let turn = 0; // each request ends the one before it

  /**
   * Show a pass, and perhaps train on from it.
   * @param {number} to @param {{andOn?: boolean, isLinked?: boolean}} [how]
   */
  async function go(to, { andOn = false, isLinked = false } = {}) {
    const [mine, setting] = [++turn, controls.read()];
    const isCurrent = () => mine === turn && !signal.aborted;
    [passes, hasEnded] = [to, false];
    if (!isLinked) save();
    seeds?.follow(setting);
    view.setStale(!isSame(setting, shown));
    setRunning(andOn);
    for (let wanted = to; isCurrent(); ) {
      const beat = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
      const frame = await source.frame(setting, wanted);
      if (!isCurrent()) return;
      view.complain(frame?.problem ?? "");
      if (!frame || frame.problem) return setRunning(false);
      [shown, passes, hasEnded] = [setting, frame.passes, frame.next === null];
      setRunning(andOn && !hasEnded);
      view.draw(frame);
      if (!isLinked) save();
      if (!isRunning) return;
      wanted = prefersStill() ? data.lastPass : Number(frame.next);
      await beat;
    }
  }

  /** @param {boolean} running */
  function setRunning(running) {
    isRunning = running;
    view.setRunning(running);
  }

  function pause() {
    if (isRunning) go(passes);
  }

  /** @param {number} seed */
  function watch(seed) {
    controls.setSeed(seed);
    bringIntoView();
    go(0, { andOn: true });
  }

  function bringIntoView() {
    figure.scrollIntoView();
    part(figure, ".train", HTMLElement).focus({ preventScroll: true });
  }

  /** @param {(key: string) => string | null} linked */
  function restore(linked) {
    controls.restore(linked);
    const opening = isSame(controls.read(), data.setting) ? data.passes : 0;
    go(clamp(Math.trunc(Number(linked("pass") ?? opening)) || 0, 0, data.lastPass), { isLinked: true });
  }

  /** The page's links to other settings keep Python running. @param {MouseEvent} event */
  function followLink(event) {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    if (!link?.search.includes(`${figure.id}-`) || link.pathname !== location.pathname) return;
    if (link.hash !== `#${figure.id}` || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", link.href);
    restore((key) => new URLSearchParams(link.search).get(`${figure.id}-${key}`));
    bringIntoView();
  }

  async function trySeeds() {
    const { seedList } = await import("../lab/seeds.js");
    seeds ??= seedList(figure, data.seeds, source, { setting: controls.read, pause, watch });
    seeds.toggle();
  }

  /** @param {MouseEvent} event */
  function editPoints(event) {
    if (controls.read().points !== "own") return;
    tap(figure, event, data.window, { source, controls, complain: view.complain });
  }

  const save = keepInAddress(figure, signal, restore, () => ({ ...controls.forLink(), pass: passes }));
  const actions = {
    ".train": () => (isRunning ? pause() : go(hasEnded ? 0 : passes, { andOn: true })),
    ".step": () => go(hasEnded ? 0 : passes + 1),
    ".restart": () => go(0),
    ".try": trySeeds,
    ".picture": editPoints,
  };
  for (const [name, act] of Object.entries(actions)) part(figure, name, HTMLElement).onclick = act;
  document.addEventListener("click", followLink, { signal });
  signal.addEventListener("abort", () => seeds?.stop());
}
