// The panel beside the graph when nobody is chosen: the main characters, or the edges that a filter leaves.

import { place } from "../address.js";
import { chapterAxis, presence } from "../charts.js";
import { growingList, html, note, section } from "../dom.js";
import { evidenceOf } from "../edges.js";
import { groups } from "../lists.js";
import { characterLink, claim, evidence, hue } from "../passages.js";
import { count, number } from "../wording.js";

/** @import { Book } from "../book.js" */

/**
 * @param {Book} book
 * @param {Address} address
 * @param {Scene} scene
 * @param {Edge[]} edges
 */
export function summaryPanel(book, address, scene, edges) {
  const range = book.range(address);
  const span =
    range.first === range.last ? `Chapter ${range.first}` : `Chapters ${range.first}–${range.last}`;
  const theme = address.label || address.sense;
  const people = section("Most mentioned", leaders(book, scene.actors.slice(0, 10)), chapterAxis(book));
  const deeds = section("Who does what", edgeList(book, theme ? edges : varied(edges)));
  if (theme)
    return [
      html("h2", {}, `“${theme}”`),
      note(count(edges.length, "edge"), !range.all && `, ${span}`),
      deeds,
    ];
  return [
    html("h2", {}, range.all ? "Who is in it" : span),
    note("Choose a character or an arrow. Every figure leads to the sentences behind it."),
    people,
    deeds,
  ];
}

/**
 * @param {Book} book
 * @param {Actor[]} actors
 */
function leaders(book, actors) {
  const rows = actors.map(({ character, mentions }) =>
    html(
      "li",
      {},
      characterLink(character),
      presence(book, character.mentions, { noun: "mention", class: hue(character), who: character.id }),
      html("a", { class: "value", href: place({ who: character.id }), tabindex: -1 }, number(mentions)),
    ),
  );
  return html("ul", { class: "leaders" }, rows);
}

/**
 * The heaviest edge under each name, or else every one would be about talking.
 * @param {Edge[]} edges
 */
function varied(edges) {
  const firsts = new Set(groups(edges, (edge) => edge.name).map(([, same]) => same[0]));
  return [...edges.filter((edge) => firsts.has(edge)), ...edges.filter((edge) => !firsts.has(edge))];
}

/**
 * @param {Book} book
 * @param {Edge[]} edges
 */
function edgeList(book, edges) {
  if (!edges.length) return note("No edges pass these filters.");
  /** @param {Edge} edge */
  const item = (edge) => [
    html(
      "a",
      { class: "claim", href: place({ who: edge.source, with: edge.target, edge: edge.name }) },
      claim(book, edge, edge.name),
      html("span", { class: "value" }, `${edge.relations.length}×`),
    ),
    evidence(book, evidenceOf([edge])[0]),
  ];
  return growingList(edges, item, 5, "claims");
}
