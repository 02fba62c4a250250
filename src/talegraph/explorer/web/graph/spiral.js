// Places for the cast of an opening that the page has cut. The whole book's would put those side by side who are
// yet to meet.

import { sum } from "../lists.js";

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const PASSES = 8;

/**
 * On a spiral, the most mentioned inmost. The main ones then change places wherever that shortens their lines.
 * @param {Member[]} cast
 * @param {{source: string, target: string | null}[]} lines
 * @param {number} main how many of the cast are
 */
export function placed(cast, lines, main) {
  const places = cast.map((_, n) => ({
    x: Math.sqrt(n) * Math.cos(n * GOLDEN_ANGLE),
    y: Math.sqrt(n) * Math.sin(n * GOLDEN_ANGLE),
  }));
  const ids = cast.slice(0, main).map(({ id }) => id);
  const pairs = lines.map(({ source, target }) => [ids.indexOf(source), ids.indexOf(target ?? "")]);
  const links = [
    ...Map.groupBy(
      pairs.filter((pair) => !pair.includes(-1)),
      String,
    ).values(),
  ];
  const length = () =>
    sum(links, (same) => {
      const [a, b] = same[0].map((n) => places[n]);
      return Math.sqrt(same.length) * ((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
    });
  /** @type {(a: number, b: number) => void} */
  const swap = (a, b) => {
    [places[a], places[b]] = [places[b], places[a]];
  };
  let shortest = length();
  for (let pass = 0; pass < PASSES; pass++)
    for (const a of ids.keys())
      for (let b = 0; b < a; b++) {
        swap(a, b);
        const tried = length();
        if (tried < shortest) shortest = tried;
        else swap(a, b);
      }
  return cast.map((member, n) => ({ ...member, ...places[n] }));
}
