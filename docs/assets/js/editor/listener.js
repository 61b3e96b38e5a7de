/** Turn what Python tells of a run into results, each with the edits that it rests on. */

import { basis, sources } from "./plan.js";

/** @import {News} from "../python/python.js" */
/** @import {Step} from "./plan.js" */
/** @import {Culprit, Result} from "./slot.js" */

/**
 * @param {Step[]} steps As they were when the run began.
 * @param {(id: string, result: Result) => void} record
 * @returns {(news: News) => void}
 */
export function listener(steps, record) {
  /** @type {Set<Step>} */
  const failed = new Set();
  /** @type {Map<Step, string>} */
  const soFar = new Map();

  /** @param {Step} step @param {string} cause @returns {Culprit | undefined} */
  function culprit(step, cause) {
    const earlier = sources(steps, step).filter((each) => each.shown && each !== step);
    // A step that fails takes its names with it, so that is how it harms a later one.
    const broken = cause.startsWith("NameError") ? earlier.findLast((each) => failed.has(each)) : undefined;
    if (broken) return { step: broken, failed: true };
    failed.add(step);
    const edited = earlier.findLast(({ edit }) => edit !== null);
    return edited && step.edit === null ? { step: edited, failed: false } : undefined;
  }

  return ({ output, result }) => {
    const step = steps.find(({ id }) => id === (output ?? result)?.id);
    if (!step) return;
    if (output) {
      const printed = (soFar.get(step) ?? "") + output.text;
      soFar.set(step, printed);
      record(step.id, { printed, failures: [], unfinished: true, basis: basis(steps, step) });
      return;
    }
    /** @type {Result} */
    const { printed, failures } = result;
    const error = failures.find(({ refuted }) => !refuted);
    record(step.id, { printed, failures, basis: basis(steps, step), culprit: error && culprit(step, error.cause) });
  };
}
