// A search of events that needs no server. Python has said which terms each role is found by, and which terms
// each word of the book stands for. A browser test holds the results to those of `talegraph events`.

import { folded, typed } from "../wording.js";
import { namesOf } from "./book.js";
import { rows } from "./columns.js";

/** @import { Book } from "./book.js" */
/** @typedef {ReturnType<typeof eventsOf>[number]} Happening */

const SLOTS = ["who", "whom", "where", "when"];
/** In these a character's name means that character, and not whoever shares a word of it. */
const PERSONAL = ["who", "whom"];
const ORDER = ["agent", "patient", "recipient", "attribute", "companion", "oblique", "place", "time"];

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
  const fillers = rows(index.fillers);
  const edges = new Map(book.relations.map((relation) => [relation.event, relation]));
  let next = 0;
  return rows(index.predicates)
    .map((predicate, number) => {
      next += predicate.fillers;
      return {
        ...predicate,
        sentence: book.sentences[predicate.sentence],
        fillers: fillers.slice(next - predicate.fillers, next),
        edge: edges.get(number),
      };
    })
    .filter((event) => event.sentence);
}

/**
 * @param {Book} book
 * @param {Happening} event
 */
function described(book, { verb, particle, status, sentence, fillers }) {
  const roles = fillers
    .toSorted((a, b) => ORDER.indexOf(a.role) - ORDER.indexOf(b.role))
    .map(({ role, preposition, characters, offset, length }) => {
      const start = sentence.start + offset;
      const text = book.text({ start, end: start + length }).replace(/\s+/g, " ");
      return { role, preposition, text, characters: characters.map((id) => book.name(id)) };
    });
  const cast = fillers.flatMap((filler) => filler.characters);
  return { verb: `${verb} ${particle}`.trim(), status, sentence, roles, cast };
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
  return ({ verb, particle, fillers, edge }) => {
    const has = (/** @type {string} */ word) =>
      word === particle ||
      fillers.some(({ preposition, lemma }) => [...preposition.split(" "), lemma].includes(word));
    if (verbs.includes(verb) && needed.every(has)) return true;
    const labels = edge ? [edge.label, edge.label.split(" ")[0]] : [];
    return labels.some((label) => spellings.includes(label)) || edge?.supersense === name;
  };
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
  const called = (/** @type {string} */ name) =>
    book.characters.filter((each) => PERSONAL.includes(slot) && namesOf(each).map(asName).includes(name));
  const bearers = called(alias).length ? called(alias) : called(`mr ${alias}`);
  const names = new Map(book.characters.map((each) => [each.id, termsOf(book, index, each)]));
  const name = stemsOf(index, alias).join(" ");
  const all = wordsIn(typed(words));
  const telling = all.filter((word) => !index.stopWords.includes(word));
  const parts = telling.length ? telling : all;
  const isTitled = parts.length > 1 && index.titles.includes(asName(parts[0]));
  const choices =
    !parts.length || (isTitled && [...names.values()].flat().includes(name))
      ? [[name]]
      : parts.map((part) => [...stemsOf(index, part), ...(entry(index.singulars, part) ?? []), name]);
  /** @param {SoughtFiller} filler */
  function fits({ meant, terms }) {
    if (bearers.length) return bearers.some(({ id }) => meant.includes(id));
    const own = [...terms.split(" "), ...meant.flatMap((id) => names.get(id) ?? [])];
    return choices.every((choice) => choice.some((term) => term && own.includes(term)));
  }
  return ({ fillers }) => fillers.some((filler) => index.roles[slot].includes(filler.role) && fits(filler));
}

/**
 * The terms of a character's names. An opening has only those of the names that it has reached.
 * @param {Book} book
 * @param {EventIndex} index
 * @param {Character} character
 */
function termsOf(book, index, character) {
  const terms = index.names[character.id];
  if (!book.data.renamed) return terms;
  const reached = namesOf(character).flatMap((name) => stemsOf(index, name));
  return terms.filter((term) => term.split(" ").every((stem) => reached.includes(stem)));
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
