/** The reader's version of the page: their edits, and the results that follow from them. */

import { ask, stop } from "../python/python.js";
import { makeBar } from "./bar.js";
import { Bench } from "./bench.js";
import { loadEditor } from "./editor.js";
import { listener } from "./listener.js";
import { basis, toRun } from "./plan.js";
import { save, savedEdits } from "./saved.js";
import { Slot } from "./slot.js";
import { offerStray } from "./strays.js";

/** @import {MakeEditor} from "./bench.js" */
/** @import {Step} from "./plan.js" */

/** @type {Promise<Session> | undefined} */
let opening;

/** The page's one session. A failed download is tried again by the next call. */
export function open() {
  opening ??= Promise.all([fetchSteps(), loadEditor()]).then(
    ([published, makeEditor]) => new Session(published, makeEditor),
    (error) => {
      opening = undefined;
      throw error;
    },
  );
  return opening;
}

/** @returns {Promise<{step: Step, printed: string}[]>} */
async function fetchSteps() {
  const address = document.querySelector("[data-steps]")?.getAttribute("data-steps");
  return address ? (await fetch(address)).json() : [];
}

class Session {
  /** @type {Map<Step, Bench>} */
  #benches = new Map();
  /** @type {Set<Step>} Edits that storage would not take. */
  #unsaved = new Set();
  /** @type {{executing: boolean} | undefined} */
  #run;
  #published = false;
  #frame = 0;
  #bar = makeBar({ run: () => this.run(), stop: () => stop(), toggle: () => this.#toggle() });

  /** @param {{step: Step, printed: string}[]} published @param {MakeEditor} makeEditor */
  constructor(published, makeEditor) {
    this.makeEditor = makeEditor;
    this.steps = published.map(({ step }) => step);
    this.slots = new Map(published.map(({ step, printed }) => [step.id, new Slot(step, printed)]));
    for (const saved of savedEdits()) {
      const step = this.steps.find(({ id, code, shown }) => shown && id === saved.id && code === saved.original);
      if (step) this.#bench(step).write(saved.code);
      else offerStray(saved, this.steps, (heir, code) => this.#open(heir).write(code));
    }
    addEventListener("beforeunload", (event) => this.#unsaved.size && event.preventDefault());
    this.#show();
  }

  /** @param {Element} block */
  edit(block) {
    const step = this.steps.find(({ id }) => block.id === `code-${id}`);
    if (step) this.#open(step);
  }

  /** @param {Step} [pressed] The step whose Run was pressed, if it was not the page's. */
  async run(pressed) {
    if (this.#run?.executing) stop();
    const run = { executing: false };
    this.#run = run;
    for (const { status } of [this.#bar, ...this.#benches.values()]) status.show({ status: "" });
    const { status } = pressed ? this.#bench(pressed) : this.#bar;
    const steps = structuredClone(this.steps); // the reader may type on while this runs
    const plan = toRun(steps, steps[pressed ? this.steps.indexOf(pressed) : -1]);
    this.#show();
    let ending = "";
    try {
      // Wait for Python apart from the work, so that a second Run need not start it again.
      await ask({ task: "page", request: { steps: [] } }, status.show);
      if (run !== this.#run) return;
      run.executing = true;
      const hear = listener(steps, (id, result) => this.#record(id, result));
      const finished = ask({ task: "page", request: { steps: plan } }, hear);
      status.show({ status: "Running…" });
      await finished;
      const failed = pressed && this.slots.get(pressed.id)?.result?.failures.some(({ refuted }) => !refuted);
      if (pressed) ending = failed ? "It did not finish." : "Done.";
    } catch (error) {
      ending = error instanceof Error ? error.message : String(error);
    }
    if (run !== this.#run) return;
    this.#run = undefined;
    status.show({ status: ending });
    this.#show();
  }

  /** @param {Step} step */
  #open(step) {
    const bench = this.#bench(step);
    bench.isOpen = true;
    this.#published = false;
    this.#show();
    bench.editor.textarea.focus();
    return bench;
  }

  /** @param {Step} step */
  #bench(step) {
    const bench =
      this.#benches.get(step) ??
      new Bench(step, this.makeEditor, {
        run: () => this.run(step),
        stop: () => this.#run && stop(),
        change: () => this.#changed(step),
      });
    this.#benches.set(step, bench);
    return bench;
  }

  /** Store the reader's text, and mark what it leaves out of date. @param {Step} step */
  #changed(step) {
    const { id, code: original, section, edit } = step;
    if (save({ id, code: edit ?? original, original, section })) this.#unsaved.delete(step);
    else this.#unsaved.add(step);
    if (!this.#run) this.#benches.get(step)?.status.show({ status: "" });
    this.#show();
  }

  #toggle() {
    this.#published = !this.#published;
    this.#show();
  }

  /** @param {string} id @param {import("./slot.js").Result} result */
  #record(id, result) {
    const slot = this.slots.get(id);
    if (slot) slot.result = result;
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#show());
  }

  #show() {
    const [published, running, slots] = [this.#published, Boolean(this.#run), [...this.slots.values()]];
    for (const slot of slots) slot.show(published ? null : basis(this.steps, slot.step));
    for (const bench of this.#benches.values()) bench.show(published, running);
    this.#bar.show({
      published,
      running,
      edited: this.steps.some(({ edit }) => edit !== null),
      stale: slots.some(({ stale, step }) => stale && !(step.alone && step.edit !== null)),
      refuted: slots.filter(({ refuted }) => refuted).length,
      failed: slots.find(({ failed }) => failed)?.step.id,
      unsaved: this.#unsaved.size > 0,
    });
    const { dataset } = document.documentElement;
    if (running || dataset.run) dataset.run = running ? "running" : "done";
  }
}
