// Places for the cast of an opening that the page has cut, and for which Python has no layout.

import { sum } from "../lists.js";

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** The places are given out this many at a time, so that the main characters have the inner ones. */
const CHOICES = 20;
const TIE_PULL = 6;

/**
 * The whole book's layout puts those side by side who are yet to meet. So each takes the free place on a spiral
 * that is nearest to those whom they have had to do with.
 * @param {Member[]} cast
 * @param {Relationship[]} pairs
 * @param {Tie[]} ties
 */
export function placed(cast, pairs, ties) {
  const links = [
    ...pairs.map(({ ids, contacts }) => ({
      ids,
      pull: Math.sqrt(sum(contacts, ([, together, speeches]) => together + speeches)),
    })),
    ...ties.map(({ source, target }) => ({ ids: [source, target], pull: TIE_PULL })),
  ];
  const free = cast.map((_, n) => ({
    x: Math.sqrt(n) * Math.cos(n * GOLDEN_ANGLE),
    y: Math.sqrt(n) * Math.sin(n * GOLDEN_ANGLE),
  }));
  /** @type {Map<string, Point>} */
  const places = new Map();
  return cast.map((member, rank) => {
    const near = links
      .filter(({ ids }) => ids.includes(member.id))
      .flatMap(({ ids, pull }) =>
        ids.flatMap((id) => {
          const place = places.get(id);
          return place ? { ...place, pull } : [];
        }),
      );
    const costs = free
      .slice(0, CHOICES - (rank % CHOICES))
      .map(({ x, y }) => sum(near, (other) => other.pull * Math.hypot(x - other.x, y - other.y)));
    const [place] = free.splice(costs.indexOf(Math.min(...costs)), 1);
    places.set(member.id, place);
    return { ...member, ...place };
  });
}
