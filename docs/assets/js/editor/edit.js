/** Turn a block into an editor with Run, Stop and Reset. */

import { element } from "../dom.js";
import { makeEditor } from "./editor.js";
import { ask, statusLine, stop } from "../python/python.js";
import { edits, nameOf, original, stepsFor } from "./steps.js";

let hint = "The first run downloads Python, about 10 MB.";

/**
 * @param {Element} block
 * @param {HTMLButtonElement} opener
 */
export function edit(block, opener) {
  if (edits.has(block)) return; // a second click, while the editor was loading
  const source = opener.closest(".highlight");
  const editor = makeEditor(original(block), `Python code, ${nameOf(block)}`, run);
  const runButton = button("Run", run);
  const stopButton = button("Stop", halt);
  const status = statusLine();
  const controls = element("div", { class: "controls actions" }, runButton, stopButton, button("Reset", reset), status.line);
  const result = element("div", { class: "yours" });
  const bench = element("div", { class: "bench" }, editor.container, controls, result);
  let running = false;

  /** @param {boolean} now */
  function setRunning(now) {
    running = now;
    // Unlike `disabled`, this lets a button keep the keyboard's focus.
    runButton.setAttribute("aria-disabled", String(now));
    stopButton.setAttribute("aria-disabled", String(!now));
  }

  async function run() {
    if (running) return;
    setRunning(true);
    const printed = showOutput(result, nameOf(block));
    try {
      /** @type {{error: string, earlier: string[]}} */
      const { error, earlier } = await ask({ task: "blocks", request: { steps: stepsFor(block) } }, (news) => {
        status.show(news);
        if (news.output) printed.append(news.output);
      });
      const problems = [...earlier, error].filter(Boolean);
      result.append(...problems.map((problem) => element("pre", { class: "error" }, problem)));
      const ending = printed.textContent ? "Done." : "Done. It printed nothing.";
      status.show({ status: error ? "It did not finish." : ending });
      hint = "";
    } catch (error) {
      status.show({ status: error instanceof Error ? error.message : String(error) });
    }
    setRunning(false);
  }

  function halt() {
    if (running) stop();
  }

  function reset() {
    halt();
    edits.delete(block);
    bench.remove();
    source?.removeAttribute("hidden");
    opener.focus();
  }

  edits.set(block, () => editor.value);
  setRunning(false);
  status.show({ status: hint });
  source?.setAttribute("hidden", "");
  source?.after(bench);
  editor.textarea.focus();
}

/** @param {string} label @param {() => void} onclick */
const button = (label, onclick) => Object.assign(element("button", { class: label.toLowerCase() }, label), { onclick });

/**
 * Start an empty box for what the reader's code prints. A long one scrolls, by keyboard too.
 * @param {Element} result
 * @param {string} name
 */
function showOutput(result, name) {
  const printed = element("samp");
  const box = element("pre", { tabindex: "0", role: "group", "aria-label": `Your output from ${name}` }, printed);
  result.replaceChildren(element("p", {}, "Your output"), box);
  return printed;
}
