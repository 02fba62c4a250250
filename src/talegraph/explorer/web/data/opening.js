// A document as far as the end of a chapter, for a reader who has got no further.
// A server analyses the opening anew. Without one, the page has only the whole book's findings to cut down:
// Python has said where the text first tells each thing, and what it judged from all of it is left out.

import { placed } from "../graph/spiral.js";
import { groups, sum } from "../lists.js";
import { folded } from "../wording.js";
import { decoded, rows } from "./columns.js";
import { touches } from "./edges.js";
import { guisesBefore } from "./guises.js";
import { request, served } from "./source.js";

/** @typedef {ReturnType<typeof guisesBefore>["who"]} Who */

/**
 * @param {BookData} data
 * @param {number} chapters how many are kept
 * @returns {Promise<BookData>}
 */
export async function opening(data, chapters) {
  if (!served || data.id === undefined) return cut(data, chapters);
  return request("explorer/document", { document: data.id, until: String(chapters) });
}

/**
 * @param {BookData} data
 * @param {number} chapters
 * @returns {BookData}
 */
function cut(data, chapters) {
  const end = decoded(data.chapters.end)[chapters - 1];
  const guises = guisesBefore(data, end);
  const { who } = guises;
  /** @type {<Item extends Span>(items: Item[]) => Item[]} */
  const before = (items) => items.filter((item) => item.start < end);
  /** @type {<Row extends Span>(table: Table<Row>, change?: (row: Row) => Row | null) => Table<Row>} */
  const begun = (table, change = (row) => row) =>
    tabled(
      table,
      rows(table, end).flatMap((row) => change(row) ?? []),
    );
  /** @type {(ids: string[], position: number) => string[]} */
  const all = (ids, position) => ids.flatMap((id) => who(id, position) ?? []);
  /** @type {<Row>(row: Row, character: string | null) => Row | null} */
  const ofOne = (row, character) => (character ? { ...row, character } : null);
  /** @type {<Claim extends {source: string, target: string | null}>(claim: Claim, position: number) => Claim | null} */
  const ofTwo = (claim, position) => {
    const [source, target] = [who(claim.source, position), who(claim.target, position)];
    return source && (target || !claim.target) ? { ...claim, source, target } : null;
  };
  /** @type {<Claim extends Tie | Headline>(claims: Claim[]) => Claim[]} */
  const told = (claims) =>
    claims.flatMap((claim) => {
      const places = [
        claim.told - 1,
        ...("evidence" in claim ? claim.evidence.map(({ start }) => start) : []),
      ];
      return (claim.told <= end && places.map((position) => ofTwo(claim, position)).find(Boolean)) || [];
    });

  const mentions = begun(data.mentions, (row) => ofOne(row, guises.named(row)));
  const ties = told(data.ties).map((tie) => ({
    ...tie,
    evidence: before(tie.evidence),
    until: tie.until && tie.until.start < end ? tie.until : null,
  }));
  const relations = begun(data.relations, (row) =>
    ofTwo({ ...row, speaker: who(row.speaker, row.start) }, row.start),
  );
  const headlines = told(data.headlines);
  const cast = castSoFar(data, guises, decoded(mentions.character));
  const characters = placed(cast, [...headlines, ...rows(relations)], data.limits.characters);
  const [ids, names] = [
    new Map(data.characters.map(({ id, name }) => [name, id])),
    new Map(characters.map(({ id, name }) => [id, name])),
  ];
  const scenes = begun(data.scenes, (scene) => ({
    ...scene,
    characters: all(scene.characters, scene.start),
    mentioned: all(scene.mentioned, scene.start),
    narrator: who(scene.narrator, scene.start),
  }));
  return {
    ...data,
    opening: true,
    length: end,
    seeming: {
      id: who,
      name: (name, position) =>
        ids.has(name) ? (names.get(who(ids.get(name) ?? null, position) ?? "") ?? "someone") : null,
    },
    chapters: begun(data.chapters),
    paragraphs: begun(data.paragraphs),
    sentences: begun(data.sentences),
    traits: begun(data.traits, (row) => ofOne(row, who(row.character, row.start))),
    relations,
    quotes: begun(data.quotes, (quote) => {
      const speaker = who(quote.speaker, quote.start);
      return {
        ...quote,
        speaker,
        addressees: all(quote.addressees, quote.start),
        reason: speaker ? quote.reason : "",
      };
    }),
    ...placesSoFar(data.places, scenes, begun(data.placeMentions), end),
    mentions,
    characters,
    ties,
    plot: before(data.plot).flatMap(
      (event) => ofTwo({ ...event, retellings: before(event.retellings) }, event.start) ?? [],
    ),
    headlines,
    families: data.families.flatMap((tree) => treesSoFar(tree, ties, guises.people)),
    relationships: pairsSoFar(data.relationships, who),
    doubts: [],
    clusters: undefined,
    revision: undefined,
  };
}

/**
 * @template Row
 * @param {Table<Row>} table whose columns the rows have
 * @param {any[]} kept
 * @returns {Table<Row>}
 */
