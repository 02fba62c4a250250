// One document, unpacked from its columns. Positions count code points, as they do in Python and in exports.

import { bisect, clamp, within } from "../lists.js";
import { folded, numbering, shortened } from "../wording.js";
import { rows } from "./columns.js";

/** A text without chapters is charted in this many equal parts. */
const PARTS = 20;

export class Book {
  #text;
  /** The positions of the code points that take two units of a JavaScript string. */
  #astral;
  /** Whether the library has been corrected since this was loaded. */
  outdated = false;

  /** @param {BookData} data */
  constructor(data) {
    this.data = data;
    this.#text = inPlace(data.texts);
    this.#astral = [...this.#text.matchAll(/[\ud800-\udbff]/g)].map((match, before) => match.index - before);
    this.whole = { start: 0, end: data.length };
    this.correctable = data.revision !== undefined;
    this.unit = data.books ? "book" : "chapter";
    this.chapters = titled(rows(data.chapters), !data.books);
    this.parts = this.chapters.length > 1 ? this.chapters : equalParts(this.whole.end);
    this.paragraphs = rows(data.paragraphs);
    this.sentences = rows(data.sentences);
    /** @type {Character[]} */
    this.characters = data.characters.map((character) => ({ ...character, mentions: [], quotes: [] }));
    this.byId = new Map(this.characters.map((character) => [character.id, character]));
    this.byName = new Map(this.characters.map((character) => [character.name, character]));
    this.mentions = rows(data.mentions);
    this.traits = rows(data.traits);
    this.quotes = rows(data.quotes);
    this.relations = rows(data.relations);
    this.scenes = rows(data.scenes);
    this.placeMentions = rows(data.placeMentions);
    for (const mention of this.mentions) this.character(mention.character)?.mentions.push(mention);
    for (const quote of this.quotes) this.character(quote.speaker)?.quotes.push(quote);
  }

  /** @param {string | null | undefined} id */
  character(id) {
    return this.byId.get(id ?? "");
  }

  /** @param {string | null} id */
  name(id) {
    return this.character(id)?.name ?? "";
  }

  /** @param {Span} span */
  text({ start, end }) {
    /** @param {number} position */
    const units = (position) => position + bisect(this.#astral, position - 1, (astral) => astral);
    return this.#text.slice(units(start), units(end));
  }

  /**
   * Whether the page has the sentence in which a span starts.
   * @param {Span} span
   */
  holds({ start }) {
    const sentence = this.sentences[this.sentenceAt(start)];
    return !this.data.excerpted || (sentence?.start <= start && start < sentence.end);
  }

  /**
   * Who characters of the whole book are to the reader, at a position.
   * @param {string[]} ids
   * @param {number} position
   */
  meant(ids, position) {
    const { seeming } = this.data;
    return seeming ? ids.flatMap((id) => seeming.id(id, position) ?? []) : ids;
  }

  /**
   * The index of the chapter that holds a position, or -1 before the first.
   * @param {number} position
   */
  chapterAt(position) {
    return bisect(this.chapters, position, (chapter) => chapter.start) - 1;
  }

  /** @param {number} position */
  partAt(position) {
    return this.parts[Math.max(0, bisect(this.parts, position, (part) => part.start) - 1)];
  }

  /**
   * The whole sentences that a span lies in.
   * @param {Span} span
   */
  sentencesAround({ start, end }) {
    /** @param {number} position */
    const at = (position) => this.sentences[this.sentenceAt(position)] ?? { start, end };
    return { start: at(start).start, end: Math.max(end, at(end - 1).end) };
  }

  /** @param {number} position */
  sentenceAt(position) {
    return Math.max(0, bisect(this.sentences, position, (sentence) => sentence.start) - 1);
  }

  /**
   * The chapters that an address chooses, counted from 1, and the text that they cover.
   * @param {Address} address
   */
  range({ from, to }) {
    const total = this.chapters.length;
    const first = clamp(Number.parseInt(from ?? "", 10) || 1, 1, total);
    const last = clamp(Number.parseInt(to ?? "", 10) || total, first, total);
    const name = [...new Set([first, last])].map((number) => this.chapters[number - 1]?.brief).join(" – ");
    if (!total || (first === 1 && last === total)) return { first, last, name, all: true, ...this.whole };
    return {
      first,
      last,
      name,
      all: false,
      start: this.chapters[first - 1].start,
      end: this.chapters[last - 1].end,
    };
  }

  /**
   * This document and the chosen chapters, as the server is told them.
   * @param {Address} address
   */
  selection(address) {
    const { first, last, all } = this.range(address);
    return {
      document: this.data.id,
      ...((!all || this.data.opening) && { first: String(first), last: String(last) }),
    };
  }

  /**
   * Items in text order, dealt into the chapters.
   * @template {Span} Item
   * @param {Item[]} items
   */
  byPart(items) {
    return this.parts.map((part) => within(items, part));
  }
}

/**
 * A character's aliases, apart from the name that is shown.
 * @param {Character} character
 */
export function otherNames({ name, aliases }) {
  return aliases.map(([alias]) => alias).filter((alias) => alias !== name);
}

/**
 * Every name of a character, folded for searching.
 * @param {Character} character
 */
export function namesOf(character) {
  return [character.name, ...otherNames(character)].map(folded);
}

/**
 * Each with a `brief` title too: its number, where that is enough to tell it from the others.
 * @param {(Span & {title: string})[]} chapters
 * @param {boolean} areNumbered
 */
function titled(chapters, areNumbered) {
  const numbers = Map.groupBy(chapters, ({ title }) => numbering(title));
  return chapters.map((chapter, index) => {
    const [title, number] = [named(chapter.title, index), numbering(chapter.title)];
    const isEnough = areNumbered && number && numbers.get(number)?.length === 1;
    return { ...chapter, title, brief: isEnough ? named(number, index) : shortened(title, 28) };
  });
}

/**
 * A chapter's title, made to stand alone where the book gives a bare number or nothing.
 * @param {string} title
 * @param {number} index
 */
function named(title, index) {
  return /^([IVXLC]*|\d+)\.?$/.test(title) ? `Chapter ${title || index + 1}` : title;
}

/**
 * The pieces of a text at their positions, with spaces for what is left out.
 * @param {BookData["texts"]} pieces
 */
function inPlace(pieces) {
  const ends = pieces.slice(0, -1).map(([start, text]) => start + [...text].length);
  return pieces.map(([start, text], n) => " ".repeat(start - (ends[n - 1] ?? 0)) + text).join("");
}

/** @param {number} length */
function equalParts(length) {
  return Array.from({ length: PARTS }, (_, n) => ({
    title: `${(100 * n) / PARTS}–${(100 * (n + 1)) / PARTS}% of the text`,
    brief: `${(100 * n) / PARTS}%`,
    start: Math.floor((length * n) / PARTS),
    end: Math.floor((length * (n + 1)) / PARTS),
  }));
}
