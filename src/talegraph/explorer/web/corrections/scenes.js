// Correcting scenes and places.

import { html, section } from "../elements/dom.js";
import { bisect } from "../lists.js";
import { actions, folded, form, person, words } from "./forms.js";

/** @import { Book } from "../data/book.js" */

/** @param {Book} book */
const placeNames = (book) => book.data.places.map(({ name }) => name);

/**
 * @param {Book} book
 * @param {StoryScene} scene
 */
export function sceneCorrections(book, scene) {
  const position = scene.start;
  function content() {
    const where = words("Where it is set", scene.place ?? "", placeNames(book));
    const newcomer = person(book, "Also there", { near: scene });
    const absences = scene.characters.map((id) => [
      `${book.name(id)} is not there`,
      { action: "no-present", names: [id], position },
    ]);
    return [
      form(book, "Set place", [where.element], () => [
        { action: "setting", names: [where.value()], position },
      ]),
      form(book, "Add", [newcomer.element], () => newcomer.about({ action: "present", position })),
      actions(book, {
        ...Object.fromEntries(absences),
        ...(scene.place && { "Its place is unknown": { action: "setting", names: [], position } }),
        ...joining(scene),
      }),
      html("small", {}, "To start a scene elsewhere, choose that paragraph in the text."),
    ];
  }
  return book.correctable && folded("Correct this scene", content);
}

/**
 * @param {StoryScene} scene
 * @returns {Record<string, Correction>}
 */
function joining({ start: position, fixed }) {
  return fixed ? {} : { "It goes on from the scene before": { action: "no-scene", names: [], position } };
}

/**
 * Whichever can be done with a sentence's paragraph: to start a scene there, or not to.
 * @param {Book} book
 * @param {Span} sentence
 */
export function boundaryCorrection(book, { start }) {
  const [scene, paragraph] = [book.scenes, book.paragraphs].map(
    (all) => bisect(all, start, (s) => s.start) - 1,
  );
  if (book.scenes[scene]?.start === book.paragraphs[paragraph]?.start)
    return actions(book, joining(book.scenes[scene]));
  return actions(book, {
    "A scene starts with this paragraph": { action: "scene", names: [], position: start },
  });
}

/**
 * @param {Book} book
 * @param {Place} place
 */
export function placeCorrections(book, { name, named, aliases }) {
  if (!book.correctable) return null;
  const other = words("Its name, or another place that it is", name, placeNames(book));
  const splits = (named ? aliases.slice(1) : []).map((alias) => [
    `${alias} is another place`,
    { action: "split-place", names: [alias] },
  ]);
  const rename = () => [{ action: "place", names: [name, other.value()] }];
  return section(
    "Correct this place",
    form(book, "Rename or merge", [other.element], rename, other.value),
    actions(book, { ...Object.fromEntries(splits), "Not a place": { action: "no-place", names: [name] } }),
  );
}
