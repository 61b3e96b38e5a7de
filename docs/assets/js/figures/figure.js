/** What live figures share. */

/**
 * @template {Element} T
 * @param {Element} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function part(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`This figure has no ${selector}`);
  return found;
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** What this tab remembers under a key; with a text, remember that. @param {string} key @param {string} [text] */
export function stored(key, text) {
  try {
    if (text !== undefined) sessionStorage.setItem(key, text);
    return sessionStorage.getItem(key);
  } catch {
    return null; // storage is switched off
  }
}

/** The rule that the reader last picked on any page; with a name, pick that one. @param {string} [name] */
export const pickedRule = (name) => stored("rule", name);
