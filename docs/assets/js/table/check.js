/** Have Python check a table, and show what it found. */

import { part } from "../figures/figure.js";
import { element } from "../dom.js";
import { ask, statusLine, stop } from "../python/python.js";

/**
 * @typedef {{line: number, conflict: boolean, cells: string[]}} Row
 * @typedef {{header: string[], outcome: string, length: number, conflicts: number, columns: string[], rows: Row[]}} Table
 * @typedef {{table?: Table, report?: string, csv?: string | null, error?: string}} Answer
 */

const MAX_MEGABYTES = 100;
const status = statusLine();
let latest = 0;
let download = "";

/**
 * @param {HTMLFormElement} form
 * @param {Blob} file A File, or else pasted text.
 */
export async function check(form, file) {
  const turn = ++latest;
  const findings = part(form, ".findings", HTMLElement);
  const stopButton = part(form, ".stop", HTMLButtonElement);
  stopButton.after(status.line);
  stopButton.onclick = () => stop();
  stopButton.hidden = false;
  findings.replaceChildren();
  status.line.scrollIntoView({ block: "nearest" });
  const answer = await answerFor(form, file);
  if (turn !== latest) return; // the reader has moved on
  if (document.activeElement === stopButton) part(form, "[type=submit]", HTMLElement).focus();
  stopButton.hidden = true;
  showOptions(form, answer);
  findings.replaceChildren(...describe(answer));
  status.show({ status: answer.error ? "" : "Done." });
}

/**
 * @param {HTMLFormElement} form
 * @param {Blob} file
 * @returns {Promise<Answer>}
 */
async function answerFor(form, file) {
  const pasted = !(file instanceof File);
  if (pasted && !file.size) return { error: "Paste a table, choose a file or try an example first." };
  if (file.size > MAX_MEGABYTES * 1e6) {
    return { error: `This page takes tables of up to ${MAX_MEGABYTES} MB. Use the command line for this one.` };
  }
  const options = Object.fromEntries([...new FormData(form)].filter(([, value]) => String(value).trim()));
  return ask({ task: "tables", request: { pasted, options }, file }, status.show).catch(({ message }) => ({
    error: message,
  }));
}

/** @param {HTMLFormElement} form @param {Answer} answer */
function showOptions(form, { table, error }) {
  const menu = part(form, "select", HTMLSelectElement);
  const more = part(form, "details", HTMLDetailsElement);
  if (table) menu.replaceChildren(...table.header.map((name) => new Option(name, name, false, name === table.outcome)));
  const pooled = Boolean(part(more, "[name=rate]", HTMLInputElement).value.trim());
  part(form, ".outcome", HTMLElement).hidden = pooled || !menu.length;
  const fields = [...more.querySelectorAll("input")];
  const given = fields.filter(({ value }) => value.trim()).map(({ name, value }) => `--${name} ${value}`);
  part(more, "summary span", HTMLElement).textContent = given.join(" ");
  more.open ||= fields.some(({ name }) => error?.includes(`--${name}`));
}

/** @param {Answer} answer */
function* describe({ table, report, csv, error }) {
  if (error) yield element("p", { class: "error", role: "alert" }, error[0].toUpperCase() + error.slice(1));
  if (report) {
    const [verdict] = report.split("\n", 1);
    const rest = report.slice(verdict.length);
    yield element("pre", { class: "output" }, element("samp", {}, element("b", { role: "alert" }, verdict), rest));
  }
  URL.revokeObjectURL(download);
  if (csv) {
    download = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" })); // the mark tells Excel it is UTF-8
    yield element("a", { href: download, download: "scorecard.csv" }, "Download the scorecard (CSV)");
  }
  if (table) yield* showTable(table);
}

/** @param {Table} table */
function* showTable({ header, length, conflicts, columns, rows }) {
  /** @param {number} shown @param {number} all @param {string} noun */
  const some = (shown, all, noun) => (shown < all ? ` Showing ${shown} of ${all.toLocaleString("en")} ${noun}.` : "");
  const marked = conflicts ? ` The ${conflicts.toLocaleString("en")} rows in the conflict are marked ✕.` : "";
  const shown = some(rows.length, length, "rows") + some(columns.length, header.length, "columns");
  yield element("p", { id: "as-read" }, `Your table, as it was read.${marked}${shown}`);
  const head = element("tr", {}, ...["Line", ...columns].map((name) => element("th", { scope: "col" }, name)));
  const body = rows.map(({ line, conflict, cells }) =>
    element(
      "tr",
      conflict ? { class: "conflict" } : {},
      element("th", { scope: "row" }, conflict ? `${line} ✕` : String(line)),
      ...cells.map((cell) => element("td", {}, cell)),
    ),
  );
  const grid = element("table", { class: "rows" }, element("thead", {}, head), element("tbody", {}, ...body));
  yield element("div", { class: "scroller", tabindex: "0", role: "group", "aria-labelledby": "as-read" }, grid);
}
