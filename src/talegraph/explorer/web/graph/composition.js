// From a scene to marks that have their sizes, places and bends for one frame.

import { touches } from "../data/edges.js";
import { clamp, largest } from "../lists.js";
import { clearestBend } from "./curves.js";
import { discOf, proportions, strokeOf } from "./marks.js";
import { arrange, pullOn } from "./placement.js";
import { castSize } from "./scene.js";

/** @import { Book } from "../data/book.js" */
/** @import { Disc, Stroke } from "./marks.js" */

const PIXELS_FOR_A_CHARACTER = 26_000;
/** With more arrows than this, no bend would clear the discs. */
const CROWDED = 150;
const OBSTACLES = 40;
/** Edges are drawn this much lighter where there are ties and main events to see. */
const BESIDE_HEADLINES = 0.2;

/**
 * @param {Book} book
 * @param {Address} address
 * @param {Scene} scene
 * @param {Size} frame
 */
export function compose(book, address, scene, frame) {
  const main = book.characters.slice(0, castSize(book, address));
  const room = (frame.width * frame.height) / Math.max(main.length, scene.actors.length, 20);
  const scale = clamp(Math.sqrt(room / PIXELS_FOR_A_CHARACTER), 0.4, 1);
  const most = largest([1, ...scene.actors.map((actor) => actor.mentions)]);
  const heaviest = largest([4, ...scene.arrows.map((arrow) => arrow.weight)]);
  const prominence = scene.arrows.some((arrow) => arrow.kind !== "edge") ? BESIDE_HEADLINES : 1;
  const discs = scene.actors.map((actor) => {
    const shape = proportions(actor.character, actor.mentions / most, scale);
    return discOf(actor, shape, stateOf(actor.character.id, scene, address));
  });
  const strokes = scene.arrows.map((arrow) =>
    strokeOf(book, address, arrow, (prominence * arrow.weight) / heaviest, scale),
  );

  const mostEver = largest([1, ...main.map((character) => character.mentions.length)]);
  const anchors = main.map((each) => ({
    ...each,
    ...proportions(each, each.mentions.length / mostEver, scale),
  }));
  const figures = scene.actors.map(({ character: { x, y } }, rank) => ({ ...discs[rank], x, y }));
  const places = arrange(anchors, figures, frame);
  for (const disc of discs) disc.pull = pullOn(disc.id, scene.arrows, places);
  route(strokes, discs, places, Boolean(address.with));
  return { discs, strokes, places };
}

/**
 * @param {Stroke[]} strokes
 * @param {Disc[]} discs
 * @param {Map<string, Point>} places
 * @param {boolean} paired whether the chosen arrows run side by side, and so must bend alike
 */
function route(strokes, discs, places, paired) {
  const circles = new Map(discs.map(({ id, x, y, radius }) => [id, { x, y, radius, ...places.get(id) }]));
  const obstacles = [...circles.values()].slice(0, strokes.length > CROWDED ? 0 : OBSTACLES);
  for (const stroke of strokes) {
    const [from, to] = [circles.get(stroke.source), circles.get(stroke.target)];
    const others = obstacles.filter((circle) => circle !== from && circle !== to);
    if (from && to) stroke.bend = clearestBend(from, to, paired && stroke.state === "chosen" ? [] : others);
  }
}

/**
 * @param {string} id
 * @param {Scene} scene
 * @param {Address} address
 */
function stateOf(id, scene, { who, with: partner }) {
  if (id === who || id === partner) return "chosen";
  if (!scene.actors.some((actor) => actor.character.id === who)) return "";
  return !partner && scene.arrows.some((arrow) => touches(arrow, id) && touches(arrow, who)) ? "" : "faded";
}
