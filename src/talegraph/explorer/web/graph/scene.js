// What the graph shows: the main characters, and one arrow for each direction between two of them.

import { touches } from "../edges.js";
import { clamp, groups, sum, within } from "../lists.js";

/** @import { Book } from "../book.js" */

const PARTNERS_ADDED = 8;
const ARROWS_FOR_EACH = 2;
const LANES = 4;
const [FEWEST_ARROWS, MOST_ARROWS] = [24, 400];
/** Taken off each edge's events, so that one use of a rare label seldom names an arrow. */
const DISCOUNT = 0.6;

/**
 * @param {Book} book
 * @param {Address} address
 * @param {Edge[]} edges those that pass the filters
 * @param {number} size how many characters to show
 * @returns {Scene}
 */
export function sceneOf(book, address, edges, size) {
  const range = book.range(address);
  const arrows = arrowsOf(edges);
  const present = book.characters
    .map((character) => ({ character, mentions: within(character.mentions, range).length }))
    .sort((a, b) => b.mentions - a.mentions);
  const linked = new Set(edges.flatMap((edge) => [edge.source, edge.target]));
  const narrowed = address.sense || address.label;
  const main = present.filter((actor) => (narrowed ? linked.has(actor.character.id) : actor.mentions > 0));
  const own = arrows.filter((arrow) => touches(arrow, address.who));
  const ids = new Set([
    ...main.slice(0, size).map((actor) => actor.character.id),
    ...own.slice(0, PARTNERS_ADDED).flatMap((arrow) => [arrow.source, arrow.target]),
    address.who,
    address.with,
  ]);
  const among = arrows.filter((arrow) => ids.has(arrow.source) && ids.has(arrow.target));
  const actors = present.filter((actor) => ids.has(actor.character.id));
  const strong = strongest(among, clamp(ARROWS_FOR_EACH * actors.length, FEWEST_ARROWS, MOST_ARROWS));
  const shown = among.filter((arrow) => strong.has(arrow) || touches(arrow, address.who));
  const counts = { drawn: shown.length, possible: among.length, present: main.length };
  return {
    actors,
    arrows: shown.flatMap((arrow) => fanned(arrow, address, edges)),
    ...counts,
  };
}

/**
 * Between the chosen pair, the heaviest edges each have an arrow of their own.
 * @param {Arrow} arrow
 * @param {Address} address
 * @param {Edge[]} edges
 * @returns {Arrow[]}
 */
function fanned(arrow, address, edges) {
  if (!touches(arrow, address.who) || !touches(arrow, address.with) || address.who === address.with)
    return [arrow];
  return edges
    .filter((edge) => edge.source === arrow.source && edge.target === arrow.target)
    .sort((a, b) => Number(b.name === address.edge) - Number(a.name === address.edge))
    .slice(0, LANES)
    .map(({ name, relations }, lane) => ({ ...arrow, name, weight: relations.length, labels: 1, lane }));
}

/**
 * Each arrow is named for its most telling edge: frequent between these two, and rare among the rest.
 * @param {Edge[]} edges
 * @returns {Arrow[]} heaviest first
 */
function arrowsOf(edges) {
  /** @param {Edge[]} some */
  const weight = (some) => sum(some, (edge) => edge.relations.length);
  const total = weight(edges);
  const usual = new Map(groups(edges, (edge) => edge.name).map(([name, same]) => [name, weight(same)]));
  /** @param {Edge} edge */
  const telling = (edge) =>
    (edge.relations.length - DISCOUNT) * Math.log(total / (usual.get(edge.name) ?? 1)) ** 2;
  return groups(edges, (edge) => `${edge.source}\n${edge.target}`)
    .map(([, parallel]) => {
      const { source, target, name } = parallel.reduce((a, b) => (telling(b) > telling(a) ? b : a));
      return { source, target, name, weight: weight(parallel), labels: parallel.length, lane: 0 };
    })
    .sort((a, b) => b.weight - a.weight);
}

/**
 * Each character's heaviest arrow, and then the heaviest of the rest.
 * @param {Arrow[]} arrows
 * @param {number} most
 */
function strongest(arrows, most) {
  /** @type {Set<Arrow>} */
  const kept = new Set();
  const reached = new Set();
  for (const arrow of arrows) {
    if (kept.size < most && !(reached.has(arrow.source) && reached.has(arrow.target))) kept.add(arrow);
    reached.add(arrow.source).add(arrow.target);
  }
  for (const arrow of arrows) if (kept.size < most) kept.add(arrow);
  return kept;
}
