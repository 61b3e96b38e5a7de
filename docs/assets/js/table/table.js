/** The form of "Check your own table": take a table, however it comes. */

import { stylesheet } from "../dom.js";
import { columnsOf, readFields, showColumns, summarise, writeFields } from "./fields.js";

const LONG = 50_000; // characters; a text box that holds many more freezes the page
const KEPT = "your-table"; // in the tab's own storage, so that Back finds the table

/** @param {HTMLFormElement} form */
export async function start(form) {
  const box = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
  const picker = /** @type {HTMLInputElement} */ (form.querySelector("[type=file]"));
  const findings = /** @type {HTMLElement} */ (form.querySelector(".findings"));
  const outdated = /** @type {HTMLElement} */ (form.querySelector(".outdated"));
  const examples = [...form.querySelectorAll("button")].map(({ dataset }) => dataset.table);
  const invitation = box.placeholder;
  /** @type {Blob | undefined} A table that is not in the box. */
  let held;

  function check() {
    const table = held ?? new Blob([box.value]);
    outdated.textContent = "";
    import("./check.js").then(
      (module) => module.check(form, table),
      () => findings.replaceChildren("The checker did not load. Reload the page to try again."),
    );
  }

  /** @param {string | Blob} table */
  function take(table) {
    held = typeof table === "string" ? undefined : table;
    box.value = typeof table === "string" ? table : "";
    const name = table instanceof File ? table.name : "the long table that you pasted";
    box.placeholder = held ? `Using ${name}. Paste here to replace it.` : invitation;
    picker.value = ""; // so that the same file can be chosen again
    check();
  }

  /** @param {string} text */
  const takeText = (text) => take(text.length > LONG ? new Blob([text]) : text);

  /** Whether pasted text is another table, and not an edit to this one. @param {string} text */
  function isAnotherTable(text) {
    if (box.selectionEnd - box.selectionStart === box.value.length || text.length > LONG) return true;
    const [[first, second], [heading]] = [text, box.value].map((each) => each.split(/\r?\n/));
    const width = (/** @type {string} */ line) => line.split(/[\t,;]/).length;
    return Boolean(second) && (examples.includes(box.value) || first === heading || width(first) !== width(heading));
  }

  function changed() {
    summarise(form);
    const result = findings.childElementCount || findings.ariaBusy === "true";
    if (result && !outdated.textContent) outdated.textContent = "This result is out of date. Press Check.";
  }

  box.oninput = () => {
    held = undefined;
    box.placeholder = invitation;
  };
  box.onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!text || !isAnotherTable(text)) return;
    event.preventDefault();
    takeText(text);
  };
  // A file dropped beside the form would otherwise replace the page.
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    const text = event.target === box && event.dataTransfer?.getData("text/plain");
    event.preventDefault();
    if (file) take(file);
    else if (text) takeText(text);
  };
  picker.onchange = () => picker.files?.length && take(picker.files[0]);
  form.oninput = changed;
  form.onclick = ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const { table, fields = "{}" } = target.dataset;
    if (target.matches(".pick")) picker.click();
    else if (target.matches(".clear")) {
      form.querySelector("summary")?.focus();
      writeFields(form, {});
      changed();
    } else if (table) {
      showColumns(form, table.split("\n")[0].split(","));
      writeFields(form, JSON.parse(fields));
      take(table);
    } else if (target.matches(".choices *")) {
      writeFields(form, { ...readFields(form), ...JSON.parse(fields) });
      if (readFields(form).events) form.querySelector(".rates")?.setAttribute("open", "");
      check();
    }
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    check();
  };

  keep(form, box);
  await stylesheet(new URL("../../css/table.css", import.meta.url));
  form.hidden = false;
  document.querySelector(".no-form")?.remove();
}

/**
 * Restore the table and its options, and save them when the reader leaves.
 * @param {HTMLFormElement} form
 * @param {HTMLTextAreaElement} box
 */
function keep(form, box) {
  try {
    const { text = "", header = [], fields = {} } = JSON.parse(sessionStorage.getItem(KEPT) ?? "{}");
    box.value = text;
    showColumns(form, header);
    writeFields(form, fields);
    addEventListener("pagehide", () => {
      sessionStorage.setItem(KEPT, JSON.stringify({ text: box.value, header: columnsOf(form), fields: readFields(form) }));
    });
  } catch {
    // The browser allows no storage, so the form starts empty.
  }
}
