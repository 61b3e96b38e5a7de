/** The lab's menus and the reader's own points, to and from the address. */

import { clamp, part, stored } from "../figures/figure.js";

/** @import {Setting} from "./source.js" */
/** @typedef {ReturnType<typeof settingControls>} Controls */

const LONGEST_LINK = 6000; // hosts refuse an address much over 8,000 characters

/** @param {HTMLElement} figure @param {Setting} opening @param {() => void} changed */
export function settingControls(figure, opening, changed) {
  const menus = [...figure.querySelectorAll("select")];
  const [points, width, bend, rate] = menus;
  const seed = part(figure, "[name=seed]", HTMLInputElement);
  const own = part(figure, "[name=own]", HTMLTextAreaElement);
  const storeKey = `${figure.id}-own`;

  /** @returns {Setting} */
  const read = () => ({
    points: points.value,
    width: Number(width.value),
    bend: bend.value,
    rate: Number(rate.value),
    seed: Number(seed.value),
    own: points.value === "own" ? own.value : "",
  });
  const fitsLink = () => String(new URLSearchParams({ own: pack(own.value) })).length <= LONGEST_LINK;

  function tidy() {
    seed.value = String(clamp(Math.trunc(Number(seed.value)) || 0, 0, Number(seed.max)));
    bend.disabled = width.value === "0";
    figure.classList.toggle("drawing-points", points.value === "own");
    part(figure, ".own", HTMLElement).hidden = points.value !== "own";
    part(figure, ".unlinked", HTMLElement).hidden = fitsLink();
  }

  function change() {
    tidy();
    changed();
  }

  for (const control of [...menus, seed, own]) control.onchange = change;
  own.oninput = () => stored(storeKey, own.value);
  part(figure, ".use", HTMLElement).onclick = change;
  part(figure, ".clear", HTMLElement).onclick = () => {
    // As an edit of the text, so that Undo brings the points back.
    own.select();
    document.execCommand("delete");
    own.blur();
    change();
  };

  return {
    read,
    /** @param {number} value */
    setSeed(value) {
      seed.value = String(value);
    },
    /** @param {string} text */
    setOwn(text) {
      own.value = text;
      stored(storeKey, text);
      change();
    },
    /** A value that no control offers gives way to the opening one. @param {(key: string) => string | null} linked */
    restore(linked) {
      for (const menu of menus) {
        menu.value = linked(menu.name) ?? "";
        if (menu.selectedIndex < 0) menu.value = String(Reflect.get(opening, menu.name));
      }
      seed.value = linked("seed") ?? String(opening.seed);
      own.value = unpack(linked("own") ?? "") || stored(storeKey) || opening.own;
      tidy();
    },
    forLink() {
      const { own: text, ...menusAndSeed } = read();
      const isInAddress = new URLSearchParams(location.search).has(storeKey);
      return text || isInAddress ? { ...menusAndSeed, own: fitsLink() ? pack(text) : "" } : menusAndSeed;
    },
  };
}

/** An address leaves "_" and "*" as they are, where a comma takes three characters. @param {string} text */
const pack = (text) => text.replace(/, ?/g, "_").replaceAll("\n", "*");

/** @param {string} packed */
const unpack = (packed) => packed.replaceAll("_", ", ").replaceAll("*", "\n");
