/** A small code editor. Tab is left alone, so it moves on as it does everywhere else. */

import { manifest } from "../python/assets.js";
import { stylesheet } from "../dom.js";

const files = await manifest();

/** @type {[typeof import("prism-code-editor"), typeof import("prism-code-editor/utils"), ...unknown[]]} */
const [{ createEditor }, { getLineBefore, insertText }] = await Promise.all([
  import(files["editor/index.js"].url),
  import(files["editor/utils/index.js"].url),
  import(files["editor/prism/languages/python.js"].url),
  stylesheet(files["editor/layout.css"].url),
  stylesheet(new URL("../../css/editor.css", import.meta.url)),
]);

/**
 * @param {string} value
 * @param {string} label
 * @param {() => void} run
 */
export function makeEditor(value, label, run) {
  const editor = createEditor(null, { language: "python", value, tabSize: 4, wordWrap: true });
  editor.textarea.setAttribute("aria-label", label);
  editor.textarea.setAttribute("autocorrect", "off");
  editor.keyCommandMap.Enter = (event, [start], code) => {
    const line = getLineBefore(code, start);
    const indent = line.replace(/\S.*/, "") + (line.trimEnd().endsWith(":") ? "    " : "");
    if (event.ctrlKey || event.metaKey) run();
    else insertText(editor, `\n${indent}`);
    return true;
  };
  return editor;
}
