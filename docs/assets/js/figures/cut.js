/**
 * The one piece of neuron logic outside Python, because a dragged line cannot wait for it.
 * Weights are whole numbers, of tenths or hundredths, so that a corner on the line totals exactly zero.
 */

/** @typedef {number[]} Cut two weights, then the bias */
/** @typedef {number[]} Point */

/** @param {Cut} cut @param {Point} point */
export const total = ([w1, w2, b], [x1, x2]) => w1 * x1 + w2 * x2 + b;

/** @param {Cut} cut @param {Point} point */
export const output = (cut, point) => Number(total(cut, point) > 0);

/**
 * Which way the cut fires, and how far that way its line lies from a point.
 * @param {Cut} cut
 * @param {Point} point
 */
export function bearing(cut, point) {
  const length = Math.hypot(cut[0], cut[1]);
  const beyond = output(cut, point) ? -Infinity : Infinity;
  return { angle: Math.atan2(cut[1], cut[0]), distance: length ? -total(cut, point) / length : beyond };
}

/**
 * The cut with that bearing from a point, and with weights of about this length.
 * @param {{angle: number, distance: number}} bearing
 * @param {Point} point
 * @param {number} length
 * @returns {Cut}
 */
export function fromBearing({ angle, distance }, point, length) {
  const [w1, w2] = [Math.cos(angle), Math.sin(angle)].map((part) => Math.round(length * part));
  return [w1, w2, Math.round(-total([w1, w2, 0], point) - distance * Math.hypot(w1, w2))];
}

/**
 * The parts of a convex shape where the cut fires and is silent, and the edge between them.
 * @param {Point[]} shape
 * @param {Cut} cut
 */
export function split(shape, cut) {
  /** @type {Point[][]} */
  const [firing, silent, edge] = [[], [], []];
  shape.forEach((point, index) => {
    const last = shape.at(index - 1) ?? point;
    if (output(cut, last) !== output(cut, point)) {
      const share = total(cut, last) / (total(cut, last) - total(cut, point));
      const crossing = last.map((from, axis) => from + share * (point[axis] - from));
      for (const part of [firing, silent, edge]) part.push(crossing);
    }
    (output(cut, point) ? firing : silent).push(point);
  });
  return { firing, silent, edge };
}
