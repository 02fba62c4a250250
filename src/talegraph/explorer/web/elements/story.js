// Ties and main events, in words. Python has chosen the words, and has said which claims are unsure.

import { eventCorrections } from "../corrections/story.js";
import { within } from "../lists.js";
import { changed, place, textAt } from "../navigation/address.js";
import { count, percent } from "../wording.js";
import { disclosure, html } from "./dom.js";
import { characterLink, evidence, evidenceList } from "./passages.js";

/** @import { Book } from "../data/book.js" */

/**
 * The ties or events that hold at some time in a range, and that concern all of these characters.
 * @template {Span & {source: string, target: string | null}} Claim
 * @param {Claim[]} claims
 * @param {Span} range
 * @param {string[]} ids
 */
export function during(claims, range, ...ids) {
  return claims.filter(
    ({ start, end, source, target }) =>
      start < range.end && range.start < end && ids.every((id) => id === source || id === target),
  );
}

/**
 * The end of a caption's first sentence: which chapters it is about, with the way to all of them.
 * @param {{all: boolean, name: string}} range
 */
export function rangeNote({ all, name }) {
  return all
    ? ". "
    : [` in ${name}. `, html("a", { href: changed({ from: null, to: null }) }, "Show all"), ". "];
}

/** @param {{sure: boolean, confidence?: number}} claim */
export function doubt({ sure, confidence }) {
  const title = confidence !== undefined && `Its chance of being true is put at ${percent(confidence)}`;
  return !sure && [" ", html("small", { class: "doubt", title }, "unsure")];
}

/**
 * An event as a clause.
 * @param {Book} book
 * @param {PlotEvent} event
 * @param {(id: string) => Node | string} name
 */
function clause(book, event, name = (id) => book.name(id)) {
  const words = [
    name(event.source),
    " ",
    html("i", {}, event.words),
    " ",
    event.target && name(event.target),
  ];
  return html("span", { class: event.sure ? "clause" : "clause unsure" }, words, doubt(event));
}

/**
 * An event in plain text.
 * @param {Book} book
 * @param {PlotEvent} event
 */
export function retold(book, { source, words, target, sure }) {
  return `${book.name(source)} ${words} ${book.name(target)}`.trim() + (sure ? "" : "?");
}

/**
 * A line for each event, which shows how far into the book it is, and leads to its sentence.
 * @param {Book} book
 * @param {PlotEvent[]} events
 */
export function eventLinks(book, events) {
  const rows = events.map((event) => {
    const when = html("span", { class: "when", "--share": (event.start / book.whole.end).toFixed(3) });
    const link = { href: textAt(event), title: book.partAt(event.start).title };
    return html("li", {}, html("a", link, clause(book, event), when));
  });
  return html("ul", { class: "happenings" }, rows);
}

/**
 * An event with its sentence, and the other sentences that tell of it.
 * @param {Book} book
 * @param {PlotEvent} event
 */
export function told(book, event) {
  const { source, target, start, end, retellings } = event;
  const about = target ? [source, target] : [source];
  const link = (/** @type {string} */ id) => {
    const character = book.character(id);
    return character ? characterLink(character) : "";
  };
  const again = html("span", { class: "tie" }, `Also told in ${count(retellings.length, "other sentence")}`);
  return [
    html("p", { class: "claim" }, clause(book, event, link), " ", html("small", {}, event.reason)),
    evidence(book, { start, end }, about),
    retellings.length > 0 && disclosure(again, () => evidenceList(book, retellings, about)),
    eventCorrections(book, event),
  ];
}

/**
 * @param {Book} book
 * @param {Span} range
 * @param {string[]} ids of one character, or of two
 */
export function scenesLink(book, range, ...ids) {
  const { length } = within(book.scenes, range).filter((scene) =>
    ids.every((id) => scene.characters.includes(id)),
  );
  const href = place({ view: "scenes", who: ids[0], with: ids[1] });
  return length > 0 && html("a", { class: "onward", href }, `In ${count(length, "scene")} →`);
}

/**
 * When a tie begins and ends, if the book tells.
 * @param {Book} book
 * @param {Tie} tie
 */
export function lifetime(book, { since, until }) {
  /** @type {(word: string, span: Span | null) => string | null} */
  const bound = (word, span) => span && `${word} ${book.partAt(span.start).brief}`;
  return [bound("from", since), bound("until", until)].filter(Boolean).join(" ");
}
