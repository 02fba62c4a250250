// Panning, zooming and dragging, by mouse, touch and keyboard.

import { assign } from "../elements/dom.js";

/**
 * @typedef {object} Moves
 * @property {(by: Point) => void} pan
 * @property {(factor: number, about?: Point) => void} zoom
 * @property {(id: string, by: Point) => void} drag
 * @property {() => void} reset
 */

/** A press that moves fewer pixels than this is a click. */
const SLACK = 4;
const STEP = 40;

/** @type {Record<string, Point>} */
const DIRECTIONS = {
  ArrowLeft: { x: STEP, y: 0 },
  ArrowRight: { x: -STEP, y: 0 },
  ArrowUp: { x: 0, y: STEP },
  ArrowDown: { x: 0, y: -STEP },
};

/**
 * @param {SVGSVGElement} surface
 * @param {Moves} moves
 */
export function followGestures(surface, moves) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {string | null | undefined} */
  let held;
  let moved = false;

  /** @param {MouseEvent} event */
  function pointOf(event) {
    const box = surface.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }
  /** @param {PointerEvent} event */
  function onpointerdown(event) {
    if (event.button !== 0) return;
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, pointOf(event));
    held = /** @type {Element} */ (event.target).closest("[data-character]")?.getAttribute("data-character");
    moved = false;
  }
  /** @param {PointerEvent} event */
  function onpointermove(event) {
    const [before, now] = [pointers.get(event.pointerId), pointOf(event)];
    if (!before || !event.buttons || (!moved && distance(before, now) < SLACK)) return;
    moved = true;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((point) => point !== now);
    const by = { x: now.x - before.x, y: now.y - before.y };
    if (other) moves.zoom(distance(now, other) / (distance(before, other) || 1), other);
    else if (held) moves.drag(held, by);
    else moves.pan(by);
  }
  /** @param {PointerEvent} event */
  const release = (event) => pointers.delete(event.pointerId);
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (moved && event.detail) event.preventDefault();
  }
  /** @param {WheelEvent} event */
  function onwheel(event) {
    event.preventDefault();
    moves.zoom(Math.exp(-event.deltaY * (event.deltaMode || event.ctrlKey ? 0.02 : 0.002)), pointOf(event));
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in DIRECTIONS) moves.pan(DIRECTIONS[event.key]);
    else if (event.key === "+" || event.key === "=") moves.zoom(1.3);
    else if (event.key === "-") moves.zoom(1 / 1.3);
    else if (event.key === "0") moves.reset();
    else return;
    event.preventDefault();
  }
  /** @param {DragEvent} event */
  const ondragstart = (event) => event.preventDefault();
  const releases = { onpointerup: release, onpointercancel: release };
  assign(surface, { onpointerdown, onpointermove, ...releases, onclick, onwheel, onkeydown, ondragstart });
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
