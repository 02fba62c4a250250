// Event search: who did what, to or with whom, where and when.

import { searchEvents, strangeWords } from "../../data/events.js";
import { request, served } from "../../data/source.js";
import { query, unassertedToggle } from "../../elements/controls.js";
import { growingList, html, note, whenReady } from "../../elements/dom.js";
import { evidence, foundPassage } from "../../elements/passages.js";
import { groups } from "../../lists.js";
import { changed } from "../../navigation/address.js";
import { keep } from "../../navigation/steps.js";
import { count, unreality } from "../../wording.js";

/** @import { Book } from "../../data/book.js" */

const FIELDS = [
  ["who", "Who", "name or noun"],
  ["did", "Did what", "a verb"],
  ["whom", "To or with whom", ""],
  ["where", "Where", ""],
  ["when", "When", ""],
];
const INSTRUCTIONS =
  "Fill in any of these. A character is found by any alias, and also where the text has a pronoun.";
/** A document gives all of its events at once, and a whole library this many at first. */
const LIMIT = 300;
const UNSAID = ["manner", "content"];

/**
 * @param {Book | null} book null to search the whole library
 * @returns {View}
 */
export function eventsView(book) {
  const form = query(FIELDS, "Search");
  const unasserted = unassertedToggle();
  const results = html("div", { class: "results", "aria-live": "polite" });
  return {
    element: html(
      "div",
      { class: "sheet" },
      html("h2", {}, "Find an event"),
      form.element,
      unasserted.element,
      results,
    ),
    show(address) {
      form.show();
      unasserted.show();
      const fields = Object.fromEntries(FIELDS.map(([name]) => [name, address[name]]));
      keep(results, () => {
        if (!Object.values(fields).some(Boolean)) return [note(INSTRUCTIONS), book && suggestions(book)];
        // The server would call people by names that an opening has not reached.
        if (book && (!served || book.data.opening))
          return [scope(book, address), searchInPage(book, address)];
        return [
          book && scope(book, address),
          whenReady("Searching…", searchOnServer(book, fields, address), (list) => list),
        ];
      });
    },
  };
}

/**
 * @param {Book} book
 * @param {Address} address
 */
function scope(book, address) {
  const { all, name } = book.range(address);
  const everywhere = html("a", { href: changed({ from: null, to: null }) }, "Search the whole book");
  return !all && note(`In ${name}. `, everywhere);
}

/**
 * @param {Book} book
 * @param {Address} address
 */
function searchInPage(book, address) {
  const found = searchEvents(book, address);
  if (found.length) {
    return eventList(found, false, ({ sentence, verb, cast }) =>
      evidence(book, { ...sentence, word: verb }, cast),
    );
  }
  const strange = strangeWords(book, address).map((word) => `“${word}”`);
  if (!strange.length) return note("No event fits.");
  return note(`The book does not have ${strange.join(" or ")}. Try another form of the word.`);
}

/**
 * @param {Book | null} book
 * @param {Address} fields
 * @param {Address} address
 */
async function searchOnServer(book, fields, address) {
  const limit = Number(address.most) || LIMIT;
  const bounds = book ? { ...book.selection(address), limit: "0" } : { limit: String(limit) };
  /** @type {{events: FoundEvent[], more: boolean}} */
  const found = await request("events", { ...fields, unasserted: address.unasserted, ...bounds });
  if (!found.events.length) return note("No event fits.");
  const more = found.more && html("a", { href: changed({ most: 4 * limit }) }, "Find more");
  return eventList(found.events, more, (event) => foundPassage(event.passage, !book, event.verb));
}

/** @param {Book} book */
function suggestions(book) {
  const links = book.characters.slice(0, 4).flatMap(({ id, name }) => {
    const deeds = book.relations.filter((relation) => relation.source === id && relation.asserted);
    const did = groups(deeds, (relation) => relation.label)[0]?.[0];
    return did ? html("a", { href: changed({ who: name, did }) }, `${name} · ${did}`) : [];
  });
  return html("p", { class: "suggestions" }, links);
}

/**
 * @template {Omit<FoundEvent, "passage">} Event
 * @param {Event[]} events
 * @param {HTMLElement | false} more a link, if some were left out
 * @param {(event: Event) => HTMLElement | null} quote
 */
function eventList(events, more, quote) {
  const total = note(more && "The first ", count(events.length, "event"), more && [". ", more]);
  return [total, growingList(events, (event) => [eventLine(event), quote(event)], 20, "claims")];
}

/** @param {Omit<FoundEvent, "passage">} event */
export function eventLine({ verb, status, roles }) {
  /** @param {Filler} filler */
  const words = ({ role, preposition, text, characters }) =>
    html(
      "span",
      { class: "filler", title: role },
      `${role === "agent" ? "" : preposition} ${characters.join(" and ") || text}`.trim(),
    );
  const agents = roles.filter((filler) => filler.role === "agent");
  const others = roles.filter((filler) => filler.role !== "agent" && !UNSAID.includes(filler.role));
  const doubt = status !== "asserted" && html("small", {}, unreality(status));
  return html("p", { class: "event" }, agents.map(words), html("i", {}, verb), others.map(words), doubt);
}
