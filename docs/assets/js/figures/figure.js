/** What live figures share: finding their parts, and keeping their state in the address. */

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

/**
 * A value from a shared link.
 * @param {HTMLElement} figure
 * @param {string} key
 */
export const linked = (figure, key) => new URLSearchParams(location.search).get(`${figure.id}-${key}`);

/**
 * Wire up "Copy link", and return a function that writes the current state to the address.
 * @param {HTMLElement} figure
 * @param {() => Record<string, string | number>} state
 */
export function share(figure, state) {
  const button = part(figure, ".share", HTMLButtonElement);
  const label = button.textContent;
  let timer = 0;

  function write() {
    const address = new URL(location.href);
    for (const [key, value] of Object.entries(state())) {
      address.searchParams.set(`${figure.id}-${key}`, String(value));
    }
    address.hash = figure.id;
    history.replaceState(null, "", address);
  }

  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    write();
    try {
      await navigator.clipboard.writeText(location.href);
      button.textContent = "Copied";
    } catch {
      button.textContent = "The link is in the address bar";
    }
  });

  return () => {
    button.textContent = label;
    // Safari refuses more than a few changes of address a second.
    clearTimeout(timer);
    timer = setTimeout(write, 300);
  };
}

/**
 * The rule that the reader last picked on any page; with a name, pick that one.
 * @param {string} [name]
 */
export function pickedRule(name) {
  try {
    if (name) sessionStorage.setItem("rule", name);
    return sessionStorage.getItem("rule");
  } catch {
    return null; // storage is switched off
  }
}
