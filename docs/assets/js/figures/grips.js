/** Dragging a line shifts it. Dragging a handle turns it about the other handle. */

import { bearing, fromBearing, split } from "./cut.js";
import { clamp, part } from "./figure.js";
import { display, path, place, windowOf } from "./plane.js";

/** @import {Cut, Point} from "./cut.js" */
/** @import {Plane} from "./plane.js" */
/** @typedef {{cut: () => Cut, move: (cut: Cut) => void, length: number}} Line */

/** How far a line can be dragged from the centre, as a share of the window's width. */
export const FURTHEST = 0.41;
const HANDLES = 0.88; // the share of the window at whose edges they sit
const REACH = 22; // pixels

/** Where a line is held. If it is out of sight, that is at the side where it left. @param {Plane} plane @param {Cut} cut */
export function hold(plane, cut) {
  const { angle, distance } = bearing(cut, plane.centre);
  const limit = (FURTHEST + 0.02) * plane.span;
  const held = { angle, distance: clamp(distance, -limit, limit) };
  const { edge } = split(windowOf(plane, HANDLES), fromBearing(held, plane.centre, 1e6));
  return { ...held, ends: edge, isAway: Math.abs(distance) > limit };
}

/** @param {Element} grips @param {Plane} plane @param {Cut} cut */
export function drawGrips(grips, plane, cut) {
  const { ends, isAway } = hold(plane, cut);
  const ghost = part(grips, ".ghost", SVGElement);
  ghost.setAttribute("points", path(plane, ends));
  display(ghost, isAway);
  for (const [index, handle] of grips.querySelectorAll(".handle").entries()) place(handle, plane, ends[index]);
}

/**
 * A grab goes to the nearest line, whatever is drawn over it. Elsewhere a finger scrolls the page.
 * @param {SVGGraphicsElement} area holds a plane's tile and all that is drawn on it
 * @param {() => Plane} plane
 * @param {Line[]} lines
 * @param {AbortSignal} signal
 */
export function makeDraggable(area, plane, lines, signal) {
  const tile = part(area, ".tile", SVGElement);
  /** @type {{down: PointerEvent, follow: (point: Point) => void} | undefined} */
  let drag;

  /** @param {PointerEvent} event */
  function pointer({ clientX, clientY }) {
    const { left, top, width } = tile.getBoundingClientRect();
    const offsets = [(clientX - left) / width - 0.5, 0.5 - (clientY - top) / width];
    return offsets.map((offset, axis) => plane().centre[axis] + plane().span * offset);
  }

  /** @param {PointerEvent} event */
  function grab(event) {
    const reach = plane().span * Math.max(REACH / tile.getBoundingClientRect().width, 0.07);
    const holds = lines.flatMap((line) => waysToDrag(plane(), line, pointer(event), reach));
    return holds.filter(({ gap }) => gap < reach).sort((one, other) => one.rank - other.rank).at(0);
  }

  area.onpointerdown = (down) => {
    if (!down.isPrimary || down.button) return;
    const held = grab(down);
    drag = held && { down, follow: held.follow };
  };
  area.onpointermove = (move) => {
    if (!move.buttons) drag = undefined;
    area.classList.toggle("grabbable", Boolean(drag ?? grab(move)));
    if (drag?.down.pointerId !== move.pointerId) return;
    // Until it has moved, a press may still be a tap on a corner.
    const moved = Math.hypot(move.clientX - drag.down.clientX, move.clientY - drag.down.clientY);
    if (moved < 5 && !area.hasPointerCapture(move.pointerId)) return;
    area.setPointerCapture(move.pointerId);
    drag.follow(pointer(move));
  };
  area.onpointerup = area.onpointercancel = () => {
    drag = undefined;
  };
  area.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false, signal });
}

/**
 * The line itself and its two handles, each with its gap from the point that was pressed.
 * @param {Plane} plane @param {Line} line @param {Point} pressed @param {number} reach
 */
function waysToDrag(plane, line, pressed, reach) {
  const { angle, distance, ends } = hold(plane, line.cut());
  /** How far a point lies from the centre, in a direction. @param {Point} point @param {number} way */
  const along = ([x, y], way) => (x - plane.centre[0]) * Math.cos(way) + (y - plane.centre[1]) * Math.sin(way);
  /** @param {number} angle @param {number} distance */
  function move(angle, distance) {
    const limit = FURTHEST * plane.span;
    line.move(fromBearing({ angle, distance: clamp(distance, -limit, limit) }, plane.centre, line.length));
  }

  const offset = along(pressed, angle) - distance;
  const shift = (/** @type {Point} */ point) => move(angle, along(point, angle) - offset);
  const turns = ends.map(([x, y], index) => {
    const pivot = ends[1 - index];
    const around = (/** @type {Point} */ point) => Math.atan2(point[1] - pivot[1], point[0] - pivot[0]);
    const gap = Math.hypot(pressed[0] - x, pressed[1] - y);
    /** @param {Point} point */
    function follow(point) {
      const turned = angle + around(point) - around(pressed);
      move(turned, along(pivot, turned));
    }
    return { gap, rank: gap - reach, follow }; // a handle comes before any line
  });
  return [{ gap: Math.abs(offset), rank: Math.abs(offset), follow: shift }, ...turns];
}
