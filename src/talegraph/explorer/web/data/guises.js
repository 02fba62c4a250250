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
  /** @type {((position: number) => string)[]} the narrowest first */
  const scopes = [
    (position) => `word ${position}`,
    (position) => `paragraph ${bisect(paragraphs, position, Number)}`,
    (position) => `chapter ${bisect(chapters, position, Number)}`,
  ];
  /** @type {Map<string, string | null>} whom a character goes by in a scope, or null if by several */
  const known = new Map();
  for (const {
    start,
    as: [id, alias],
  } of rows(data.namings).filter(({ start }) => start < end)) {
    const person = peopleOf.get(id)?.find(({ aliases }) => aliases.includes(alias))?.id ?? null;
    for (const key of scopes.map((scope) => `${id} ${scope(start)}`))
      known.set(key, known.has(key) && known.get(key) !== person ? null : person);
  }

  /** @type {(id: string | null, position: number, narrowest?: number) => string | null} */
  function who(id, position, narrowest = 1) {
    for (const scope of scopes.slice(narrowest)) {
      const person = known.get(`${id} ${scope(position)}`);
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
