/** The reader's edits, in this browser's storage. Each has a key of its own, so tabs can share. */

/** @typedef {{id: string, code: string, original: string, section: string}} Saved */

const VERSION = 1;
const PREFIX = `straightcut:edit:${location.pathname.replace(/index\.html$/, "")}:`;

/** @type {Map<string, string>} What this tab last found or put under each key. */
const known = new Map();

/** @returns {Saved[]} */
export function savedEdits() {
  try {
    return Object.entries(localStorage).flatMap(([key, text]) =>
      key.startsWith(PREFIX) ? [read(key.slice(PREFIX.length), text)] : [],
    );
  } catch {
    return []; // storage is switched off
  }
}

/** @param {string} id @param {string} text @returns {Saved} */
function read(id, text) {
  known.set(id, text);
  try {
    const { version, code, original, section } = JSON.parse(text);
    if (version === VERSION && [code, original, section].every((each) => typeof each === "string")) {
      return { id, code, original, section };
    }
  } catch {}
  return { id, code: text, original: "", section: "" }; // what cannot be read is still offered
}

/**
 * Store an edit, or forget one that is the original again. False means that it could not be kept.
 * @param {Saved} edit
 */
export function save({ id, code, original, section }) {
  try {
    // Another tab's text moves aside and is offered later.
    const stored = localStorage.getItem(PREFIX + id);
    if (stored !== null && stored !== known.get(id)) localStorage.setItem(`${PREFIX}${id}~${Date.now()}`, stored);
    const text = JSON.stringify({ version: VERSION, code, original, section });
    if (code === original) localStorage.removeItem(PREFIX + id);
    else localStorage.setItem(PREFIX + id, text);
    known.set(id, text);
    return true;
  } catch {
    return code === original;
  }
}
