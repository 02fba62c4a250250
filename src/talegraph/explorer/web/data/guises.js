// Who is who to a reader who has got only so far. explorer/book/guises.py has said which names are one person's
// by then. Any other words mean someone only in a chapter that names them, and under the name that it uses.

import { bisect } from "../lists.js";
import { decoded, rows } from "./columns.js";

/**
 * @param {BookData} data of the whole book
 * @param {number} end
 */
export function guisesBefore(data, end) {
  const cast = data.characters.map((character) => ({
    character,
    people: character.guises.findLast(({ start }) => start < end)?.people ?? [],
  }));
  const peopleOf = new Map(cast.map(({ character, people }) => [character.id, people]));
  const [chapters, paragraphs] = [data.chapters, data.paragraphs].map((table) => decoded(table.start));
  /** The narrowest first: a word, its paragraph and its chapter, each with whom a character goes by in it. */
  const scopes = [null, paragraphs, chapters].map((starts) => ({
    at: (/** @type {number} */ position) => (starts ? bisect(starts, position, Number) : position),
    /** @type {Map<string | null, Map<number, string | null>>} null if by several */
    known: new Map(cast.map(({ character }) => [character.id, new Map()])),
  }));
  for (const { start, as } of rows(data.namings, end)) {
    const person = peopleOf.get(as[0])?.find(({ aliases }) => aliases.includes(as[1]))?.id ?? null;
    for (const { at, known } of scopes) {
      const [own, key] = [known.get(as[0]), at(start)];
      own?.set(key, own.has(key) && own.get(key) !== person ? null : person);
    }
  }

  /** @type {(id: string | null, position: number, narrowest?: number) => string | null} */
  function who(id, position, narrowest = 1) {
    for (const { at, known } of scopes.slice(narrowest)) {
      const person = known.get(id)?.get(at(position));
      if (person !== undefined) return person;
    }
    return null;
  }

  return {
    who,
    /** @param {Mention} mention */
    named: ({ character, start }) => who(character, start, 0),
    people: cast.flatMap(({ character, people }) =>
      people.map((person) => ({ ...person, whole: character })),
    ),
  };
}
