/** Which steps an edit reaches, and which of them a run needs. */

/**
 * @typedef {object} Step As in straightcut.page.steps.
 * @property {string} id
 * @property {"block" | "cell" | "function" | "value" | "claim"} kind
 * @property {string} code
 * @property {string} section
 * @property {boolean} shown
 * @property {boolean} markup
 * @property {boolean} alone
 * @property {string | null} edit
 */

/**
 * The steps whose code can change this one's result, itself included.
 * @param {Step[]} steps
 * @param {Step} step
 */
export function sources(steps, step) {
  const place = steps.indexOf(step);
  return steps.filter((each, index) => each === step || each.kind === "function" || (index < place && !each.alone));
}

/**
 * The edits behind a step, as text. A result is current while this stays the same.
 * @param {Step[]} steps
 * @param {Step} step
 */
export function basis(steps, step) {
  return sources(steps, step)
    .filter(({ edit }) => edit !== null)
    .map(({ id, edit }) => JSON.stringify([id, edit]))
    .join();
}

/**
 * An attempt at an exercise runs only when its own Run is pressed, as it may never finish.
 * @param {Step[]} steps
 * @param {Step} [pressed]
 */
export function toRun(steps, pressed) {
  if (pressed?.alone) return sources(steps, pressed);
  return steps.filter((step) => !step.alone || (step.edit === null && basis(steps, step)));
}
