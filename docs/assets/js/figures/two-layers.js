/** Evaluate two hidden units and an output unit. All weights are in whole hundredths, so ties are exact. */

import { output, split, total } from "./cut.js";

/** @import {Cut, Point} from "./cut.js" */
/** @typedef {{lines: Cut[], relu: boolean}} Network the lines are two hidden units, then the output */

/** Where a corner lands in hidden space, in hundredths. @param {Network} network @param {Point} corner */
export const hidden = ({ lines, relu }, corner) =>
  lines.slice(0, 2).map((line) => (relu ? Math.max(0, total(line, corner)) : total(line, corner)));

/** @param {Network} network @param {Point} corner */
export function answer(network, corner) {
  const [v1, v2, c] = network.lines[2];
  return output([v1, v2, 100 * c], hidden(network, corner));
}

/**
 * The two lines cut a shape into pieces, and on each the network is one straight cut.
 * @param {Network} network
 * @param {Point[]} shape
 */
export function firingRegion({ lines: [first, second, [v1, v2, c]], relu }, shape) {
  /** @param {Point[]} whole @param {Cut} line @param {number} weight */
  function sides(whole, line, weight) {
    const { firing, silent } = split(whole, line);
    return [
      { piece: firing, weight },
      { piece: silent, weight: relu ? 0 : weight },
    ];
  }
  return sides(shape, first, v1).flatMap((one) =>
    sides(one.piece, second, v2).map((other) => {
      const [w1, w2, b] = first.map((part, index) => one.weight * part + other.weight * second[index]);
      return split(other.piece, [w1, w2, b + 100 * c]).firing;
    }),
  );
}
