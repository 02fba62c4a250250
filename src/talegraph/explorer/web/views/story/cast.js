// Everyone, with their presence through the book.

import { review } from "../../corrections/cast.js";
import { otherNames } from "../../data/book.js";
import { chapterAxis, presence } from "../../elements/charts.js";
import { growingList, html, note } from "../../elements/dom.js";
import { characterLink, hue } from "../../elements/passages.js";
import { textAt } from "../../navigation/address.js";
import { listed, number } from "../../wording.js";

/** @import { Book } from "../../data/book.js" */

/**
 * @param {Book} book
 * @param {Library} library
 * @returns {View}
 */
export function castView(book, library) {
  const titles = ["Character", chapterAxis(book), "Mentions", "Quotes"].map((title) =>
    html("div", {}, title),
  );
  const table = [
    html("div", { class: "cast-row heading" }, titles),
    growingList(book.characters, (c) => row(book, c), 30),
  ];
  const element = html(
    "div",
    { class: "sheet wide" },
    html("h2", {}, "Who appears when"),
    note(`Each row is scaled to its own fullest ${book.unit}. Choose a column to read it.`),
    library.writable === false && note("This library is read-only, so nothing can be corrected."),
    ...review(book),
    book.characters.length ? table : note("No characters were found in this text."),
  );
  return { element, show() {} };
}

/**
 * @param {Book} book
 * @param {Character} character
 */
function row(book, character) {
  const { id: who, mentions, quotes } = character;
  const aliases = otherNames(character);
  /** @param {Span[]} items */
  const total = (items) =>
    html("a", { class: "value", href: items[0] && textAt(items[0], { who }) }, number(items.length));
  return html(
    "div",
    { class: "cast-row" },
    html("div", { class: "label" }, characterLink(character), html("small", {}, listed(aliases, 3))),
    presence(book, mentions, { noun: "mention", class: hue(character), who }),
    total(mentions),
    total(quotes),
  );
}
