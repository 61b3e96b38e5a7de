/** The place of one step's result on the page, which shows the published one or the reader's. */

import { element } from "../dom.js";
import { mountFigures, unmountFigures } from "../figures/mount.js";

/** @import {Step} from "./plan.js" */
/**
 * @typedef {{cause: string, traceback: string, refuted: boolean}} Failure
 * @typedef {{step: Step, failed: boolean}} Culprit The reader's code that a failure goes back to.
 * @typedef {{printed: string, failures: Failure[], basis: string, culprit?: Culprit, unfinished?: boolean}} Result
 */

export class Slot {
  /** @type {Result | undefined} The latest from the reader's Python. */
  result;
  /** @type {Result | undefined} */
  #shown;
  #stale = false;

  /** @param {Step} step @param {string} printed What the build's run printed. */
  constructor(step, printed) {
    this.step = step;
    this.printed = printed;
    this.place = /** @type {HTMLElement} */ (document.querySelector(`[data-step="${step.id}"]`));
    this.inline = step.kind === "value" || step.kind === "claim";
    // A live figure has changed its own markup by now.
    this.published = step.markup ? printed : this.place.innerHTML;
    this.label = element("div", { class: "whose" });
    this.trouble = element(this.inline ? "span" : "div", { class: "trouble" });
    if (!this.inline) this.place.before(this.label);
    this.place.after(this.trouble);
  }

  /** Whether the page now says that this step's claim is false. */
  get refuted() {
    return Boolean(this.#shown?.failures.some(({ refuted }) => refuted));
  }

  /** Whether the reader can see an error in this step's own code. */
  get failed() {
    const { failures = [], culprit } = this.#shown ?? {};
    return this.step.shown && !this.#stale && !culprit?.failed && failures.some(({ refuted }) => !refuted);
  }

  get stale() {
    return this.#stale;
  }

  /** @param {string | null} basis The edits that stand behind this step; null shows it as published. */
  show(basis) {
    const current = this.result?.basis === basis;
    const result = basis || current ? this.result : undefined;
    const stale = Boolean(basis) && !current;
    if (result === this.#shown && stale === this.#stale) return;

    const printed = result?.printed ?? this.printed;
    if (printed !== (this.#shown?.printed ?? this.printed)) this.#print(printed);
    if (result !== this.#shown) this.trouble.replaceChildren(...(result ? this.#troubles(result) : []));
    this.#shown = result;
    this.#stale = stale;

    const yours = result && (printed !== this.printed || (this.step.shown && this.step.edit !== null));
    const state = stale ? "stale" : yours ? "yours" : "published";
    const words = { stale: "Out of date", yours: "From your code", published: "" }[state];
    this.place.dataset.state = this.trouble.dataset.state = this.label.dataset.state = state;
    this.place.classList.toggle("refuted", this.refuted);
    this.label.textContent = printed ? `${words}${result?.unfinished ? ", so far" : ""}` : "";
    if (this.step.kind === "value") this.place.title = words;
  }

  /** @param {string} printed */
  #print(printed) {
    const { place, step } = this;
    if (step.kind === "claim") return; // its place holds the sentence
    unmountFigures(place);
    if (printed === this.printed) place.innerHTML = this.published;
    else if (step.markup) place.innerHTML = printed;
    else if (this.inline || !printed) place.textContent = printed;
    else {
      // A long output scrolls, by keyboard too.
      const box = { class: "output", tabindex: "0", role: "group", "aria-label": "Your output" };
      place.replaceChildren(element("pre", box, element("samp", {}, printed)));
    }
    mountFigures(place);
  }

  /** @param {Result} result */
  *#troubles({ failures, culprit }) {
    const link = culprit && linkTo(culprit, `the code under “${culprit.step.section}”`);
    for (const { cause, traceback, refuted } of failures) {
      if (this.inline) yield this.#inSentence(refuted, cause, culprit);
      else if (refuted) yield element("p", {}, element("mark", {}, "no longer holds"), " ", assertion(traceback, cause));
      else if (link && culprit.failed) {
        // Where hidden code only worked out values, the sentences that needed them say so.
        if (this.step.shown || this.step.markup) yield element("p", {}, "This needs ", link, ", which failed.");
      } else {
        const why = `This part could not be worked out (${cause}).`;
        yield this.step.shown ? element("pre", { class: "error" }, traceback) : element("p", {}, why);
        if (link) yield element("p", {}, "That may follow from your edit to ", link, ".");
      }
    }
  }

  /** @param {boolean} refuted @param {string} cause @param {Culprit} [culprit] */
  #inSentence(refuted, cause, culprit) {
    if (refuted) return element("mark", {}, "no longer holds");
    const words = this.step.kind === "claim" ? "cannot be checked" : "unknown";
    return element("mark", { class: "unknown", title: cause }, culprit ? linkTo(culprit, words) : words);
  }
}

/** @param {Culprit} culprit @param {string} words */
const linkTo = (culprit, words) => element("a", { href: `#code-${culprit.step.id}` }, words);

/** The line of a false `assert`, and its message. @param {string} traceback @param {string} cause */
function assertion(traceback, cause) {
  const [, line = ""] = traceback.match(/^ {4}(.*)$/m) ?? [];
  return element("code", {}, line + cause.replace("AssertionError", ""));
}
