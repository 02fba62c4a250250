// A character's page.

import { place, textAt } from "../address.js";
import { barCells, barList, chapterAxis, presence } from "../charts.js";
import { growingList, html, note, section } from "../dom.js";
import { touches } from "../edges.js";
import { groups, largest, sum, within } from "../lists.js";
import { bare, evidenceList, hue } from "../passages.js";
import { count, number, percent } from "../wording.js";
import { characterCorrections } from "./corrections.js";

/** @import { Book } from "../book.js" */

const TRAITS = { described_as: "Described as", does: "Does", undergoes: "What others do to them" };

/**
 * @param {Book} book
 * @param {Address} address
 * @param {Character} character
 * @param {Edge[]} edges
 */
export function characterPanel(book, address, character, edges) {
  const range = book.range(address);
  const colour = hue(character);
  const chart = { class: `${colour} tall`, who: character.id };
  const quotes = within(character.quotes, range);
  return [
    html("h2", {}, html("span", { class: `name ${colour}` }, character.name)),
    character.narrator && note("The narrator"),
    aliases(book, character),
    figures(book, character),
    section("Mentions", presence(book, character.mentions, { noun: "mention", ...chart }), chapterAxis(book)),
    partners(book, character, edges),
    profile(book, character, range),
    quotes.length > 0 &&
      section(
        "Speech",
        presence(book, character.quotes, { noun: "quotation", ...chart }),
        chapterAxis(book),
        evidenceList(book, quotes.map(bare), [], 2),
      ),
    characterCorrections(book, character),
  ];
}

/**
 * @param {Book} book
 * @param {Character} character
 */
function aliases(book, character) {
  const others = character.aliases.filter(([alias]) => alias !== character.name);
  if (!others.length) return null;
  const named = character.mentions.filter((mention) => mention.form !== "pronoun");
  const uses = Map.groupBy(named, (mention) => book.text(mention).replace(/\s+/g, " "));
  const links = others.flatMap(([alias, reason]) => {
    const first = uses.get(alias)?.[0];
    return [", ", html("a", { href: first && textAt(first, { who: character.id }), title: reason }, alias)];
  });
  return note("Also called ", links.slice(1));
}

/**
 * @param {Book} book
 * @param {Character} character
 */
function figures(book, { id, mentions, quotes, words }) {
  const share = words / (sum(book.characters, (character) => character.words) || 1);
  /** @type {(value: string, label: string, first: Span | undefined) => HTMLElement} */
  const figure = (value, label, first) =>
    html("a", { href: first && textAt(first, { who: id }) }, html("b", {}, value), label);
  return html(
    "div",
    { class: "figures" },
    figure(number(mentions.length), "mentions", mentions[0]),
    figure(number(quotes.length), "quotations", quotes[0]),
    figure(percent(share), `of speech, ${count(words, "word")}`, quotes[0]),
  );
}

/**
 * @param {Book} book
 * @param {Character} character
 * @param {Edge[]} edges
 */
function partners(book, { id }, edges) {
  /** @type {(link: {source: string, target: string}) => string} */
  const other = (link) => (link.source === id ? link.target : link.source);
  const ties = book.data.relationships.flatMap((pair) =>
    pair.ids.includes(id) ? pair.ties.slice(0, 1) : [],
  );
  const roles = new Map(ties.map((tie) => [other(tie), tie.source === id ? tie.converse : tie.role]));
  const shared = new Map(
    groups(
      edges.filter((edge) => touches(edge, id)),
      other,
    ),
  );
  const rows = [...new Set([...shared.keys(), ...roles.keys()])]
    .map((partner) => ({ partner, events: sum(shared.get(partner) ?? [], (edge) => edge.relations.length) }))
    .sort((a, b) => b.events - a.events);
  const most = largest(rows.map((row) => row.events)) || 1;
  /** @param {(typeof rows)[number]} row */
  function link({ partner, events }) {
    const label = [book.name(partner), " ", html("small", {}, roles.get(partner))];
    const cells = barCells(label, events / most, number(events), hue(book.character(partner)));
    return html("a", { href: place({ who: id, with: partner }) }, cells);
  }
  return rows.length > 0 && section("Events with others", growingList(rows, link, 6, "bars partners"));
}

/**
 * @param {Book} book
 * @param {Character} character
 * @param {Span} range
 */
function profile(book, character, range) {
  const own = within(book.traits, range).filter((trait) => trait.character === character.id);
  return Object.entries(TRAITS).map(([kind, title]) => {
    const words = groups(
      own.filter((trait) => trait.kind === kind),
      (trait) => trait.word,
    );
    const bars = words.map(([word, found]) => {
      const sentences = found.map(({ start, end }) => ({ start, end, verbStart: start, verbEnd: end }));
      const content = () => evidenceList(book, sentences, [character.id]);
      return { label: word, value: found.length, class: hue(character), content };
    });
    return bars.length > 0 && section(title, barList(bars, 5));
  });
}
