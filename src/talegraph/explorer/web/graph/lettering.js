// Finding room for names and labels. What does not fit is left out until the reader zooms in.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {Point & {angle?: number}} Spot the centre of a piece of type, and its slant in radians */

const FAMILY = getComputedStyle(document.body).fontFamily;
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * The room that a line of the page's sans-serif type takes.
 * @param {string} text
 * @param {number} size in pixels
 * @param {number} weight
 * @returns {Size}
 */
export function measure(text, size, weight) {
  ruler.font = `${weight} ${size}px ${FAMILY}`;
  return { width: ruler.measureText(text).width + 4, height: 1.25 * size };
}

/** A frame in which no two things may overlap. */
export class Sheet {
  /** @type {Box[]} */
  #taken = [];
  #frame;

  /** @param {Box} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   */
  reserve(centre, radius) {
    this.#taken.push(boxAt(centre, { width: 1.8 * radius, height: 1.8 * radius }));
  }

  /**
   * Take the first of these places that is free.
   * @param {Spot[]} centres
   * @param {Size} size
   */
  claim(centres, size) {
    const centre = centres.find((spot) => boxesAt(spot, size).every((box) => this.#isFree(box)));
    if (centre) this.#taken.push(...boxesAt(centre, size));
    return centre;
  }

  /** @param {Box} box */
  #isFree({ left, top, right, bottom }) {
    const frame = this.#frame;
    if (left < frame.left || top < frame.top || right > frame.right || bottom > frame.bottom) return false;
    return !this.#taken.some((b) => left < b.right && b.left < right && top < b.bottom && b.top < bottom);
  }
}

/**
 * Where a name may stand around its disc, best first: on the side that its arrows leave clearest.
 * @param {Point} centre
 * @param {number} radius
 * @param {Size} size
 * @param {Point} pull the mean direction of the arrows
 */
export function placesAround({ x, y }, radius, size, pull) {
  const [across, down] = [radius + size.width / 2 + 2, radius + size.height / 2 + 2];
  const [upright, beside] = [pull.y > 0.1 ? [-1, 1] : [1, -1], pull.x > 0 ? [-1, 1] : [1, -1]];
  const stacked = upright.map((side) => ({ x, y: y + side * down }));
  const flanking = beside.map((side) => ({ x: x + side * across, y }));
  return [
    ...(Math.abs(pull.x) > 0.85 ? [flanking[0], ...stacked, flanking[1]] : [...stacked, ...flanking]),
    ...[1, -1].flatMap((side) => [1, -1].map((up) => ({ x: x + (side * size.width) / 2, y: y + up * down }))),
  ];
}

/**
 * Slanting type is covered by a row of small squares.
 * @param {Spot} spot
 * @param {Size} size
 */
function boxesAt({ x, y, angle }, { width, height }) {
  if (angle === undefined) return [boxAt({ x, y }, { width, height })];
  const squares = Math.ceil(width / height);
  return Array.from({ length: squares }, (_, n) => {
    const along = (width * (n + 0.5)) / squares - width / 2;
    return boxAt(
      { x: x + along * Math.cos(angle), y: y + along * Math.sin(angle) },
      { width: height, height },
    );
  });
}

/**
 * @param {Point} centre
 * @param {Size} size
 * @returns {Box}
 */
function boxAt({ x, y }, { width, height }) {
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}
