/** Draw what Python found: the report, a question or an error, and the table as it was read. */

import { element } from "../dom.js";

/**
 * @typedef {{text: string, headline: boolean} | {rows: string[][], numbers: boolean}} Part
 * @typedef {{line: number, conflict: boolean, cells: string[]}} Row
 * @typedef {{length: number, width: number, conflicts: number, columns: string[], rows: Row[]}} Table
 * @typedef {{label: string, fields: Record<string, string>}} Choice
 * @typedef {{table?: Table, csv?: string | null, error?: string, choices?: Choice[]}} Answer
 */

let download = "";

/** @param {Part} part */
export function showPart(part) {
  if ("text" in part) return element("p", part.headline ? { class: "headline", role: "alert" } : {}, part.text);
  const [header, ...rows] = part.rows;
  const body = rows.map((row) => element("tr", {}, ...row.map((cell) => element("td", {}, cell))));
  return grid(header, body, part.numbers ? "numbers" : "rows", header.join(", "));
}

/** @param {Answer} answer */
export function* showEnding({ table, csv, error, choices }) {
  if (error) {
    const sentence = error[0].toUpperCase() + error.slice(1) + (error.endsWith(".") ? "" : ".");
    yield element("p", { class: choices ? "question" : "error", role: "alert" }, sentence);
  }
  if (choices) {
    const buttons = choices.map(({ label, fields }) =>
      element("button", { type: "button", "data-fields": JSON.stringify(fields) }, label),
    );
    yield element("div", { class: "controls actions choices", role: "group", "aria-label": "Answers" }, ...buttons);
  }
  URL.revokeObjectURL(download);
  if (csv) {
    download = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" })); // the mark tells Excel it is UTF-8
    yield element("a", { href: download, download: "scorecard.csv" }, "Download the scorecard (CSV)");
  }
  if (table) yield* showTable(table);
}

/** @param {Table} table */
function* showTable({ length, width, conflicts, columns, rows }) {
  /** @param {number} shown @param {number} all @param {string} noun */
  const some = (shown, all, noun) => (shown < all ? ` Showing ${shown} of ${all.toLocaleString("en")} ${noun}.` : "");
  const marked = conflicts ? " The rows in the conflict are marked ✕." : "";
  const shown = some(rows.length, length, "rows") + some(columns.length, width, "columns");
  yield element("p", { id: "as-read" }, `Your table, as it was read.${marked}${shown}`);
  const body = rows.map(({ line, conflict, cells }) =>
    element(
      "tr",
      conflict ? { class: "conflict" } : {},
      element("th", { scope: "row" }, conflict ? `${line} ✕` : String(line)),
      ...cells.map((cell) => element("td", {}, cell)),
    ),
  );
  yield grid(["Line", ...columns], body, "rows", "Your table");
}

/** @param {string[]} header @param {HTMLElement[]} body @param {string} kind @param {string} name */
function grid(header, body, kind, name) {
  const head = element("tr", {}, ...header.map((title) => element("th", { scope: "col" }, title)));
  const table = element("table", { class: kind }, element("thead", {}, head), element("tbody", {}, ...body));
  return element("div", { class: "scroller", tabindex: "0", role: "group", "aria-label": name }, table);
}
