/** A small code editor, with the keys that Python needs. */

import { stylesheet } from "../dom.js";
import { manifest } from "../python/assets.js";

const INDENT = "    ";

/** Fetch the editor, and return a function that makes one. */
export async function loadEditor() {
  const files = await manifest();
  /** @type {[typeof import("prism-code-editor"), typeof import("prism-code-editor/utils"), ...unknown[]]} */
  const [{ createEditor }, { getLineBefore, getLines, insertText }] = await Promise.all([
    import(files["editor/index.js"].url),
    import(files["editor/utils/index.js"].url),
    import(files["editor/prism/languages/python.js"].url),
    stylesheet(files["editor/layout.css"].url),
    stylesheet(new URL("../../css/editor.css", import.meta.url)),
  ]);

  /**
   * @param {string} value
   * @param {{run: () => void, leave: () => void, change: () => void}} on
   */
  return (value, on) => {
    const editor = createEditor(null, { language: "python", value, tabSize: INDENT.length, wordWrap: true });
    editor.textarea.setAttribute("autocorrect", "off");
    editor.on("update", on.change);

    editor.keyCommandMap.Enter = (event, [start], code) => {
      const line = getLineBefore(code, start);
      const indent = line.replace(/\S.*/, "") + (line.trimEnd().endsWith(":") ? INDENT : "");
      if (event.ctrlKey || event.metaKey) on.run();
      else if (indent) insertText(editor, `\n${indent}`);
      else return false; // the browser's own new line, since Chromium misplaces the caret after ours
      return true;
    };
    editor.keyCommandMap.Escape = () => {
      on.leave();
      return true;
    };
    editor.keyCommandMap.Tab = (event, [start, end], code) => {
      if (editor.options.readOnly) return false;
      if (start === end && !event.shiftKey) {
        insertText(editor, INDENT.slice(getLineBefore(code, start).length % INDENT.length));
        return true;
      }
      const [lines, from, to] = getLines(code, start, code[end - 1] === "\n" && end > start ? end - 1 : end);
      const moved = lines.map((line) => (event.shiftKey ? line.replace(/^ {1,4}/, "") : INDENT + line)).join("\n");
      const last = from + moved.length;
      const caret = Math.max(from, end + last - to);
      if (last !== to) insertText(editor, moved, from, to, start === end ? caret : from, start === end ? caret : last);
      return true;
    };
    // A phone's keyboard does not name its keys, but it does say what they are about to do.
    editor.textarea.addEventListener("beforeinput", (event) => {
      const [start, end] = editor.getSelection();
      const before = getLineBefore(editor.value, start);
      if (event.inputType !== "deleteContentBackward" || start !== end || !/^ +$/.test(before)) return;
      event.preventDefault();
      insertText(editor, "", start - (before.length % INDENT.length || INDENT.length), start);
    });
    return editor;
  };
}
