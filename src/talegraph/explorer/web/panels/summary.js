// The panel beside the graph when nobody is chosen: the story in brief, or the edges that a filter leaves.

import { evidenceOf } from "../data/edges.js";
import { chapterAxis, presence } from "../elements/charts.js";
import { growingList, html, note, section } from "../elements/dom.js";
import { characterLink, claim, evidence, hue } from "../elements/passages.js";
import { during, eventLinks } from "../elements/story.js";
import { groups, sum } from "../lists.js";
import { place } from "../navigation/address.js";
import { count, kindOfAction, number } from "../wording.js";

/** @import { Book } from "../data/book.js" */

const [FAMILIES, EVENTS] = [4, 12];

/**
 * @param {Book} book
 * @param {Address} address
 * @param {Scene} scene
 * @param {Edge[]} edges
 */
export function summaryPanel(book, address, scene, edges) {
  const range = book.range(address);
  const theme = address.label || kindOfAction(address.sense ?? "");
  const people = section("Most mentioned", leaders(book, scene.actors.slice(0, 10)), chapterAxis(book));
  const deeds = section("Who does what", edgeList(book, theme ? edges : varied(edges)));
  if (theme)
    return [
      html("h2", {}, `“${theme}”`),
      note(
        count(
          sum(edges, (edge) => edge.relations.length),
          "time",
        ),
        !range.all && `, ${range.name}`,
      ),
      deeds,
    ];
  return [
    html("h2", {}, range.all ? "The story" : range.name),
    note("Choose a name, a line or an event for its sentences."),
    families(book, scene.actors),
    mainEvents(book, range),
    people,
    deeds,
  ];
}

/**
 * The parents and children among those on the screen.
 * @param {Book} book
 * @param {Actor[]} actors
 */
function families(book, actors) {
  const shown = new Set(actors.map((actor) => actor.character.id));
  /** @type {(ids: string[], between: string, unsure?: string[]) => (string | HTMLElement)[]} */
  const links = (ids, between, unsure = []) =>
    ids
      .flatMap((id) => [
        between,
        html("a", { href: place({ who: id }) }, book.name(id), unsure.includes(id) && "?"),
      ])
      .slice(1);
  const rows = book.data.families
    .flatMap((tree) => tree.broods.filter((brood) => brood.parents.length))
    .filter(({ parents, children }) => [...parents, ...children].filter((id) => shown.has(id)).length > 1)
    .slice(0, FAMILIES)
    .map(({ parents, children, unsure }) =>
      html(
        "li",
        {},
        html("b", {}, links(parents, " and ")),
        html("i", {}, parents.length > 1 ? " are the parents of " : " is a parent of "),
        links(children, ", ", unsure),
      ),
    );
  const trees = html("a", { class: "onward", href: place({ view: "family" }) }, "The family trees →");
  return rows.length > 0 && section("Families", html("ul", { class: "households" }, rows), trees);
}

/**
 * The most important, in the order of the book.
 * @param {Book} book
 * @param {Span} range
 */
function mainEvents(book, range) {
  const events = during(book.data.plot, range);
  const leading = new Set(events.toSorted((a, b) => b.importance - a.importance).slice(0, EVENTS));
  const all = html(
    "a",
    { class: "onward", href: place({ view: "plot" }) },
    `${count(events.length, "event")} in the plot →`,
  );
  const shown = events.filter((event) => leading.has(event));
  return events.length > 0 && section("Main events", eventLinks(book, shown), all);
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
 * The first edge under each name, or else every one would be about talking.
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
  if (!edges.length) return note("Nothing passes these filters.");
  /** @param {Edge} edge */
  const item = (edge) => [
    html(
      "a",
      { class: "claim", href: place({ who: edge.source, with: edge.target, edge: edge.name }) },
      claim(book, edge, edge.name),
      html("span", { class: "value" }, `${edge.relations.length}×`),
    ),
    evidence(book, evidenceOf([edge]).find((each) => book.holds(each)) ?? edge.relations[0]),
  ];
  return growingList(edges, item, 5, "claims");
}
