/** Have Python check a table, and show the report as it comes. */

import { ask, stop } from "../python/python.js";
import { statusLine } from "../python/status.js";
import { readFields, showColumns } from "./fields.js";
import { showEnding, showPart } from "./findings.js";

/** @import {Answer} from "./findings.js" */
/** @import {News} from "../python/python.js" */

const MAX_MEGABYTES = 100;
const SMALL = 20_000; // bytes
const status = statusLine();
/** @type {{slow: boolean} | undefined} The check that the page is waiting for. */
let current;

/**
 * @param {HTMLFormElement} form
 * @param {Blob} file A File, or else pasted text.
 */
export async function check(form, file) {
  if (current?.slow) stop(); // a small table that still waits for Python is not worth a restart
  const turn = { slow: file.size > SMALL };
  current = turn;
  const findings = /** @type {HTMLElement} */ (form.querySelector(".findings"));
  const stopButton = /** @type {HTMLButtonElement} */ (form.querySelector(".stop"));
  const submit = /** @type {HTMLButtonElement} */ (form.querySelector("[type=submit]"));
  if (findings.contains(document.activeElement)) submit.focus({ preventScroll: true });
  stopButton.after(status.line);
  stopButton.onclick = () => stop();
  stopButton.hidden = false;
  findings.replaceChildren();
  findings.ariaBusy = "true";
  status.line.scrollIntoView({ block: "nearest" });

  const answer = await answerFor(form, file, (news) => {
    if (turn !== current) return; // the reader has moved on
    status.show(news);
    if (news.part) findings.append(showPart(news.part));
    if (news.header) {
      turn.slow = true;
      showColumns(form, news.header);
    }
  });
  if (turn !== current) return;
  current = undefined;
  if (document.activeElement === stopButton) submit.focus();
  stopButton.hidden = true;
  if (!answer.choices && answer.error?.includes("--")) form.querySelector(".rules")?.setAttribute("open", ""); // it names an option
  findings.append(...showEnding(answer));
  findings.ariaBusy = "false";
  status.show({ status: answer.error ? "" : "Done." });
}

/**
 * @param {HTMLFormElement} form
 * @param {Blob} file
 * @param {(news: News) => void} hear
 * @returns {Promise<Answer>}
 */
async function answerFor(form, file, hear) {
  const [pasted, fields] = [!(file instanceof File), readFields(form)];
  if (pasted && !file.size) return { error: "Paste a table, choose a file or try an example first." };
  if (file.size > MAX_MEGABYTES * 1e6) {
    return { error: `This page takes tables of up to ${MAX_MEGABYTES} MB. Use the command line for this one.` };
  }
  return ask({ task: "tables", request: { pasted, fields }, file }, hear).catch(async ({ message }) => {
    // A browser will not read a file that has been saved again since it was chosen.
    const readable = await file.slice(0, 1).arrayBuffer().then(Boolean, () => false);
    return { error: readable ? message : "The file has changed or moved since you chose it. Choose it again." };
  });
}
