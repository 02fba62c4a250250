// The reader's filters, applied to relations by the fields that Python names for each grain.

import { sum, within } from "../lists.js";

/** @import { Book } from "./book.js" */

/**
 * The names by which a filter keeps a relation at a grain. The first is that of its edge.
 * @param {Book} book
 * @param {string | undefined} grain
 * @returns {(relation: Relation) => string[]}
 */
export function namesAt({ data: { grains } }, grain = "") {
  const fields = Object.hasOwn(grains, grain) ? grains[grain] : grains.label;
  return (relation) => fields.map((field) => relation[field]);
}

/**
 * The relations in a span that pass every filter but that of weight.
 * @param {Book} book
 * @param {Address} address
 * @param {Span} span
 */
export function chosenRelations(book, address, span = book.range(address)) {
  const { sense, label, grain, unasserted } = address;
  const [kinds, names] = [namesAt(book, "supersense"), namesAt(book, grain)];
  return within(book.relations, span).filter(
    (relation) =>
      (unasserted || relation.asserted) &&
      (!sense || kinds(relation).includes(sense)) &&
      (!label || names(relation).includes(label)),
  );
}

/**
 * @param {Book} book
 * @param {Address} address
 * @returns {Edge[]} the most significant first
 */
export function chosenEdges(book, address) {
  const names = namesAt(book, address.grain);
  const name = (/** @type {Relation} */ relation) => names(relation)[0];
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
