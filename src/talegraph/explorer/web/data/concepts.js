// The conceptual graphs of a document's sentences.

import { decoded, rows } from "./columns.js";

/** @import { Book } from "./book.js" */

/** @type {WeakMap<Book, (sentence: number) => ConceptualGraph>} */
const readers = new WeakMap();

/**
 * @param {Book} book
 * @param {number} sentence
 */
export function graphOf(book, sentence) {
  if (!book.data.graphs) return { concepts: [], links: [] };
  const read = readers.get(book) ?? reader(book, book.data.graphs);
  readers.set(book, read);
  return read(sentence);
}

/**
 * The graphs stay in columns: a long novel has over half a million concepts and links.
 * @param {Book} book
 * @param {Graphs} graphs
 */
function reader(book, { firsts, concepts, links }) {
  const sentences = rows(firsts);
  const [word, status] = [decoded(concepts.word), decoded(concepts.status)];
  const [head, dependant] = [decoded(links.head), decoded(links.dependant)];
  const [role, preposition] = [decoded(links.role), decoded(links.preposition)];
  return (/** @type {number} */ index) => {
    const [from, to] = [sentences[index], sentences[index + 1]];
    return {
      concepts: word.slice(from.concept, to?.concept).map((word, n) => ({
        word: book.data.seeming?.name(word, book.sentences[index].start) ?? word,
        status: status[from.concept + n],
      })),
      links: head.slice(from.link, to?.link).map((head, n) => {
        const link = from.link + n;
        return { head, role: role[link], dependant: dependant[link], preposition: preposition[link] };
      }),
    };
  };
}
