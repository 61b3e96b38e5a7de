/** The strip at the foot of the window, which says whose page this is. */

import { announce, element } from "../dom.js";
import { statusLine } from "../python/status.js";
import { button } from "./bench.js";

/** @typedef {{edited: boolean, published: boolean, running: boolean, stale: boolean, refuted: number, failed?: string, unsaved: boolean}} State */

/** @param {{run: () => void, stop: () => void, toggle: () => void}} on */
export function makeBar(on) {
  const summary = element("span", { role: "status" });
  const status = statusLine();
  const action = button("", () => (running ? on.stop() : on.run()), "run");
  const toggle = button("", on.toggle);
  const link = element("a", {}, "Go to the error.");
  const words = element("div", { class: "words" }, summary, " ", link, status.line);
  const bar = element("section", { class: "page-bar controls actions", "aria-label": "Your edits" }, words, action, toggle);
  document.querySelector("article")?.append(bar);
  let running = false;

  return {
    status,
    /** @param {State} state */
    show(state) {
      running = state.running;
      bar.hidden = !state.edited && !running;
      announce(summary, describe(state) + (state.unsaved ? " This browser will not keep your edits." : ""));
      link.href = `#code-${state.failed}`;
      link.hidden = !state.failed;
      if (document.activeElement === action && !running && !state.stale) toggle.focus();
      action.textContent = running ? "Stop the page" : "Update the page";
      action.hidden = !running && (state.published || !state.stale);
      toggle.textContent = state.published ? "Show my version" : "Show the published page";
      toggle.hidden = !state.edited;
    },
  };
}

/** @param {State} state */
function describe({ published, running, stale, refuted, failed }) {
  if (published) return "This is the published page. Your edits are kept.";
  if (running) return "Working out your version…";
  if (failed) return "Your version has an error.";
  if (stale) return "The page has not caught up with your edits.";
  const marked = refuted === 1 ? " One claim is now false." : ` ${refuted} claims are now false.`;
  return `This is your version.${refuted ? marked : ""}`;
}
