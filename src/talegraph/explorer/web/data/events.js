// A search of events that needs no server. Python has said who takes part in each, and a browser test holds
// the results to those of `talegraph events`.

import { folded, typed } from "../wording.js";
import { namesOf } from "./book.js";
import { rows } from "./columns.js";
import { graphOf } from "./concepts.js";

/** @import { Book } from "./book.js" */
/** @typedef {ReturnType<typeof eventsOf>[number]} Happening */

/** The roles that each field of the search looks in. */
const ROLES = {
  who: ["agent"],
  whom: ["patient", "recipient", "companion", "oblique"],
  where: ["place"],
  when: ["time"],
};

/** In these a word may stand anywhere in the phrase. Elsewhere it is the head: "Ann's mother" is not Ann. */
const PHRASAL = ["place", "time"];
const DEPTH = 3;

/** @type {WeakMap<Book, Happening[]>} */
const known = new WeakMap();

/**
 * The events of the chosen chapters that fit every field given, in text order.
 * @param {Book} book
 * @param {Address} wanted
 */
export function searchEvents(book, wanted) {
  const events = known.get(book) ?? eventsOf(book);
  known.set(book, events);
  const tests = Object.entries(ROLES).flatMap(([field, roles]) =>
    wanted[field] ? [byFiller(book, roles, wanted[field])] : [],
  );
  if (wanted.did) tests.push(byVerb(book, wanted.did));
  const { start, end } = book.range(wanted);
  return events.filter(
    (event) =>
      start <= event.sentence.start &&
      event.sentence.start < end &&
      (wanted.unasserted || event.status === "asserted") &&
      tests.every((test) => test(event)),
  );
}

/** @param {Book} book */
function eventsOf(book) {
  const parts = Map.groupBy(
    book.data.graphs ? rows(book.data.graphs.participants) : [],
    (participant) => participant.event,
  );
  const edges = new Map(book.relations.map((relation) => [relation.event, relation]));
  const predicates = book.sentences.flatMap((sentence, index) => {
    const { concepts, links } = graphOf(book, index);
    /** @type {(head: number, depth?: number) => string[]} a concept with all that describes it */
    const phrase = (head, depth = DEPTH) => [
      concepts[head].word,
      ...links.flatMap((link) => (depth && link.head === head ? phrase(link.dependant, depth - 1) : [])),
    ];
    return concepts.flatMap(({ word: verb, status }, head) => {
      if (!status) return [];
      const roles = links
        .filter((link) => link.head === head)
        .map((link) => ({
          ...link,
          text: concepts[link.dependant].word,
          characters: [],
          phrase: () => phrase(link.dependant),
        }));
      return [{ verb, status, roles, sentence }];
    });
  });
  return predicates.map((predicate, number) => {
    const [participants = [], edge] = [parts.get(number), edges.get(number)];
    const cast = participants.map((participant) => participant.character);
    return {
      ...predicate,
      participants,
      cast,
      edge: edge?.start === predicate.sentence.start ? edge : undefined,
    };
  });
}

/**
 * A word, and what it is a form of in this book.
 * @param {Book} book
 * @param {string} word
 */
function lemmas(book, word) {
  const forms = book.data.graphs?.forms ?? {};
  return Object.hasOwn(forms, word) ? [word, ...forms[word]] : [word];
}

/**
 * A verb in any form that the book has, with its particle or preposition, or an edge's label or supersense.
 * @param {Book} book
 * @param {string} words
 * @returns {(event: Happening) => boolean}
 */
function byVerb(book, words) {
  const [first, ...rest] = typed(words).split(/\s+/);
  const verbs = lemmas(book, first);
  const spellings = verbs.map((verb) => [verb, ...rest].join(" "));
  return ({ verb, roles, edge }) => {
    const [bare, ...particles] = verb.split(" ");
    const has = (/** @type {string} */ word) =>
      particles.includes(word) ||
      roles.some(({ preposition, text }) => [...preposition.split(" "), text].includes(word));
    const names = edge ? [edge.label, edge.label.split(" ")[0], edge.supersense] : [];
    return (verbs.includes(bare) && rest.every(has)) || names.some((name) => spellings.includes(name));
  };
}

/**
 * The character who has this alias, or else words that are all in the role.
 * @param {Book} book
 * @param {string[]} roles
 * @param {string} words
 * @returns {(event: Happening) => boolean}
 */
function byFiller(book, roles, words) {
  const sought = folded(words);
  const named = book.characters.filter((character) => namesOf(character).includes(sought));
  const choices = wordsIn(sought)
    .filter((word) => !book.data.graphs?.stopWords.includes(word))
    .map((word) => lemmas(book, word));
  /** @param {Happening["roles"][number]} filler */
  function fits({ role, text, phrase }) {
    if (named.length && !PHRASAL.includes(role)) return named.some(({ name }) => name === text);
    const own = wordsIn(folded(PHRASAL.includes(role) ? phrase().join(" ") : text));
    return choices.length > 0 && choices.every((forms) => forms.some((form) => own.includes(form)));
  }
  return (event) =>
    event.participants.some(
      ({ role, character }) => roles.includes(role) && named.some(({ id }) => id === character),
    ) || event.roles.some((filler) => roles.includes(filler.role) && fits(filler));
}

/** @param {string} text */
function wordsIn(text) {
  return text.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}