function tabled(table, kept) {
  return /** @type {any} */ (
    Object.fromEntries(Object.keys(table).map((name) => [name, kept.map((row) => row[name])]))
  );
}

/**
 * The oftenest mentioned first. Their circles are those of the whole book, so they get none.
 * @param {BookData} data
 * @param {ReturnType<typeof guisesBefore>} guises
 * @param {string[]} mentioned
 * @returns {Member[]}
 */
function castSoFar(data, { people, who }, mentioned) {
  const [starts, byId] = [decoded(data.chapters.start), new Map(people.map((person) => [person.id, person]))];
  return groups(mentioned, String).flatMap(([id]) => {
    const person = byId.get(id);
    if (!person) return [];
    const { whole, aliases, ...own } = person;
    return {
      ...whole,
      ...own,
      community: null,
      aliases: aliases.map((alias) => /** @type {Alias} */ ([alias, ""])),
      words: whole.words.filter(([chapter]) => who(whole.id, starts[chapter] ?? 0, 2) === id),
    };
  });
}

/**
 * Without tones and turns. Nobody is known after the end, so nothing later is kept.
 * @param {Relationship[]} pairs
 * @param {Who} who
 * @returns {Relationship[]}
 */
function pairsSoFar(pairs, who) {
  return pairs.flatMap(({ ids, sides, contacts }) => {
    const at = (/** @type {number} */ position) => ids.map((id) => who(id, position) ?? "").join("\n");
    const starts = [
      ...contacts.map(([start]) => start),
      ...sides.flatMap(({ signs }) => signs.map(({ start }) => start)),
    ];
    return [...new Set(starts.map(at))]
      .filter((key) => key.split("\n").every(Boolean))
      .map((key) => {
        const seen = key.split("\n");
        const as = (/** @type {string} */ id) => seen[ids.indexOf(id)];
        return {
          ids: seen,
          contacts: contacts.filter(([start]) => at(start) === key),
          sides: sides
            .map(({ source, target, signs }) => ({
              source: as(source),
              target: as(target),
              signs: signs.filter(({ start }) => at(start) === key),
            }))
            .filter((side) => side.signs.length),
        };
      });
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
 * The parts of a tree that the ties so far hold together, without the gaps that later people would fill.
 * @param {FamilyTree} tree
 * @param {Tie[]} ties those that are known
 * @param {ReturnType<typeof guisesBefore>["people"]} everyone
 * @returns {FamilyTree[]}
 */
function treesSoFar({ people, couples, broods }, ties, everyone) {
  const kin = ties.filter(({ kind }) => ["spouse", "parent", "sibling"].includes(kind));
  const related = everyone.filter(({ id }) => kin.some((tie) => touches(tie, id)));
  /** @type {(ids: string[]) => string[]} */
  const seen = (ids) => ids.flatMap((id) => related.find(({ whole }) => whole.id === id)?.id ?? []);
  /** @type {(kinds: string[], a: string, b: string) => boolean} */
  const tied = (kinds, a, b) =>
    a !== b && kin.some((tie) => kinds.includes(tie.kind) && touches(tie, a) && touches(tie, b));
  const wed = couples
    .map((couple) => ({ ...couple, ids: seen(couple.ids) }))
    .filter(({ ids: [a, b] }) => tied(["spouse"], a, b));
  const born = broods
    .map((brood) => {
      const [parents, children, unsure] = [brood.parents, brood.children, brood.unsure].map(seen);
      const isKnown = (/** @type {string} */ id) =>
        [...parents, ...children].some((other) => tied(["parent", "sibling"], id, other));
      const isParent = (/** @type {string} */ id) => children.some((child) => tied(["parent"], id, child));
      return { parents: parents.filter(isParent), children: children.filter(isKnown), unsure };
    })
    .filter((brood) => brood.children.length);
  /** @type {string[][]} */
  let parts = [];
  for (const ids of [...wed.map(({ ids }) => ids), ...born.map((b) => [...b.parents, ...b.children])]) {
    const joined = parts.filter((part) => ids.some((id) => part.includes(id)));
    parts = [...parts.filter((part) => !joined.includes(part)), [...joined.flat(), ...ids]];
  }
  return parts.map((part) => {
    const kept = people.flatMap((person) =>
      seen([person.id])
        .filter((id) => part.includes(id))
        .map((id) => ({ ...person, id })),
    );
    const [x, y] = [closing(kept.map(({ x }) => x)), closing(kept.map(({ y }) => y))];
    return {
      people: kept.map((person) => ({ id: person.id, x: x(person.x), y: y(person.y) })),
      couples: wed.filter(({ ids }) => part.includes(ids[0])),
      broods: born.filter(({ children }) => part.includes(children[0])),
    };
  });
}

/**
 * A function that moves these values up against 0 and each other, until none is more than 1 from the next.
 * @param {number[]} values
 * @returns {(value: number) => number}
 */
function closing(values) {
  const ordered = values.toSorted((a, b) => a - b);
  const steps = ordered.slice(1).map((value, n) => Math.min(1, value - ordered[n]));
  return (value) => sum(steps.slice(0, ordered.indexOf(value)), Number);
}
