// The shape of an arrow. Each bends to its own left, so the two directions between a pair never meet.

import { sum } from "../lists.js";

/** How far a curve bows out, as a share of its length; the best-looking first. */
const BENDS = [0.1, 0.16, 0.04, 0.22, 0.29, 0.36];
const CLEARANCE = 9;
const SAMPLES = Array.from({ length: 23 }, (_, n) => (n + 1) / 24);
const LANE_WIDTH = 21;

/**
 * @param {Point & {radius: number}} from
 * @param {Point & {radius: number}} to
 * @param {{thickness: number, lane: number, bend: number, mutual?: boolean}} stroke lanes count outwards from 0
 */
export function curve(from, to, { thickness, lane, bend: usual, mutual }) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  const bend = usual + Math.min(0.2, 8 / length) + (LANE_WIDTH * 2 * lane) / length;
  const control = { x: (from.x + to.x) / 2 + bend * dy, y: (from.y + to.y) / 2 - bend * dx };
  const head = mutual ? 0 : 5 + 1.5 * thickness;
  const start = towards(from, control, from.radius + 1);
  const tip = towards(to, control, to.radius + 2.5);
  const neck = towards(to, control, to.radius + 2.5 + head);
  const wing = { x: 0.42 * (tip.y - neck.y), y: 0.42 * (neck.x - tip.x) };
  const wings = [1, -1].map((side) => pair({ x: neck.x + side * wing.x, y: neck.y + side * wing.y }));
  return {
    shaft: `M${pair(start)}Q${pair(control)} ${pair(neck)}`,
    head: `M${pair(tip)}L${wings.join("L")}z`,
    /** @param {number} t how far along, from 0 to 1 */
    at: (t) => ({
      x: (1 - t) ** 2 * start.x + 2 * t * (1 - t) * control.x + t ** 2 * neck.x,
      y: (1 - t) ** 2 * start.y + 2 * t * (1 - t) * control.y + t ** 2 * neck.y,
      angle: Math.atan(
        ((1 - t) * (control.y - start.y) + t * (neck.y - control.y)) /
          ((1 - t) * (control.x - start.x) + t * (neck.x - control.x) || 1e-9),
      ),
    }),
  };
}

/**
 * The bend that keeps an arrow clearest of the discs that it has nothing to do with.
 * @param {Point & {radius: number}} from
 * @param {Point & {radius: number}} to
 * @param {(Point & {radius: number})[]} others
 */
export function clearestBend(from, to, others) {
  /** @param {number} bend */
  function intrusion(bend) {
    const points = SAMPLES.map(curve(from, to, { thickness: 1, lane: 0, bend }).at);
    return sum(others, ({ x, y, radius }) => {
      const nearest = Math.min(...points.map((point) => (point.x - x) ** 2 + (point.y - y) ** 2));
      return Math.max(0, radius + CLEARANCE - Math.sqrt(nearest));
    });
  }
  return (
    BENDS.find((bend) => !intrusion(bend)) ?? BENDS.reduce((a, b) => (intrusion(b) < intrusion(a) ? b : a))
  );
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} distance
 */
function towards(from, to, distance) {
  const share = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

/** @param {Point} point */
function pair({ x, y }) {
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}
