// The scenes in order, and the places where they are set.

import { placeCorrections, sceneCorrections } from "../../corrections/scenes.js";
import { chapterAxis, presence } from "../../elements/charts.js";
import { menu } from "../../elements/controls.js";
import { fill, growingList, html, note, section } from "../../elements/dom.js";
import { characterLink, evidence, evidenceList } from "../../elements/passages.js";
import { rangeNote } from "../../elements/story.js";
import { groups, within } from "../../lists.js";
import { changed, textAt } from "../../navigation/address.js";
import { keep } from "../../navigation/steps.js";
import { count, listed, number } from "../../wording.js";

/** @import { Book } from "../../data/book.js" */

/**
 * @param {Book} book
 * @returns {View}
 */
export function scenesView(book) {
  const [first, second] = [menu("who", "Who is there"), menu("with", "Together with")];
  const where = menu("place", "Where");
  const [caption, list, atlas] = [note(), html("div"), html("div")];
  const controls = html("div", { class: "filters" }, first.element, second.element, where.element);
  const columns = html("div", { class: "columns-two" }, section("Scenes", list), atlas);
  return {
    element: html("div", { class: "sheet wide" }, html("h2", {}, "Who is where"), caption, controls, columns),
    show(address) {
      const range = book.range(address);
      const theirs = within(book.scenes, range).filter((scene) =>
        [address.who, address.with].every((id) => !id || scene.characters.includes(id)),
      );
      const scenes = theirs.filter((scene) => !address.place || scene.place === address.place);
      const people = [["", "Anyone"], ...castOf(book.scenes).map((id) => [id, book.name(id)])];
      const places = placesOf(book, theirs, range);
      first.show(people);
      second.show(people);
      where.show([["", "Anywhere"], ...places.map(({ name }) => [name, name])]);
      fill(
        caption,
        count(scenes.length, "scene"),
        rangeNote(range),
        "A scene has one time, place and company.",
      );
      keep(list, () => growingList(scenes, (scene) => sceneRow(book, scene), 15, "scenes"));
      const chosen = places.find(({ name }) => name === address.place);
      keep(atlas, () => (chosen ? placePage(book, chosen) : placeList(book, places)));
    },
  };
}

/** @param {StoryScene[]} scenes */
function castOf(scenes) {
  const ids = scenes.flatMap((scene) => scene.characters);
  return groups(ids, (id) => id).map(([id]) => id);
}

/**
 * The named ones first, by their scenes and then by their mentions.
 * @param {Book} book
 * @param {StoryScene[]} scenes
 * @param {Span} range
 */
function placesOf(book, scenes, range) {
  const set = Map.groupBy(scenes, (scene) => scene.place);
  const mentioned = Map.groupBy(within(book.placeMentions, range), (mention) => mention.place);
  return book.data.places
    .map((each) => ({ ...each, scenes: set.get(each.name) ?? [], mentions: mentioned.get(each.name) ?? [] }))
    .filter(({ named, scenes, mentions }) => scenes.length || (named && mentions.length))
    .sort(
      (a, b) =>
        Number(b.named) - Number(a.named) ||
        b.scenes.length - a.scenes.length ||
        b.mentions.length - a.mentions.length,
    );
}

/**
 * @param {Book} book
 * @param {StoryScene} scene
 */
function sceneRow(book, scene) {
  const people = scene.characters.flatMap((id) => book.character(id) ?? []).map(characterLink);
  const absent = scene.mentioned.map((id) => book.name(id)).filter(Boolean);
  const details = [
    book.character(scene.narrator) && `Told by ${book.name(scene.narrator)}.`,
    absent.length > 0 && `Spoken of: ${listed(absent, 4)}`,
  ];
  return [
    html(
      "h4",
      {},
      html("a", { href: textAt(scene) }, book.partAt(scene.start).title),
      scene.place && [" · ", html("a", { href: changed({ place: scene.place }) }, scene.place)],
    ),
    html("p", { class: "company-list" }, people),
    evidence(book, { start: scene.start, end: scene.start + 1 }, scene.characters),
    html("small", {}, details.filter(Boolean).join(" ")),
    sceneCorrections(book, scene),
  ];
}

/**
 * @param {Book} book
 * @param {ReturnType<typeof placesOf>} places
 */
function placeList(book, places) {
  if (!places.length) return section("Places", note("No places were found."));
  /** @param {(typeof places)[number]} each */
  const row = ({ name, scenes, mentions }) => [
    html("a", { class: "label", href: changed({ place: name }) }, name),
    presence(book, mentions, { noun: "mention", class: "hue-none" }),
    html("span", { class: "value" }, number(scenes.length)),
  ];
  const explanation = note("Where each is mentioned, and how many scenes are set there");
  return section("Places", explanation, growingList(places, row, 20, "leaders"));
}

/**
 * @param {Book} book
 * @param {ReturnType<typeof placesOf>[number]} place
 */
function placePage(book, place) {
  const { name, scenes, mentions } = place;
  const names = new Set(mentions.map((mention) => book.text(mention).replace(/\s+/g, " ").trim()));
  const others = [...names].filter((other) => other && other.toLowerCase() !== name.toLowerCase());
  const people = castOf(scenes).flatMap((id) => book.character(id) ?? []);
  const sentences = mentions.map(({ start, end }) => ({ start, end, verbStart: start, verbEnd: end }));
  return section(
    name,
    html("a", { class: "back", href: changed({ place: null }) }, "← All places"),
    others.length > 0 && note(`Also called ${listed(others)}`),
    html("p", { class: "company-list" }, people.slice(0, 12).map(characterLink)),
    note(count(mentions.length, "mention")),
    presence(book, mentions, { noun: "mention", class: "hue-none tall" }),
    chapterAxis(book),
    evidenceList(book, sentences, [], 5),
    placeCorrections(book, place),
  );
}
