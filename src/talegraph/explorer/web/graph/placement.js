// Fitting the library's layout to this screen: fill the frame, then part the names that would collide.

import { touches } from "../data/edges.js";
import { clamp, sum } from "../lists.js";

/** @typedef {Point & {id: string, radius: number, room: Size}} Figure at its place in the layout */
/** @typedef {Point & Size & {id: string}} Body a disc with its name */

const ROUNDS = 60;
/** A large cast gets fewer rounds, so that no more pairs than this are compared. */
const MOST_COMPARISONS = 6e6;
const MARGIN = 6;
const PIXELS_FOR_A_NAME = 11_000;

/**
 * Where each character goes. The book's main ones are placed first, whether they are shown or not, so
 * that they hold still while the chapters and the filters change.
 * @param {Figure[]} main
 * @param {Figure[]} shown
 * @param {Size} frame
 * @returns {Map<string, Point>}
 */
export function arrange(main, shown, frame) {
  const fit = fitting(main, frame);
  const area = frame.width * frame.height;
  /** @type {(figure: Figure, rank: number) => Body} */
  const body = ({ id, radius, room, ...point }, rank) => {
    const named = rank < area / PIXELS_FOR_A_NAME;
    const width = Math.max(2 * radius, named ? room.width : 0) + 4;
    return { id, ...fit(point), width, height: 2 * radius + (named ? 2 * room.height : 4) };
  };
  const anchors = main.map(body);
  makeRoom(anchors, 0, frame);
  const anchored = new Map(anchors.map(({ id, x, y }) => [id, { x, y }]));
  const bodies = shown.map((figure, rank) => ({ ...body(figure, rank), ...anchored.get(figure.id) }));
  const staying = bodies.filter(({ id }) => anchored.has(id));
  makeRoom([...staying, ...bodies.filter(({ id }) => !anchored.has(id))], staying.length, frame);
  return new Map(bodies.map(({ id, x, y }) => [id, { x, y }]));
}

/**
 * The mean direction in which a character's arrows leave it.
 * @param {string} id
 * @param {Arrow[]} arrows
 * @param {Map<string, Point>} places
 */
export function pullOn(id, arrows, places) {
  const own = arrows.filter((arrow) => touches(arrow, id));
  const [centre, pull] = [places.get(id), { x: 0, y: 0 }];
  for (const { source, target, weight } of own) {
    const other = places.get(source === id ? target : source);
    if (!centre || !other) continue;
    const share =
      weight / sum(own, (arrow) => arrow.weight) / (Math.hypot(other.x - centre.x, other.y - centre.y) || 1);
    pull.x += share * (other.x - centre.x);
    pull.y += share * (other.y - centre.y);
  }
  return pull;
}

/**
 * A function from the layout to the frame that spreads the main characters over it.
 * @param {Point[]} main
 * @param {Size} frame
 * @returns {(point: Point) => Point}
 */
function fitting(main, frame) {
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
 * A function that takes these values to between -0.5 and 0.5.
 * @param {number[]} values
 * @returns {(value: number) => number}
 */
function spreading(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return (value) => (value - (least + most) / 2) / (most - least || 1);
}

/**
 * Push overlapping bodies apart, inside the frame. The first `fixed` of them stay where they are.
 * @param {Body[]} bodies
 * @param {number} fixed
 * @param {Size} frame
 */
function makeRoom(bodies, fixed, frame) {
  const rounds = Math.min(ROUNDS, Math.ceil(MOST_COMPARISONS / bodies.length ** 2));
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
