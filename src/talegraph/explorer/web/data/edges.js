// The reader's filters, applied to relations. A browser test holds them to the command line's.

import { sum, within } from "../lists.js";

/** @import { Book } from "./book.js" */

/**
 * What a relation is called at the chosen grain.
 * @param {Address} address
 * @returns {(relation: Relation) => string}
 */
export function namer({ grain }) {
  const field = grain === "verb" ? "phrase" : grain === "supersense" ? "supersense" : "label";
  return (relation) => relation[field];
}

/**
 * The relations in a span that pass every filter but that of weight.
 * @param {Book} book
 * @param {Address} address
 * @param {Span} span
 */
export function chosenRelations(book, address, span = book.range(address)) {
  const { sense, label, unasserted } = address;
  const name = namer(address);
  return within(book.relations, span).filter(
    (relation) =>
      (unasserted || relation.status === "asserted") &&
      (!sense || relation.supersense === sense) &&
      (!label || name(relation) === label),
  );
}

/**
 * @param {Book} book
 * @param {Address} address
 * @returns {Edge[]} the most significant first
 */
export function chosenEdges(book, address) {
  const name = namer(address);
  return [...Map.groupBy(chosenRelations(book, address), (r) => `${r.source}\n${r.target}\n${name(r)}`)]
    .filter(([, relations]) => relations.length >= (Number(address.weight) || 1))
    .map(([, relations]) => {
      const [first] = relations;
      return { source: first.source, target: first.target, name: name(first), relations };
    })
    .sort((a, b) => significance(b) - significance(a));
}

/** @param {Edge} edge */
export function significance(edge) {
  return sum(edge.relations, (relation) => relation.significance);
}

/**
 * @param {{source: string, target: string}} link
 * @param {string | undefined} id
 */
export function touches(link, id) {
  return link.source === id || link.target === id;
}

/**
 * The relations of several edges, the clearest example first.
 * @param {Edge[]} edges
 */
export function evidenceOf(edges) {
  return edges.flatMap((edge) => edge.relations).sort((a, b) => a.rank - b.rank);
}
