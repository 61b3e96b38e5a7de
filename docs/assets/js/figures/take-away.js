/** Show a figure full screen, or save it as it stands. */

import { element, stylesheet } from "../dom.js";

/** @type {Promise<unknown> | undefined} */
let styles;
/** @type {AbortController | undefined} */
let onStage;

/** @param {HTMLElement} figure @param {HTMLElement} button @param {AbortSignal} life */
export async function toggleStage(figure, button, life) {
  styles ??= stylesheet(new URL("../../css/stage.css", import.meta.url));
  await styles;
  if (onStage) return onStage.abort();
  onStage = new AbortController();
  const { signal } = onStage;
  const close = () => onStage?.abort();
  const [classes, words, top] = [figure.className, button.textContent, scrollY];
  const behind = everythingBut(figure).filter((other) => !other.inert);

  for (const other of behind) other.inert = true;
  figure.classList.remove("in-text");
  figure.classList.add("staged", "enlarged");
  button.textContent = "Close";
  button.focus();
  addEventListener("keydown", ({ key }) => key === "Escape" && close(), { signal });
  figure.addEventListener("fullscreenchange", () => document.fullscreenElement || close(), { signal });
  life.addEventListener("abort", close, { signal });

  signal.onabort = async () => {
    onStage = undefined;
    for (const other of behind) other.inert = false;
    figure.className = classes;
    button.textContent = words;
    if (document.fullscreenElement) await document.exitFullscreen();
    scrollTo(0, top);
    button.focus();
  };
}

/** @param {HTMLElement} inner @returns {HTMLElement[]} */
function everythingBut(inner) {
  const parent = inner.parentElement;
  if (!parent || inner === document.body) return [];
  const siblings = [...parent.children].filter((other) => other instanceof HTMLElement);
  return [...siblings.filter((other) => other !== inner), ...everythingBut(parent)];
}

/** A picture carries its own colours, so its markup is the whole file. @param {HTMLElement} figure */
export function download(figure) {
  const picture = figure.querySelector(".picture > svg");
  if (!picture) return;
  const file = new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  const href = URL.createObjectURL(file);
  element("a", { href, download: `${figure.id}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
