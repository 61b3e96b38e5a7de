/** A tap on the picture adds one of the reader's points, or takes one away. */

import { part } from "../figures/figure.js";

let earlier = Promise.resolve(); // taps wait in turn, so that none is lost while Python loads

/**
 * @param {HTMLElement} figure
 * @param {MouseEvent} event
 * @param {{size: number, span: number}} window of the input space, which is centred on zero
 * @param {{source: import("./source.js").Source, controls: import("./setting.js").Controls,
 *   complain: (problem: string) => void}} lab
 */
export function tap(figure, { clientX, clientY }, { size, span }, { source, controls, complain }) {
  const toScreen = part(figure, ".picture > svg", SVGSVGElement).getScreenCTM();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen?.inverse());
  if (Math.min(x, y) < 0 || Math.max(x, y) > size) return;
  const at = [(x / size - 0.5) * span, (0.5 - y / size) * span];
  const label = Number(part(figure, "[name=adds]:checked", HTMLInputElement).value);

  earlier = earlier.then(async () => {
    const setting = controls.read();
    if (setting.points !== "own") return;
    const answer = await source.python({ want: "tap", setting, at, label });
    if (answer?.problem) complain(answer.problem);
    else if (answer && controls.read().own === setting.own) controls.setOwn(answer.own);
  });
}
