/** Offer back the edits whose original has changed or gone, or that another tab replaced. */

import { element } from "../dom.js";
import { button } from "./bench.js";
import { save } from "./saved.js";

/** @import {Step} from "./plan.js" */
/** @import {Saved} from "./saved.js" */

/**
 * @param {Saved} stray
 * @param {Step[]} steps
 * @param {(step: Step, code: string) => void} adopt
 */
export function offerStray(stray, steps, adopt) {
  const where = stray.section ? ` under “${stray.section}”` : "";
  const why = steps.some(({ code }) => code === stray.original) ? "in another tab too" : "that has since changed or gone";
  const words = element("p", {}, `You edited code${where} ${why}. Here is your text.`);
  const text = element("pre", { tabindex: "0", role: "group", "aria-label": "Your text" }, stray.code);
  const controls = element("div", { class: "controls actions" });
  const panel = element("div", { class: "stray" }, words, text, controls);
  const forget = () => save({ ...stray, code: stray.original });

  const heir = mostAlike(stray.original, steps);
  if (heir) {
    const use = button(`Use it under “${heir.section}”`, () => {
      if (heir.edit !== null) return use.replaceWith("That code has another edit now. Reset it, and reload.");
      forget();
      adopt(heir, stray.code);
      panel.remove();
    });
    controls.append(use);
  }
  const discard = button("Discard", () => {
    text.hidden = !text.hidden;
    discard.textContent = text.hidden ? "Undo" : "Discard";
    if (text.hidden) forget();
    else save(stray);
  });
  controls.append(discard);
  document.querySelector("article h1")?.after(panel);
}

/** The step that shares most lines with this code, if it shares half. @param {string} code @param {Step[]} steps */
function mostAlike(code, steps) {
  const lines = code.split("\n").filter(Boolean);
  /** @param {Step} step */
  const shared = (step) => lines.filter((line) => step.code.split("\n").includes(line)).length;
  const [best] = steps.filter(({ shown }) => shown).sort((a, b) => shared(b) - shared(a));
  return best && lines.length && 2 * shared(best) >= lines.length ? best : undefined;
}
