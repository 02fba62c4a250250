// What the graph shows: the main characters, and what they are and do to each other.
// network/picture/choosing.py has ranked the lines and set the limits, as for an exported figure.

import { significance, touches } from "../data/edges.js";
import { during } from "../elements/story.js";
import { clamp, firstOfEach, sum, within } from "../lists.js";

/** @import { Book } from "../data/book.js" */

const PARTNERS_ADDED = 8;
/** Arrows that run the same way lie side by side, up to this many. */
const LANES = 4;

/**
 * @param {Book} book
 * @param {Address} address
 */
export function castSize(book, { top }) {
  const asked = Math.floor(Number(top));
  return asked > 0 ? asked : book.data.limits.characters;
}

/**
 * Ties and main events lead, unless the reader has asked for edges of some kind.
 * @param {Address} address
 */
export function tellsStory({ grain, sense, label, weight }) {
  return !(grain || sense || label || weight);
}

/**
 * @param {Book} book
 * @param {Address} address
 * @param {Edge[]} edges those that pass the filters
 * @returns {Scene}
 */
export function sceneOf(book, address, edges) {
  const [range, { limits }] = [book.range(address), book.data];
  const holding = tellsStory(address) ? during(book.data.headlines, range) : [];
  const numbers = new Set(holding.map(({ number }) => number));
  const headlines = holding.map(headlineArrow);
  const unrivalled = headlines.filter((_, n) => !holding[n].rivals.some((rival) => numbers.has(rival)));
  const named = new Set(headlines.map(pairOf));
  const arrows = [
    ...firstOfEach(unrivalled, pairOf, limits.lines_for_a_pair).map(([arrow]) => arrow),
    ...edgeArrows(edges).filter((arrow) => !named.has(pairOf(arrow))),
  ];
  const present = book.characters
    .map((character) => ({ character, mentions: within(character.mentions, range).length }))
    .sort((a, b) => b.mentions - a.mentions);
  const linked = new Set(edges.flatMap((edge) => [edge.source, edge.target]));
  const narrowed = address.sense || address.label;
  const main = present.filter((actor) => (narrowed ? linked.has(actor.character.id) : actor.mentions > 0));
  const own = arrows.filter((arrow) => touches(arrow, address.who));
  const ids = new Set([
    ...main.slice(0, castSize(book, address)).map((actor) => actor.character.id),
    ...own.slice(0, PARTNERS_ADDED).flatMap((arrow) => [arrow.source, arrow.target]),
    address.who,
    address.with,
  ]);
  const among = arrows.filter((arrow) => ids.has(arrow.source) && ids.has(arrow.target));
  const actors = present.filter((actor) => ids.has(actor.character.id));
  const kept = foremost(
    among,
    clamp(limits.lines_for_each * actors.length, limits.fewest_lines, limits.most_lines),
  );
  const shown = among.filter((arrow) => kept.has(arrow) || touches(arrow, address.who));
  const chosen = pairOf({ source: address.who ?? "", target: address.with ?? "" });
  const isChosen = (/** @type {Arrow | Edge} */ link) => pairOf(link) === chosen;
  const fan = [
    ...edges.filter((edge) => isChosen(edge) && edge.name === address.edge).map((edge) => arrowOf([edge])),
    ...headlines.filter(isChosen).filter((arrow) => arrow.kind !== "marriage" || arrows.includes(arrow)),
    ...edges.filter((edge) => isChosen(edge) && edge.name !== address.edge).map((edge) => arrowOf([edge])),
  ];
  return {
    actors,
    arrows: firstOfEach([...fan, ...shown.filter((arrow) => !isChosen(arrow))], wayOf, LANES).map(
      ([arrow, lane]) => ({ ...arrow, lane }),
    ),
    drawn: shown.length,
    possible: among.length,
    present: main.length,
  };
}

/** @param {{source: string, target: string}} link */
function pairOf({ source, target }) {
  return source < target ? `${source}\n${target}` : `${target}\n${source}`;
}

/** @param {{source: string, target: string}} link */
function wayOf({ source, target }) {
  return `${source}\n${target}`;
}

/**
 * Its weight only keeps names out of its way.
 * @param {Headline} headline
 * @returns {Arrow}
 */
function headlineArrow({ words, ...rest }) {
  return { ...rest, name: words, weight: rest.kind === "marriage" ? 4 : 1, labels: 1, lane: 0 };
}

/**
 * One arrow for each direction between two characters, the most significant first.
 * @param {Edge[]} edges
 */
function edgeArrows(edges) {
  return [...Map.groupBy(edges, wayOf)]
    .map(([, parallel]) => ({ parallel, total: sum(parallel, significance) }))
    .sort((a, b) => b.total - a.total)
    .map(({ parallel }) => arrowOf(parallel));
}

/**
 * @param {Edge[]} parallel the most significant first, which names the arrow
 * @returns {Arrow}
 */
function arrowOf(parallel) {
  const [{ source, target, name }] = parallel;
  const weight = sum(parallel, (edge) => edge.relations.length);
  const plain = { kind: "edge", mutual: false, implied: false, sure: true };
  return { source, target, name, weight, labels: parallel.length, lane: 0, ...plain };
}

/**
 * Each character's first arrow, and then the first of those that do not go without saying.
 * @param {Arrow[]} arrows
 * @param {number} most
 */
function foremost(arrows, most) {
  /** @type {Set<Arrow>} */
  const kept = new Set();
  const reached = new Set();
  for (const arrow of arrows) {
    if (kept.size < most && !(reached.has(arrow.source) && reached.has(arrow.target))) kept.add(arrow);
    reached.add(arrow.source).add(arrow.target);
  }
  for (const arrow of arrows) if (kept.size < most && !arrow.implied) kept.add(arrow);
  return kept;
}
