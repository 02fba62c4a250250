// The elements of the graph: a disc and a name for a character, a curve and a label for an arrow.

import { touches } from "../data/edges.js";
import { svg } from "../elements/dom.js";
import { hue } from "../elements/passages.js";
import { place } from "../navigation/address.js";
import { count, shortened } from "../wording.js";
import { measure } from "./lettering.js";

/** @import { Book } from "../data/book.js" */
/** @import { Spot } from "./lettering.js" */
/** @typedef {ReturnType<typeof discOf>} Disc */
/** @typedef {ReturnType<typeof strokeOf>} Stroke */

/** @type {Record<string, number>} in pixels; an edge's follows its events */
const THICKNESS = { marriage: 4, event: 1.8, tie: 1.3 };

/**
 * A character's size. The disc's area follows their mentions.
 * @param {Character} character
 * @param {number} share of the mentions that the most mentioned character has
 * @param {number} scale 1 on a large screen with few characters, else less
 */
export function proportions(character, share, scale) {
  const name = shortened(character.name, 30);
  const size = Math.max(11, Math.round((11.5 + 5 * Math.sqrt(share)) * Math.max(scale, 0.8)));
  const weight = share > 0.12 ? 650 : 500;
  return {
    name,
    size,
    weight,
    room: measure(name, size, weight),
    radius: Math.max(3, 34 * scale * Math.sqrt(share)),
  };
}

/**
 * @param {Actor} actor
 * @param {ReturnType<typeof proportions>} shape
 * @param {string} state "chosen", "faded" or ""
 */
export function discOf({ character, mentions }, shape, state) {
  const description = `${character.name}, ${count(mentions, "mention")}`;
  const link = { href: place({ who: character.id }), "data-character": character.id };
  const circle = svg("circle", { r: shape.radius });
  const text = svg("text", { "font-size": shape.size, "font-weight": shape.weight }, shape.name);
  const element = svg("a", { ...link, class: `disc ${hue(character)} ${state}`, "aria-label": description });
  element.append(svg("title", {}, description), circle);
  const label = svg("a", { ...link, class: `disc-name ${state}`, tabindex: -1, "aria-hidden": "true" }, text);
  return {
    id: character.id,
    ...shape,
    state,
    x: 0,
    y: 0,
    pull: { x: 0, y: 0 },
    element,
    circle,
    label,
    text,
  };
}

/**
 * @param {Book} book
 * @param {Address} address
 * @param {Arrow} arrow
 * @param {number} share of the heaviest arrow's weight
 * @param {number} scale
 */
export function strokeOf(book, address, arrow, share, scale) {
  const { source, target, name, kind, mutual, sure, lane } = arrow;
  const chosen = touches(arrow, address.who) && (!address.with || touches(arrow, address.with));
  const state = book.character(address.who) ? (chosen ? "chosen" : "faded") : "";
  const thickness = THICKNESS[kind] ?? 0.7 + 5.5 * Math.max(scale, 0.6) * share ** 0.8;
  const link = {
    href: place({ who: source, with: target, edge: kind === "edge" ? name : null }),
    tabindex: -1,
    "data-source": source,
    "data-target": target,
  };
  const description = described(book, arrow);
  const manner = `is-${kind} ${sure ? "" : "unsure"} ${hue(book.character(source))} ${state}`;
  const reach = svg("path", { class: "reach" });
  const shaft = svg("path", { class: "shaft", "stroke-width": thickness.toFixed(2) });
  const head = svg("path", { class: "head" });
  const look = {
    class: `arrow ${manner}`,
    "--strength": Math.sqrt(share).toFixed(2),
  };
  const element = svg("a", { ...link, ...look }, svg("title", {}, description), reach, shaft, head);
  const wording = shortened(name, 32) + (sure ? "" : "?");
  const text = svg("text", {}, wording);
  const label = svg("a", { ...link, class: `arrow-name ${manner}` }, svg("title", {}, description), text);
  return {
    source,
    target,
    thickness,
    lane,
    mutual,
    bend: 0,
    spots: /** @type {Spot[]} */ ([]),
    state,
    room: measure(wording, 13, kind === "marriage" ? 650 : 400),
    element,
    reach,
    shaft,
    head,
    label,
    text,
  };
}

/**
 * @param {Book} book
 * @param {Arrow} arrow
 */
function described(book, { source, target, name, kind, mutual, sure, weight, labels }) {
  const claim = `${book.name(source)} ${mutual ? "↔" : "→"} ${book.name(target)}: ${name}`;
  if (kind !== "edge") return sure ? claim : `${claim} (unsure)`;
  const others = labels > 1 ? ` and ${count(labels - 1, "other action")}` : "";
  return `${claim}${others}, ${count(weight, "time")}`;
}
