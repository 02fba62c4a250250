// A search of events that needs no server. Python has said which terms each role is found by, and which terms
// each word and name of the book stands for, so this only looks them up.

import { folded, typed } from "../wording.js";
import { dealt, rows } from "./columns.js";

/** @import { Book } from "./book.js" */
/** @typedef {ReturnType<typeof eventsOf>[number]} Happening */

const SLOTS = ["who", "whom", "where", "when"];

/** @type {WeakMap<Book, Happening[]>} */
const known = new WeakMap();

/**
 * The events of the chosen chapters that fit every field given, in text order.
 * @param {Book} book
 * @param {Address} wanted
 */
export function searchEvents(book, wanted) {
  const index = book.data.events;
  if (!index) return [];
  const events = known.get(book) ?? eventsOf(book, index);
  known.set(book, events);
  const tests = SLOTS.flatMap((slot) => (wanted[slot] ? [byFiller(book, index, slot, wanted[slot])] : []));
  if (wanted.did) tests.push(byVerb(index, wanted.did));
  const { start, end } = book.range(wanted);
  return events
    .filter(
      (event) =>
        start <= event.sentence.start &&
        event.sentence.start < end &&
        (wanted.unasserted || event.status === "asserted") &&
        tests.every((test) => test(event)),
    )
    .map((event) => described(book, event));
}

/**
 * The words of a search that the book does not have, so that the page cannot tell what they are forms of.
 * @param {Book} book
 * @param {Address} wanted
 */
export function strangeWords(book, wanted) {
  if (book.data.opening) return []; // it would tell which words the rest of the book has
  const labels = book.relations.flatMap(({ label, supersense }) => [label, supersense]);
  const fields = labels.includes(typed(wanted.did ?? "")) ? SLOTS : [...SLOTS, "did"];
  const words = fields.flatMap((field) => wordsIn(typed(wanted[field] ?? "")));
  return words.filter((word) => !entry(book.data.events?.stems ?? {}, word));
}

/**
 * @param {Book} book
 * @param {EventIndex} index
 */
function eventsOf(book, index) {
  const predicates = rows(index.predicates);
  const fillers = dealt(
    rows(index.fillers),
    predicates.map((predicate) => predicate.fillers),
  );
  const edges = new Map(book.relations.map((relation) => [relation.event, relation]));
  return predicates
    .map((predicate, n) => ({
      ...predicate,
      sentence: book.sentences[predicate.sentence],
      fillers: fillers[n],
      edge: edges.get(n),
    }))
    .filter((event) => event.sentence);
}

/**
 * @param {Book} book
 * @param {Happening} event
 */
function described(book, { verb, particle, status, sentence, fillers }) {
  const meant = fillers.map(({ characters, offset }) => book.meant(characters, sentence.start + offset));
  const roles = fillers.map(({ role, preposition, offset, length }, n) => {
    const start = sentence.start + offset;
    const text = book.text({ start, end: start + length }).replace(/\s+/g, " ");
    return { role, preposition, text, characters: meant[n].map((id) => book.name(id)) };
  });
  return { verb: `${verb} ${particle}`.trim(), status, sentence, roles, cast: meant.flat() };
}

/**
 * A verb in any form, with its particle or preposition if given, or an edge's label or supersense.
 * @param {EventIndex} index
 * @param {string} words
 * @returns {(event: Happening) => boolean}
 */
function byVerb(index, words) {
  const [first, ...rest] = words.toLowerCase().trim().split(/\s+/);
  const verbs = [first, ...(entry(index.verbs, first) ?? [])];
  const name = [first, ...rest].join(" ").replace(/^verb\./, "");
  const spellings = [name, ...verbs.map((verb) => [verb, ...rest].join(" "))];
  const needed = rest.filter((word) => !index.articles.includes(word));
  return ({ verb, particle, prepositions, heads, edge }) =>
    (verbs.includes(verb) &&
      needed.every((word) => [particle, ...prepositions, ...heads].join(" ").split(" ").includes(word))) ||
    edge?.supersense === name ||
    Boolean(edge && index.labels[edge.label].some((label) => spellings.includes(label)));
}

/**
 * A character by any alias, or else words that must all be in the role.
 * @param {Book} book
 * @param {EventIndex} index
 * @param {string} slot
 * @param {string} words
 * @returns {(event: Happening) => boolean}
 */
function byFiller(book, index, slot, words) {
  const alias = asName(words);
  const sought = (index.personal.includes(slot) && entry(index.bearers, alias)) || [];
  const aliases = book.characters.map(({ id, name, aliases }) => ({
    id,
    own: [name, ...aliases.map(([each]) => each)],
  }));
  const bearers = aliases.filter(({ own }) => own.some((name) => sought.includes(name)));
  const names = new Map(
    aliases.map(({ id, own }) => [id, own.flatMap((name) => entry(index.names, name) ?? [])]),
  );
  const name = stemsOf(index, alias).join(" ");
  const all = wordsIn(typed(words));
  const telling = all.filter((word) => !index.stopWords.includes(word));
  const choices =
    !all.length || index.titled.includes(name)
      ? [[name]]
      : (telling.length ? telling : all).map((word) => [
          ...stemsOf(index, word),
          ...(entry(index.singulars, word) ?? []),
          name,
        ]);
  /** @type {(filler: SoughtFiller, sentence: Span) => boolean} */
  function fits(filler, sentence) {
    const meant = book.meant(filler.meant.flat(), sentence.start + filler.offset);
    if (bearers.length) return bearers.some(({ id }) => meant.includes(id));
    const own = [...filler.terms.flat(), ...meant.flatMap((id) => names.get(id) ?? [])];
    return choices.every((choice) => choice.some((term) => own.includes(term)));
  }
  return ({ fillers, sentence }) => fillers.some((filler) => filler.slot === slot && fits(filler, sentence));
}

/**
 * @param {EventIndex} index
 * @param {string} text
 */
function stemsOf(index, text) {
  return wordsIn(text).flatMap((word) => (entry(index.stems, word) ?? word).split(" "));
}

/**
 * @template Value
 * @param {Record<string, Value>} table
 * @param {string} word
 */
function entry(table, word) {
  return Object.hasOwn(table, word) ? table[word] : undefined;
}

/** @param {string} text which is compared without a leading article or odd spacing */
function asName(text) {
  return folded(text).replace(/\s+/g, " ").replace(/^the /, "");
}

/** @param {string} text */
function wordsIn(text) {
  return text.match(/[\p{L}\p{N}]+(?:[.,]\d+)*/gu) ?? [];
}
