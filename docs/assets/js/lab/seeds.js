/** Train the present setting from many seeds, and list how each one ends. */

import { element } from "../dom.js";
import { part } from "../figures/figure.js";
import { isSame } from "./source.js";

/** @import {Setting, Source} from "./source.js" */

/**
 * @param {HTMLElement} figure
 * @param {number} count
 * @param {Source} source
 * @param {{setting: () => Setting, pause: () => void, watch: (seed: number) => void}} lab
 */
export function seedList(figure, count, source, lab) {
  const button = part(figure, ".try", HTMLElement);
  const offer = button.textContent;
  const tally = element("p", { role: "status" });
  const list = element("div", { class: "chips" });
  part(figure, ".seeds", HTMLElement).replaceChildren(tally, list);
  /** @type {Setting | undefined} */
  let tried;
  let learned = 0;
  let turn = 0;

  function report(ending = "") {
    const done = list.childElementCount;
    tally.textContent = done ? `${learned} of ${done} seeds ${learned === 1 ? "gets" : "get"} every point right${ending}` : "";
  }

  function stop() {
    turn++;
    button.textContent = offer;
    tally.ariaLive = "polite";
    report(". Pick one to watch it.");
  }

  async function tryAll() {
    const mine = ++turn;
    [tried, learned] = [{ ...lab.setting(), seed: 0 }, 0];
    lab.pause();
    list.replaceChildren();
    button.textContent = "Stop trying";
    tally.textContent = "Starting…";
    for (let seed = 0; seed < count; seed++) {
      const end = await source.python({ want: "end", setting: { ...tried, seed } });
      if (mine !== turn) return;
      if (!end || end.problem) {
        stop();
        tally.textContent = end?.problem ?? "The seeds could not be tried. The picture says why.";
        return;
      }
      learned += end.learned;
      list.append(chip(seed, end));
      tally.ariaLive = "off";
      report(" so far…");
    }
    stop();
  }

  /** @param {number} seed @param {{learned: boolean, headline: string}} end */
  function chip(seed, { learned, headline }) {
    const title = `Seed ${seed}. ${headline}`;
    const look = { type: "button", class: learned ? "learned" : "stuck", title, "aria-label": title };
    const made = element("button", look, `${seed} ${learned ? "✓" : "✗"}`);
    made.onclick = () => {
      stop();
      lab.watch(seed);
    };
    return made;
  }

  return {
    toggle: () => (button.textContent === offer ? tryAll() : stop()),
    stop,
    /** The list holds for any seed, but for no other change. @param {Setting} setting */
    follow(setting) {
      if (!tried || isSame(tried, { ...setting, seed: 0 })) return;
      tried = undefined;
      list.replaceChildren();
      stop();
    },
  };
}
