/** One block's editor, with Run, Stop, Reset and Close. */

import { element } from "../dom.js";
import { statusLine } from "../python/status.js";

/** @import {Step} from "./plan.js" */
/** @typedef {Awaited<ReturnType<typeof import("./editor.js").loadEditor>>} MakeEditor */

/** @param {string} label @param {() => void} onclick @param {string} [classes] */
export const button = (label, onclick, classes = "") =>
  Object.assign(element("button", { class: classes, type: "button" }, label), { onclick });

export class Bench {
  isOpen = false;
  status = statusLine();
  /** @type {string | undefined} The reader's code, while a Reset can still be undone. */
  #setAside;

  /**
   * @param {Step} step
   * @param {MakeEditor} makeEditor
   * @param {{run: () => void, stop: () => void, change: () => void}} on
   */
  constructor(step, makeEditor, on) {
    this.step = step;
    this.on = on;
    this.listing = /** @type {HTMLElement} */ (document.querySelector(`#code-${step.id} > .highlight`));
    this.runButton = button("Run", on.run, "run");
    this.stopButton = button("Stop", on.stop);
    this.resetButton = button("Reset", () => step.edit !== null && this.#swapFor(step.code));
    this.undoButton = button("Undo reset", () => this.#swapFor(this.#setAside ?? step.code));
    this.editButton = button("Edit", () => this.listing.querySelector("button.edit")?.dispatchEvent(new Event("click")));
    this.editor = makeEditor(step.edit ?? step.code, {
      run: on.run,
      leave: () => (this.isOpen ? this.runButton : this.editButton).focus(),
      change: () => this.#typed(),
    });
    const keys = element("p", { class: "keys", id: `keys-${step.id}` }, "Tab indents. Esc leaves the editor. Ctrl+Enter runs.");
    this.editor.textarea.setAttribute("aria-label", `Python code under “${step.section}”`);
    this.editor.textarea.setAttribute("aria-describedby", keys.id);
    this.title = element("span");
    const buttons = [this.runButton, this.stopButton, this.resetButton, this.undoButton, button("Close", () => this.#close())];
    this.controls = element("div", {}, keys, element("div", { class: "controls actions" }, ...buttons, this.status.line));
    const heading = element("div", { class: "heading" }, this.title, this.editButton);
    this.box = element("div", { class: "bench" }, heading, this.editor.container, this.controls);
    this.listing.after(this.box);
  }

  /** @param {boolean} published Whether the page is showing what was published. @param {boolean} running */
  show(published, running) {
    const edited = this.step.edit !== null;
    this.box.hidden = published || !(this.isOpen || edited);
    this.listing.hidden = !this.box.hidden;
    this.box.classList.toggle("edited", edited);
    this.title.textContent = edited ? "Your code" : "The published code";
    this.controls.hidden = !this.isOpen;
    this.editButton.hidden = this.isOpen;
    if (this.editor.options.readOnly !== !this.isOpen) this.editor.setOptions({ readOnly: !this.isOpen });
    this.undoButton.hidden = this.#setAside === undefined;
    // Unlike `disabled`, this lets a button keep the keyboard's focus.
    this.resetButton.setAttribute("aria-disabled", String(!edited));
    this.stopButton.setAttribute("aria-disabled", String(!running));
  }

  /** @param {string} code */
  write(code) {
    this.editor.setOptions({ value: code });
  }

  #typed() {
    const edit = this.editor.value === this.step.code ? null : this.editor.value;
    if (edit === this.step.edit) return;
    this.step.edit = edit;
    this.on.change();
  }

  /** Whatever the reader had written is set aside, so that it can come back. @param {string} code */
  #swapFor(code) {
    this.#setAside = this.step.edit ?? undefined;
    this.write(code);
    if (this.undoButton.hidden) this.resetButton.focus();
  }

  #close() {
    this.isOpen = false;
    this.on.change();
    /** @type {HTMLElement | null} */
    const opener = this.step.edit === null ? this.listing.querySelector("button.edit") : this.editButton;
    opener?.focus();
  }
}
