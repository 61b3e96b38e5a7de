/** Make elements. Strings go in as text, never as markup. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Screen readers announce every write, so write only what is new. @param {Element} place @param {string} words */
export function announce(place, words) {
  if (place.textContent !== words) place.textContent = words;
}

/** @param {string | URL} url */
export const stylesheet = (url) =>
  new Promise((onload, onerror) => {
    document.head.append(Object.assign(element("link", { rel: "stylesheet", href: String(url) }), { onload, onerror }));
  });
