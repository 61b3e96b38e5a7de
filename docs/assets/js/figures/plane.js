/** Move the shapes that straightcut.figures.plane drew. */

import { split } from "./cut.js";

/** @import {Cut, Point} from "./cut.js" */
/** @typedef {{size: number, centre: Point, span: number}} Plane */

/** Where a point is drawn. @param {Plane} plane @param {Point} point */
export const at = ({ size, centre, span }, [x, y]) =>
  [x - centre[0], centre[1] - y].map((offset) => Math.round(10 * size * (0.5 + offset / span)) / 10);

/** The corners of the window, or of a share of it. @param {Plane} plane */
export function windowOf({ centre: [x, y], span }, share = 1) {
  const half = (share * span) / 2;
  return [
    [x - half, y - half],
    [x + half, y - half],
    [x + half, y + half],
    [x - half, y + half],
  ];
}

/** @param {Plane} plane @param {Point[]} points */
export const path = (plane, points) => points.map((point) => at(plane, point)).join(" ");

/** @param {Element | null} shading @param {Plane} plane @param {Point[][]} shapes */
export function shade(shading, plane, shapes) {
  shading?.setAttribute("d", shapes.map((shape) => (shape.length ? `M${path(plane, shape)}Z` : "")).join(""));
}

/** @param {Element} group @param {Plane} plane @param {Cut} cut */
export function drawCut(group, plane, cut) {
  const { firing, edge } = split(windowOf(plane), cut);
  shade(group.querySelector(".firing"), plane, [firing]);
  group.querySelector(".edge")?.setAttribute("points", path(plane, edge));
}

/** @param {Element} shape @param {Plane} plane @param {Point} point */
export const place = (shape, plane, point) => shape.setAttribute("transform", `translate(${at(plane, point)})`);

/** By attribute, so that a download shows the same. @param {Element | null} shape @param {boolean} shown */
export const display = (shape, shown) => shape?.setAttribute("display", shown ? "inline" : "none");

/** @param {number} number */
export const typeset = (number) => String(number).replace("-", "−");
