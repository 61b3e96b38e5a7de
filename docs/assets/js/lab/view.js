/** The parts of the lab that a frame fills in. */

import { announce } from "../dom.js";
import { part } from "../figures/figure.js";
import { statusLine } from "../python/status.js";

/** @import {Frame} from "./source.js" */

/** @param {HTMLElement} figure @param {number} passes of the run that the page was published with */
export function frameView(figure, passes) {
  /** @param {string} selector */
  const find = (selector) => part(figure, selector, HTMLElement);
  const [picture, score, headline, detail] = [".picture", ".score", ".headline", ".detail"].map(find);
  const [code, listing, toggle, copy] = [".code", ".code pre", ".export", ".copy"].map(find);
  const status = statusLine();
  picture.append(status.line);
  figure.classList.add("lab");

  toggle.ariaExpanded = "false";
  toggle.onclick = () => {
    code.hidden = !code.hidden;
    toggle.ariaExpanded = String(!code.hidden);
  };
  copy.ariaLive = "polite";
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(listing.textContent);
      copy.textContent = "Copied";
      setTimeout(() => copy.replaceChildren("Copy code"), 3000);
    } catch {
      getSelection()?.selectAllChildren(listing);
    }
  };

  const drawing = () => part(picture, "svg", SVGElement);
  return {
    /** Say how Python's start is going, or why it cannot. */
    status: status.show,
    /** @type {Frame} */
    published: {
      picture: drawing().outerHTML,
      score: score.textContent,
      headline: headline.textContent,
      detail: detail.textContent,
      code: listing.textContent,
      passes,
      next: null,
    },
    /** @param {Frame} frame */
    draw(frame) {
      drawing().outerHTML = frame.picture;
      announce(score, frame.score);
      announce(headline, frame.headline);
      announce(detail, frame.detail);
      announce(listing, frame.code);
      figure.classList.remove("stale");
    },
    /** Whether what shows belongs to another setting. @param {boolean} isStale */
    setStale: (isStale) => figure.classList.toggle("stale", isStale),
    /** @param {boolean} isRunning */
    setRunning(isRunning) {
      announce(find(".train"), isRunning ? "Pause" : "Train");
      score.ariaLive = isRunning ? "off" : "polite"; // or a screen reader would read every frame
    },
    /** Say what is wrong with the reader's points. @param {string} problem */
    complain(problem) {
      announce(find(".problem"), problem);
      find("textarea").ariaInvalid = String(problem !== "");
    },
  };
}
