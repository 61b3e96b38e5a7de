/** What to run for a block: the blocks before it, and then the block itself. */

/** @type {WeakMap<Element, () => string>} The reader's code, for each block that is being edited. */
export const edits = new WeakMap();

/** @param {Element} block */
export const original = (block) => block.getAttribute("data-code") ?? "";

/** @param {Element} block */
export function nameOf(block) {
  const visible = [...block.ownerDocument.querySelectorAll(".block.visible")];
  return `block ${visible.indexOf(block) + 1}`;
}

/** @param {Element} block */
export function stepsFor(block) {
  const blocks = [...block.ownerDocument.querySelectorAll(".block")];
  // A folded solution would overwrite the reader's answer, so only other solutions build on it.
  const wanted = (/** @type {Element} */ each) => block.closest("details") || !each.closest("details");
  // Only a notebook's page offers a download, and only its cells echo their last value.
  const kind = block.ownerDocument.querySelector("a.download[href$='.ipynb']") ? "cell" : "block";
  return blocks
    .slice(0, blocks.indexOf(block) + 1)
    .filter(wanted)
    .map((each) =>
      each.matches(".visible")
        ? { kind, code: edits.get(each)?.() ?? original(each), name: nameOf(each) }
        : { kind: "hidden", code: original(each), name: "a hidden block" },
    );
}
