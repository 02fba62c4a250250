// A document as far as the end of a chapter, for a reader who has got no further.
// A server analyses the opening anew. Without one, the page has only the whole book's findings to cut down:
// Python has said where the text first tells each thing, and what it judged from all of it is left out.

import { bisect } from "../lists.js";
import { folded } from "../wording.js";
import { decoded } from "./columns.js";
import { request, served } from "./source.js";

/** The fields of the data that hold characters' ids. */
const ID_FIELDS = new Set(
  "id ids character characters source target speaker addressees mentioned narrator meant parents children unsure".split(
    " ",
  ),
);

/**
 * @param {BookData} data
 * @param {number} chapters how many are kept
 * @returns {Promise<BookData>}
 */
export async function opening(data, chapters) {
  if (!served) return withIdsSoFar(cut(data, chapters), data.characters);
  if (data.id === undefined) return cut(data, chapters);
  return request("explorer/document", { document: data.id, until: String(chapters) });
}

/**
 * @param {BookData} data
 * @param {number} chapters
 * @returns {BookData}
 */
function cut(data, chapters) {
  const end = decoded(data.chapters.end)[chapters - 1];
  /** @type {<Row extends Span>(table: Table<Row>) => Table<Row>} */
  const begun = (table) =>
    head(
      table,
      bisect(decoded(table.start), end - 1, (start) => start),
    );
  /** @type {<Item extends Span>(items: Item[]) => Item[]} */
  const before = (items) => items.filter((item) => item.start < end);
  const [mentions, quotes] = [begun(data.mentions), begun(data.quotes)];
  const characters = castSoFar(data.characters, decoded(mentions.character), end, chapters);
  const ids = new Set(characters.map(({ id }) => id));
  /** @type {(claim: {source: string, target: string | null}) => boolean} */
  const isOfCast = ({ source, target }) => ids.has(source) && (!target || ids.has(target));
  const ties = data.ties
    .filter((tie) => tie.told <= end && isOfCast(tie))
    .map((tie) => ({
      ...tie,
      evidence: before(tie.evidence),
      until: tie.until && tie.until.start < end ? tie.until : null,
    }));
  const names = new Map(characters.map(({ id, name }) => [id, name]));
  const renamed = new Map(data.characters.map(({ id, name }) => [name, names.get(id) ?? "someone"]));
  return {
    ...data,
    opening: true,
    length: end,
    chapters: head(data.chapters, chapters),
    paragraphs: begun(data.paragraphs),
    sentences: begun(data.sentences),
    traits: begun(data.traits),
    relations: begun(data.relations),
    ...placesSoFar(data.places, begun(data.scenes), begun(data.placeMentions), end),
    mentions,
    quotes,
    characters,
    renamed,
    ties,
    plot: before(data.plot)
      .filter(isOfCast)
      .map((event) => ({ ...event, retellings: before(event.retellings) })),
    headlines: data.headlines.filter((line) => line.told <= end && isOfCast(line)),
    families: data.families.map((tree) => treeSoFar(tree, ties)).filter((tree) => tree.people.length),
    relationships: data.relationships.map(({ ids, sides, contacts }) => ({
      ids,
      contacts: contacts.filter(([start]) => start < end),
      sides: sides
        .map(({ source, target, signs }) => ({ source, target, signs: before(signs) }))
        .filter((side) => side.signs.length),
    })),
    doubts: [],
    clusters: undefined,
    revision: undefined,
  };
}

/**
 * @template Row
 * @param {Table<Row>} table
 * @param {number} size
 * @returns {Table<Row>}
 */
function head(table, size) {
  const columns = Object.entries(table).map(([name, column]) => [name, decoded(column).slice(0, size)]);
  return Object.fromEntries(columns);
}

/**
 * Those who have been mentioned, the oftenest first, under the names that they have had.
 * @param {Member[]} characters
 * @param {string[]} mentioned
 * @param {number} end
 * @param {number} chapters
 */
function castSoFar(characters, mentioned, end, chapters) {
  const mentions = Map.groupBy(mentioned, (id) => id);
  const times = (/** @type {Member} */ { id }) => mentions.get(id)?.length ?? 0;
  return characters
    .filter(times)
    .sort((a, b) => times(b) - times(a))
    .map((character) => {
      const used = character.aliases.filter(([, , first]) => first !== null && first < end);
      const names = used.map(([alias]) => alias);
      const isEverNamed = character.aliases.some(([, , first]) => first !== null);
      const nameless = character.narrator ? "The narrator" : "Someone not yet named";
      return {
        ...character,
        name: !isEverNamed || names.includes(character.name) ? character.name : (names[0] ?? nameless),
        aliases: used.map(([alias, , first]) => /** @type {Alias} */ ([alias, "", first])),
        words: character.words.filter(([chapter]) => chapter < chapters),
      };
    });
}

