/** The form of "Check your own table": take a table, however it comes. */

import { stylesheet } from "../dom.js";

const LONG = 50_000; // characters; a text box that holds many more freezes the page

/** @param {HTMLFormElement} form */
export async function start(form) {
  const box = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
  const picker = /** @type {HTMLInputElement} */ (form.querySelector("[type=file]"));
  const invitation = box.placeholder;
  /** @type {Blob | undefined} A table that is not in the box. */
  let held;

  function check() {
    const table = held ?? new Blob([box.value]);
    import("./check.js").then(
      (module) => module.check(form, table),
      () => form.querySelector(".findings")?.replaceChildren("The checker did not load. Reload the page to try again."),
    );
  }

  /**
   * Start afresh with another table.
   * @param {string | Blob} table
   * @param {Record<string, string>} [options]
   */
  function take(table, options = {}) {
    form.reset();
    form.querySelector("select")?.replaceChildren();
    for (const input of form.querySelectorAll("input")) input.value = options[input.name] ?? "";
    held = typeof table === "string" ? undefined : table;
    box.value = typeof table === "string" ? table : "";
    const name = table instanceof File ? table.name : "the long table that you pasted";
    box.placeholder = held ? `Using ${name}. Paste here to replace it.` : invitation;
    check();
  }

  /** @param {string} text */
  const takeText = (text) => take(text.length > LONG ? new Blob([text]) : text);

  box.oninput = () => {
    held = undefined;
    box.placeholder = invitation;
  };
  box.onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
    if (!text || !(replacesAll || text.length > LONG)) return; // only an edit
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
  form.onchange = ({ target }) => {
    if (target === picker && picker.files?.length) take(picker.files[0]);
    if (target instanceof HTMLSelectElement) check();
  };
  form.onclick = ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    if (target.matches(".pick")) picker.click();
    if (target.dataset.table) take(target.dataset.table, JSON.parse(target.dataset.options ?? "{}"));
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    check();
  };

  await stylesheet(new URL("../../css/table.css", import.meta.url));
  form.hidden = false;
  document.querySelector(".no-form")?.remove();
}
