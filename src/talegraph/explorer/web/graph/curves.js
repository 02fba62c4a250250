// The shape of an arrow. Each bends to its own left, so the two directions between a pair never meet.

const BEND = 0.13;

/**
 * @param {Point & {radius: number}} from
 * @param {Point & {radius: number}} to
 * @param {number} thickness
 */
export function curve(from, to, thickness) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  const bend = Math.min(0.3, BEND + 8 / length);
  const control = { x: (from.x + to.x) / 2 + bend * dy, y: (from.y + to.y) / 2 - bend * dx };
  const head = 5 + 1.5 * thickness;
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
    }),
  };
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
