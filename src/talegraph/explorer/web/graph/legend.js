// What the graph's colours and lines mean, for the page and for a saved picture alike.

import { html, svg } from "../elements/dom.js";
import { hue } from "../elements/passages.js";
import { portion } from "../wording.js";

/** @import { Book } from "../data/book.js" */
/** @typedef {{name: string, symbol: () => SVGElement}} Key */

export const SYMBOL = { width: 22, height: 12 };

/** @type {Record<string, string>} */
const LINES = { marriage: "Marriage", event: "Main event", tie: "Tie", edge: "Other events" };

/**
 * @param {Book} book
 * @param {Scene} scene
 * @returns {{keys: Key[], caption: string}}
 */
export function legendOf(book, { actors, arrows, drawn, possible, present }) {
  const kinds = Object.keys(LINES).filter((kind) => arrows.some((arrow) => arrow.kind === kind));
  const lines = kinds.join() === "edge" ? [] : kinds.map((kind) => lineKey(LINES[kind], kind));
  if (arrows.some((arrow) => !arrow.sure)) lines.push(lineKey("Unsure", "event unsure"));
  const shown = new Set(actors.map((actor) => actor.character.community));
  const leaders = book.characters.filter(({ community }) => community !== null && shown.delete(community));
  const people = `${portion(actors.length, Math.max(present, actors.length), "character")}, sized by mentions`;
  const naming = lines.length ? "" : ", the thicker the oftener, each named by its most telling action";
  return {
    keys: [...lines, ...(leaders.length > 1 ? leaders.map(circleKey) : [])],
    caption: `${people}. ${portion(drawn, possible, "line")}${naming}.`,
  };
}

/** @param {Key} key */
export function keyElement({ name, symbol }) {
  return html("span", {}, svg("svg", { ...SYMBOL, "aria-hidden": "true" }, symbol()), name);
}

/**
 * @param {string} name
 * @param {string} kind
 * @returns {Key}
 */
export function lineKey(name, kind) {
  const line = { class: "shaft", d: `M0 ${SYMBOL.height / 2}h${SYMBOL.width - 4}` };
  return { name, symbol: () => svg("g", { class: `arrow-key is-${kind}` }, svg("path", line)) };
}

/**
 * @param {Character} leader
 * @returns {Key}
 */
function circleKey(leader) {
  const dot = { class: `dot ${hue(leader)}`, cx: SYMBOL.width - 9, cy: SYMBOL.height / 2, r: 4.5 };
  return { name: `${leader.name}’s circle`, symbol: () => svg("circle", dot) };
}
