/**
 * The one piece of neuron logic outside Python, because a dragged line cannot wait for it.
 * Weights are whole numbers of tenths, so that a corner on the line totals exactly zero.
 */

import { clamp } from "./figure.js";

/** @typedef {{w1: number, w2: number, b: number}} Cut */
/** @typedef {number[]} Point */

const LIMIT = 50;
const LENGTH = 25; // long enough to turn finely, short enough for the bias to reach any corner

/** @param {number} value */
export const inRange = (value) => clamp(Math.round(value), -LIMIT, LIMIT);

/** @param {Cut} cut @param {Point} point */
export const total = ({ w1, w2, b }, [x1, x2]) => w1 * x1 + w2 * x2 + b;

/** @param {Cut} cut @param {Point} point */
export const output = (cut, point) => Number(total(cut, point) > 0);

/**
 * The cut through a point that fires in the given direction.
 * @param {Point} point
 * @param {number} angle
 * @returns {Cut}
 */
export function through(point, angle) {
  const [w1, w2] = [Math.cos(angle), Math.sin(angle)].map((part) => inRange(LENGTH * part));
  return { w1, w2, b: inRange(-total({ w1, w2, b: 0 }, point)) };
}

/**
 * Which way the cut fires, and how far that way its line lies from a point.
 * @param {Cut} cut
 * @param {Point} point
 */
export function bearing(cut, point) {
  const length = Math.hypot(cut.w1, cut.w2);
  const beyond = output(cut, point) ? -Infinity : Infinity;
  return { angle: Math.atan2(cut.w2, cut.w1), distance: length ? -total(cut, point) / length : beyond };
}
