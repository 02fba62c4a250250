// The text with its marks, and sentences quoted as evidence.

import { within } from "../lists.js";
import { place, textAt } from "../navigation/address.js";
import { count, shortened, unreality } from "../wording.js";
import { growingList, html, note } from "./dom.js";

/** @import { Book } from "../data/book.js" */
/** @import { Child } from "./dom.js" */
/** @typedef {Span & {class: string, title?: string, gloss?: string}} Mark */

/** Longer evidence is cut down to this many characters around the words that matter. */
const LONGEST = 340;
const LONGEST_CHAPTER_TITLE = 44;
const ITALIC = /(?<![\p{L}\d_])_([^\s_][^_]{0,200})_(?![\p{L}\d_])/gu;
const WORD = /([\p{L}-]+)/gu;

/**
 * The class that gives an element its character's colour.
 * @param {Character | undefined} character
 */
export function hue(character) {
  return `hue-${character?.community ?? "none"}`;
}

/** @param {Character} character */
export function characterLink(character) {
  return html("a", { class: `name ${hue(character)}`, href: place({ who: character.id }) }, character.name);
}

/**
 * An edge in words.
 * @param {Book} book
 * @param {{source: string, target: string}} edge
 * @param {string} name
 */
export function claim(book, { source, target }, name) {
  return html("span", {}, `${book.name(source)} → ${book.name(target)} `, html("i", {}, name));
}

/**
 * A span of text, cut wherever a mark begins or ends. Where marks overlap, the later one gives the colour.
 * @param {Book} book
 * @param {Span} span
 * @param {Mark[]} marks
 */
export function marked(book, span, marks) {
  const inner = marks
    .flatMap((mark) => [mark.start, mark.end])
    .filter((at) => span.start < at && at < span.end);
  const cuts = [...new Set([span.start, ...inner, span.end])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const over = marks.filter((mark) => mark.start <= start && end <= mark.end);
    const text = book.text({ start, end });
    if (!over.length) return text;
    const classes = over.flatMap((mark) => mark.class.split(" "));
    const colour = classes.findLast((name) => name.startsWith("hue-"));
    const attributes = {
      class: classes.filter((name) => name === colour || !name.startsWith("hue-")).join(" "),
      title: over.findLast((mark) => mark.title)?.title,
      "data-gloss": over.findLast((mark) => mark.gloss && mark.end === end)?.gloss,
    };
    return html("span", attributes, text);
  });
}

/**
 * Marks that set a plain text's _underscored words_ in italics.
 * @param {Book} book
 * @param {Span} span
 * @returns {Mark[]}
 */
export function italics(book, span) {
  const text = book.text(span);
  return [...text.matchAll(ITALIC)].flatMap((match) => {
    const { start, end } = spanOf(match, span);
    return [
      { start, end, class: "italic" },
      { start, end: start + 1, class: "unprinted" },
      { start: end - 1, end, class: "unprinted" },
    ];
  });
}

/**
 * A sentence that leads to its place in the text.
 * @param {string} href
 * @param {Child} words
 * @param {(string | false | null | undefined)[]} credits
 */
function quotation(href, words, credits) {
  const credit = html("cite", {}, credits.filter(Boolean).join(" · ") || "In the text");
  return html("a", { class: "quotation", href }, html("span", { class: "words" }, words), credit);
}

/**
 * @param {Book} book
 * @param {Evidence} evidence a sentence, or some words of one
 * @param {(string | null | undefined)[]} about the ids of the characters whose mentions are marked
 */
