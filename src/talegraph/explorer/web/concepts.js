// The conceptual graphs of a document's sentences, and a search of their events that needs no server.

import { namesOf } from "./book.js";
import { decoded } from "./columns.js";
import { folded } from "./wording.js";

/** @import { Book } from "./book.js" */

/** The roles that each field of the search looks in. */
const ROLES = {
  who: ["agent"],
  whom: ["patient", "recipient", "companion", "oblique"],
  where: ["place"],
  when: ["time"],
};

/** @type {WeakMap<Book, (sentence: number) => ConceptualGraph>} */
const readers = new WeakMap();

/**
 * @param {Book} book
 * @param {number} sentence
 */
export function graphOf(book, sentence) {
  const read = readers.get(book) ?? reader(book);
  readers.set(book, read);
  return read(sentence);
}

/**
 * The graphs stay in columns: a long novel has over half a million concepts and links.
 * @param {Book} book
 */
function reader({ sentences, data: { concepts, links } }) {
  const [word, status] = [decoded(concepts.word), decoded(concepts.status)];
  const [head, dependant] = [decoded(links.head), decoded(links.dependant)];
  const [role, preposition] = [decoded(links.role), decoded(links.preposition)];
  return (/** @type {number} */ index) => {
    const [from, to] = [sentences[index], sentences[index + 1]];
    return {
      concepts: word
        .slice(from.concept, to?.concept)
        .map((word, n) => ({ word, status: status[from.concept + n] })),
      links: head.slice(from.link, to?.link).map((head, n) => {
        const link = from.link + n;
        return { head, role: role[link], dependant: dependant[link], preposition: preposition[link] };
      }),
    };
  };
}

/**
 * The events that fit every field given, in text order.
 * @param {Book} book
 * @param {Address} wanted
 * @returns {(Omit<FoundEvent, "passage"> & {sentence: Span})[]}
 */
export function searchEvents(book, wanted) {
  const did = folded(wanted.did ?? "");
  const labelled = book.relations.filter((r) => [r.label, r.supersense, r.phrase].includes(did));
  const uses = new Set(labelled.map((relation) => `${relation.start} ${relation.phrase.split(" ")[0]}`));
  const tests = Object.entries(ROLES).flatMap(([field, roles]) => {
    const fits = wanted[field] && matcher(book, wanted[field]);
    return fits ? [(/** @type {Filler} */ filler) => roles.includes(filler.role) && fits(filler.text)] : [];
  });
  return book.sentences.flatMap((sentence, index) => {
    const { concepts, links } = graphOf(book, index);
    return concepts.flatMap(({ word: verb, status }, head) => {
      if (!status || (status !== "asserted" && !wanted.unasserted)) return [];
      const [bare] = verb.split(" ");
      if (did && did !== verb && did !== bare && !uses.has(`${sentence.start} ${bare}`)) return [];
      const roles = links
        .filter((link) => link.head === head)
        .map((link) => ({ ...link, text: concepts[link.dependant].word, characters: [] }));
      return tests.every((test) => roles.some(test)) ? [{ verb, status, roles, sentence }] : [];
    });
  });
}

/**
 * A test for a concept: is it the character who has this alias, or does it have these words?
 * @param {Book} book
 * @param {string} words
 * @returns {(concept: string) => boolean}
 */
function matcher(book, words) {
  const sought = folded(words);
  const named = book.characters.filter((character) => namesOf(character).includes(sought));
  if (named.length) return (concept) => named.some((character) => character.name === concept);
  return (concept) => ` ${folded(concept)} `.includes(` ${sought} `);
}
