/** Keep each figure's state in the address, as `?ID-KEY=value`, so that the two always agree. */

/** @typedef {Record<string, string | number>} State */

/** @type {Map<string, () => State>} */
const states = new Map();
/** @type {Set<HTMLElement>} */
const unwritten = new Set();
// Safari refuses more than three changes of address a second, on average. A drag makes sixty.
const GAP = 350;
const BURST = 8;
let busyUntil = 0;
let timer = 0;

/**
 * Restore a figure from the address, now and after Back or Forward.
 * @param {HTMLElement} figure
 * @param {AbortSignal} signal
 * @param {(linked: (key: string) => string | null) => void} restore shows a state; null means as published
 * @param {() => State} state
 * @returns {() => void} what to call after each change
 */
export function keepInAddress(figure, signal, restore, state) {
  const read = () => restore((key) => new URLSearchParams(location.search).get(`${figure.id}-${key}`));
  function follow() {
    unwritten.delete(figure);
    // A link to a section leaves the state as it is, and should not stop what is playing.
    if (withState(figure, location.href).href !== location.href) read();
  }
  states.set(figure.id, state);
  addEventListener("popstate", follow, { signal });
  signal.addEventListener("abort", write);
  read();
  return () => {
    unwritten.add(figure);
    if (busyUntil - performance.now() < BURST * GAP) write();
    else timer ||= setTimeout(write, GAP);
  };
}

/** An address with the figure's present state added. @param {HTMLElement} figure @param {string | URL} page */
export function withState(figure, page) {
  const address = new URL(page);
  for (const [key, value] of Object.entries(states.get(figure.id)?.() ?? {})) {
    address.searchParams.set(`${figure.id}-${key}`, String(value));
  }
  return address;
}

/** @param {HTMLElement} figure */
export function forgetState(figure) {
  const address = new URL(location.href);
  for (const key of Object.keys(states.get(figure.id)?.() ?? {})) address.searchParams.delete(`${figure.id}-${key}`);
  states.delete(figure.id);
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

function write() {
  clearTimeout(timer);
  timer = 0;
  let address = new URL(location.href);
  for (const figure of unwritten) address = withState(figure, address);
  unwritten.clear();
  if (address.href === location.href) return;
  busyUntil = Math.max(busyUntil, performance.now()) + GAP;
  history.replaceState(history.state, "", address);
}

// Whatever is waiting is written when a gesture ends, and before the reader can leave.
for (const type of ["pointerup", "keyup", "click", "beforeunload"]) addEventListener(type, write);