/**
 * A place goes by its first words until the text has its name. Before any, a scene is set nowhere.
 * @param {BookData["places"]} all
 * @param {BookData["scenes"]} scenes
 * @param {BookData["placeMentions"]} mentions
 * @param {number} end
 */
function placesSoFar(all, scenes, mentions, end) {
  const bare = (/** @type {string} */ words) => folded(words).replace(/^the /, "");
  const places = new Map(
    all.flatMap((place) => {
      const used = place.uses.filter(([, first]) => first < end).map(([words]) => words);
      const name = used.some((words) => bare(words).includes(bare(place.name))) ? place.name : used[0];
      return name ? [[place.name, { ...place, name }]] : [];
    }),
  );
  const nameOf = (/** @type {string | null} */ name) => places.get(name ?? "")?.name;
  return {
    places: [...new Map([...places.values()].map((place) => [place.name, place])).values()],
    scenes: { ...scenes, place: decoded(scenes.place).map((name) => nameOf(name) ?? null) },
    placeMentions: { ...mentions, place: decoded(mentions.place).map((name) => nameOf(name) ?? "") },
  };
}

/**
 * An id spells the name that the whole book gives, and every link shows it. So whoever does not have that
 * name yet gets a number.
 * @param {BookData} data an opening
 * @param {Member[]} whole the cast of the whole book
 * @returns {BookData}
 */
function withIdsSoFar(data, whole) {
  const names = new Map(data.characters.map(({ id, name }) => [id, name]));
  const ids = new Map(whole.flatMap(({ id, name }, n) => (names.get(id) === name ? [] : [[id, `_${n}`]])));
  /** @type {(value: any, isId: boolean) => any} */
  const changed = (value, isId) => {
    if (typeof value === "string") return isId ? (ids.get(value) ?? value) : value;
    if (Array.isArray(value)) return value.map((item) => changed(item, isId));
    if (value?.constructor !== Object) return value;
    const holdsIds = (/** @type {string} */ field) => ID_FIELDS.has(field) || (isId && field === "values");
    return Object.fromEntries(
      Object.entries(value).map(([field, item]) => [field, changed(item, holdsIds(field))]),
    );
  };
  const { id, books, graphs, events } = data;
  const terms = Object.entries(events?.names ?? {}).map(([id, own]) => [changed(id, true), own]);
  return {
    ...changed({ ...data, graphs: null, events: null }, false),
    id,
    books,
    graphs,
    events: events && {
      ...events,
      fillers: changed(events.fillers, false),
      names: Object.fromEntries(terms),
    },
  };
}

/**
 * @param {FamilyTree} tree
 * @param {Tie[]} ties those that are known
 * @returns {FamilyTree}
 */
function treeSoFar({ people, couples, broods }, ties) {
  /** @type {(kinds: string[], a: string, b: string) => boolean} */
  const tied = (kinds, a, b) =>
    ties.some(
      ({ kind, source, target }) =>
        kinds.includes(kind) && ((source === a && target === b) || (source === b && target === a)),
    );
  const wed = couples.filter(({ ids: [a, b] }) => tied(["spouse"], a, b));
  const born = broods
    .map(({ parents, children, unsure }) => {
      const kin = [...parents, ...children];
      const isKnown = (/** @type {string} */ id) =>
        kin.some((other) => tied(["parent", "sibling"], id, other));
      const isParent = (/** @type {string} */ id) => children.some((child) => tied(["parent"], id, child));
      return { parents: parents.filter(isParent), children: children.filter(isKnown), unsure };
    })
    .filter((brood) => brood.children.length);
  const ids = [...wed.flatMap((couple) => couple.ids), ...born.flatMap((b) => [...b.parents, ...b.children])];
  const kept = people.filter(({ id }) => ids.includes(id));
  const [left, top] = [Math.min(...kept.map(({ x }) => x)), Math.min(...kept.map(({ y }) => y))];
  return {
    people: kept.map(({ id, x, y }) => ({ id, x: x - left, y: y - top })),
    couples: wed,
    broods: born,
  };
}
