/** Start figures, and stop them before their markup is replaced. */

import { forgetState } from "./address.js";
import { addTools } from "./tools.js";

/** @type {Map<HTMLElement, AbortController>} */
const mounted = new Map();
/** By id, the digest that each figure was published with, and the one that it last had. */
const published = new Map();
const latest = new Map();
for (const { id, dataset } of figuresIn(document)) published.set(id, dataset.digest);

/** @param {ParentNode} root */
function figuresIn(root) {
  const all = [root, ...root.querySelectorAll("figure")];
  return all.filter((each) => each instanceof HTMLElement).filter((each) => each.dataset.digest);
}

/** Start the figures in `root` that are not running. @param {ParentNode} root */
export async function mountFigures(root) {
  await Promise.all(figuresIn(root).map(mount));
}

/** @param {ParentNode} root */
export function unmountFigures(root) {
  for (const figure of figuresIn(root)) {
    mounted.get(figure)?.abort();
    mounted.delete(figure);
    figure.classList.remove("live");
  }
}

/** @param {HTMLElement} figure */
async function mount(figure) {
  if (mounted.has(figure)) return;
  const life = new AbortController();
  mounted.set(figure, life);
  const { digest, live } = figure.dataset;
  // A figure that an edit has changed opens on its new data, not where the old one was left.
  if (latest.has(figure.id) && latest.get(figure.id) !== digest) forgetState(figure);
  latest.set(figure.id, digest);
  addTools(figure, published.get(figure.id) === digest, life.signal);
  if (!live) return;
  const { start } = await import(`./${live}.js`);
  if (life.signal.aborted) return;
  await start(figure, JSON.parse(figure.querySelector("script")?.text ?? "null"), life.signal);
  figure.classList.toggle("live", !life.signal.aborted);
}