export function evidence(book, evidence, about = [evidence.source, evidence.target]) {
  if (!book.holds(evidence)) return null;
  const sentence = book.sentencesAround(evidence);
  const key = keyWord(book, sentence, evidence);
  const shown = around(book, sentence, (key ?? evidence).start);
  /** @type {Mark[]} */
  const marks = within(book.mentions, shown)
    .filter((mention) => about.includes(mention.character))
    .map((mention) => {
      const character = book.character(mention.character);
      return {
        ...mention,
        class: `mention ${hue(character)} ${mention.sure ? "" : "unsure"}`,
        title: character?.name,
      };
    });
  if (key) marks.push({ ...key, class: "verb" });
  const words = marked(book, shown, [...marks, ...italics(book, shown)]);
  return quotation(
    textAt(sentence),
    [shown.start > sentence.start && "…", words, shown.end < sentence.end && "…"],
    [
      shortened(book.chapters[book.chapterAt(sentence.start)]?.title ?? "", LONGEST_CHAPTER_TITLE),
      evidence.speaker && `said by ${book.name(evidence.speaker)}`,
      unreality(evidence.status),
      evidence.sure === false && "unsure",
    ],
  );
}

/**
 * A quotation without its speaker, for a list that has already named them.
 * @param {Quote} quote
 */
export function bare({ start, end }) {
  return { start, end };
}

/**
 * @param {Book} book
 * @param {Evidence[]} items
 * @param {string[]} [about]
 */
export function evidenceList(book, items, about, shown = 3) {
  const held = items.filter((item) => book.holds(item));
  const list = growingList(held, (item) => evidence(book, item, about), shown, "quotations");
  if (held.length < items.length)
    list.append(note(`This page leaves out ${count(items.length - held.length, "sentence")}.`));
  return list;
}

/**
 * Where a sentence has the word that makes it evidence: at a known place, or in a form that begins alike.
 * @param {Book} book
 * @param {Span} sentence
 * @param {Evidence} evidence
 */
function keyWord(book, sentence, { verbStart, verbEnd, word }) {
  if (verbStart !== undefined && verbEnd !== undefined) return { start: verbStart, end: verbEnd };
  const match = [...book.text(sentence).matchAll(WORD)].find(([found]) =>
    isFormOf(found, word?.split(" ")[0] ?? ""),
  );
  return match && spanOf(match, sentence);
}

/**
 * @param {string} found
 * @param {string} word
 */
function isFormOf(found, word) {
  const stem = word.toLowerCase().replace(/(?<=...)[ey]$/, "");
  return stem.length > 2 && found.toLowerCase().startsWith(stem);
}

/**
 * @param {RegExpExecArray} match in the text of `span`
 * @param {Span} span
 */
function spanOf(match, span) {
  const start = span.start + [...match.input.slice(0, match.index)].length;
  return { start, end: start + [...match[0]].length };
}

/**
 * A sentence that the server found, in any document.
 * @param {Passage} passage
 * @param {boolean} elsewhere whether to name the document
 * @param {string} sought words to mark
 */
export function foundPassage(passage, elsewhere, sought = "") {
  const withMarks = (/** @type {string} */ text) =>
    text
      .split(WORD)
      .map((part) =>
        sought.split(" ").some((word) => isFormOf(part, word)) ? html("span", { class: "verb" }, part) : part,
      );
  const words = passage.text
    .split(ITALIC)
    .map((part, n) => html("span", { class: n % 2 > 0 && "italic" }, withMarks(part)));
  const credits = [
    elsewhere && passage.document,
    passage.chapter_title,
    passage.speaker && `said by ${passage.speaker}`,
  ];
  return quotation(textAt(passage, { doc: passage.document }), words, credits);
}

/**
 * As much of a sentence as is worth quoting around a position, in whole words.
 * @param {Book} book
 * @param {Span} sentence
 * @param {number} position
 */
function around(book, sentence, position) {
  let start = Math.max(sentence.start, Math.min(position - LONGEST / 2, sentence.end - LONGEST));
  let end = Math.min(sentence.end, start + LONGEST);
  const letters = [...book.text({ start, end })];
  const last = letters.findLastIndex((letter) => /\s/.test(letter));
  if (end < sentence.end && last > 0) end = start + last;
  if (start > sentence.start) start += letters.findIndex((letter) => /\s/.test(letter)) + 1;
  return { start, end };
}
