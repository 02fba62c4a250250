// Fitting the library's layout to this screen: fill the frame, then part the names that would collide.

import { bisect, clamp } from "../lists.js";

/** @typedef {Point & {width: number, height: number}} Body a disc with its name, about its centre */

/** How far crowded stretches are evened out: 0 keeps the layout's distances, 1 only its order. */
const EVENNESS = 0.55;
const ROUNDS = 60;
const MARGIN = 10;

/**
 * A function from the layout to the frame that spreads the main characters over it.
 * @param {Point[]} main
 * @param {Size} frame
 * @returns {(point: Point) => Point}
 */
export function fitting(main, frame) {
  const upright = frame.height > frame.width;
  const xs = spreading(main.map((point) => point.x));
  const ys = spreading(main.map((point) => point.y));
  const fullness = clamp(0.3 + main.length / 16, 0.4, 1);
  const width = fullness * (frame.width - Math.min(150, frame.width / 4));
  const height = fullness * (frame.height - 90);
  return ({ x, y }) => ({
    x: frame.width / 2 + width * (upright ? ys(y) : xs(x)),
    y: frame.height / 2 + height * (upright ? xs(x) : ys(y)),
  });
}

/**
 * A rising function that takes these values to between -0.5 and 0.5.
 * @param {number[]} values
 * @returns {(value: number) => number}
 */
function spreading(values) {
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  const last = sorted.length - 1;
  if (last < 1) return () => 0;
  return (value) => {
    const linear = (value - sorted[0]) / (sorted[last] - sorted[0]);
    const below = clamp(bisect(sorted, value, (other) => other) - 1, 0, last - 1);
    const rank = below + clamp((value - sorted[below]) / (sorted[below + 1] - sorted[below]), 0, 1);
    return (1 - EVENNESS) * linear + (EVENNESS * rank) / last - 0.5;
  };
}

/**
 * Push overlapping bodies apart, inside the frame. The first `fixed` of them stay where they are.
 * @param {Body[]} bodies
 * @param {number} fixed
 * @param {Size} frame
 */
export function makeRoom(bodies, fixed, frame) {
  const rounds = Math.min(ROUNDS, Math.ceil(6e6 / bodies.length ** 2));
  for (let round = 0; round < rounds; round++) {
    for (let second = fixed; second < bodies.length; second++) {
      const body = bodies[second];
      for (let first = 0; first < second; first++) part(bodies[first], body, first < fixed ? 0 : 0.4, second);
    }
    for (const body of bodies.slice(fixed)) {
      body.x = clamp(body.x, body.width / 2 + MARGIN, frame.width - body.width / 2 - MARGIN);
      body.y = clamp(body.y, body.height / 2 + MARGIN, frame.height - body.height / 2 - MARGIN);
    }
  }
}

/**
 * Move two bodies until the ellipses around them only touch.
 * @param {Body} a
 * @param {Body} b
 * @param {number} share how much of the way `a` goes
 * @param {number} angle the direction to take when they are on the same spot
 */
function part(a, b, share, angle) {
  const [across, down] = [0.6 * (a.width + b.width), 0.6 * (a.height + b.height)];
  const x = (b.x - a.x || Math.cos(angle)) / across;
  const y = (b.y - a.y || Math.sin(angle)) / down;
  if (x * x + y * y >= 1) return;
  const push = 1 / Math.hypot(x, y) - 1;
  a.x -= share * push * x * across;
  a.y -= share * push * y * down;
  b.x += (1 - share) * push * x * across;
  b.y += (1 - share) * push * y * down;
}
