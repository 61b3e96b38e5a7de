/** The form's options: read them, set them, and fit their menus to a table's columns. */

import { element } from "../dom.js";

/** @typedef {Record<string, string>} Fields */

const ROLES = {
  "": "Work it out",
  ignore: "Leave it out",
  levels: "Points for each value (levels)",
  amounts: "Points per unit (amounts)",
  literal: 'Take "-" and ranges as labels',
};

/** @param {ParentNode} within */
const controls = (within) =>
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...within.querySelectorAll("[name]")]);

/**
 * The options that are set.
 * @param {HTMLFormElement} form
 * @returns {Fields}
 */
export function readFields(form) {
  const entries = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

/**
 * Set these options, and clear the rest.
 * @param {HTMLFormElement} form
 * @param {Fields} fields
 */
export function writeFields(form, fields) {
  for (const control of controls(form)) {
    const value = fields[control.name] ?? "";
    if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = Boolean(value);
    else if (control instanceof HTMLInputElement) control.value = value;
    else control.selectedIndex = Math.max(0, [...control.options].findIndex((option) => option.value === value));
  }
  summarise(form);
}

/** @param {HTMLFormElement} form */
export const columnsOf = (form) => controls(form).flatMap(({ name }) => (name.startsWith("role:") ? [name.slice(5)] : []));

/**
 * List a table's columns in the menus. An option is kept if its column is still there.
 * @param {HTMLFormElement} form
 * @param {string[]} header
 */
export function showColumns(form, header) {
  if (JSON.stringify(header) === JSON.stringify(columnsOf(form))) return;
  const fields = readFields(form);
  for (const menu of form.querySelectorAll("[data-columns]")) {
    menu.replaceChildren(menu.children[0], ...header.map((name) => new Option(name, name)));
  }
  const roles = () => Object.entries(ROLES).map(([value, words]) => new Option(words, value));
  const menus = header.map((name) => element("label", {}, name, element("select", { name: `role:${name}` }, ...roles())));
  form.querySelector(".roles div")?.replaceChildren(...menus);
  for (const part of form.querySelectorAll(".roles, .rates")) part.toggleAttribute("hidden", !header.length);
  writeFields(form, fields);
}

/**
 * Show what is set, even while it is folded away.
 * @param {HTMLFormElement} form
 */
export function summarise(form) {
  const fields = readFields(form);
  for (const group of form.querySelectorAll("details")) {
    const given = controls(group).filter(({ name }) => name in fields);
    const words = given.map(({ name, type, value }) => name.replace("role:", "") + (type === "checkbox" ? "" : `: ${value}`));
    group.querySelector("summary span")?.replaceChildren(words.join("; "));
  }
  form.querySelector(".clear")?.toggleAttribute("hidden", !Object.keys(fields).length);
}
