/** The quiet row under every figure, for taking it away. */

import { element } from "../dom.js";
import { withState } from "./address.js";

/**
 * @param {HTMLElement} figure
 * @param {boolean} isPublished only then does its own page show the same thing
 * @param {AbortSignal} signal
 */
export function addTools(figure, isPublished, signal) {
  const [enlarge, download, share] = ["Full screen", "Download", "Copy link"].map((words) =>
    element("button", { type: "button" }, words),
  );
  const ownPage = element("a", {}, "Own page");
  const hasOwnPage = isPublished && !figure.closest(".own-page");
  const tools = element("div", { class: "tools" }, enlarge, download, hasOwnPage ? ownPage : "", share);
  figure.querySelector(".tools")?.remove();
  figure.insertBefore(tools, figure.querySelector("figcaption"));

  function aim() {
    ownPage.href = withState(figure, new URL(`../../../figures/${figure.id}.html`, import.meta.url)).href;
  }
  aim();
  for (const type of ["pointerdown", "focus", "click"]) ownPage.addEventListener(type, aim);

  const takeAway = () => import("./take-away.js");
  enlarge.onclick = async () => {
    // This cannot wait for the import. Where it is missing or refused, the figure fills the window.
    if (!figure.matches(".enlarged")) figure.requestFullscreen?.().catch(() => {});
    (await takeAway()).toggleStage(figure, enlarge, signal);
  };
  download.onclick = async () => (await takeAway()).download(figure);
  share.ariaLive = "polite";
  share.onclick = async () => {
    const link = withState(figure, new URL(`${location.pathname}#${figure.id}`, location.href));
    try {
      await navigator.clipboard.writeText(link.href);
      share.textContent = "Copied";
      setTimeout(() => share.replaceChildren("Copy link"), 3000);
    } catch {
      prompt("Copy this link:", link.href);
    }
  };
}
