/** A line that says what Python is doing, with a bar while it downloads. */

import { announce, element } from "../dom.js";

/** @import {News} from "./python.js" */

export function statusLine() {
  const words = element("span", { role: "status" });
  const bar = element("progress", { "aria-label": "Download", hidden: "" });
  return {
    line: element("div", { class: "status" }, words, bar),
    /** @param {News} news */
    show({ status, progress }) {
      if (status === undefined) return;
      announce(words, status);
      bar.hidden = progress === undefined;
      bar.value = progress ?? 0;
    },
  };
}
