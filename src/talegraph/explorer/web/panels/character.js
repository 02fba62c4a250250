// A character's page.

import { characterCorrections } from "../corrections/cast.js";
import { barCells, barList, chapterAxis, presence } from "../elements/charts.js";
import { growingList, html, note, section } from "../elements/dom.js";
import { bare, evidenceList, hue } from "../elements/passages.js";
import { doubt, during, eventLinks, lifetime, scenesLink } from "../elements/story.js";
import { groups, sum, within } from "../lists.js";
import { place, textAt } from "../navigation/address.js";
import { count, number, percent } from "../wording.js";

/** @import { Book } from "../data/book.js" */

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
  const events = during(book.data.plot, range, character.id);
  return [
    html("h2", {}, html("span", { class: `name ${colour}` }, character.name)),
    character.narrator && note("The narrator"),
    aliases(book, character),
    !range.all && note(`In ${range.name}`),
    figures(book, character, range),
    ties(book, character, range),
    events.length > 0 && section("Main events", eventLinks(book, events)),
    section(
      "Mentions",
      presence(book, character.mentions, { noun: "mention", ...chart }),
      chapterAxis(book),
      scenesLink(book, range, character.id),
    ),
    partners(book, character, edges, range),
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
 * @param {ReturnType<Book["range"]>} range
 */
function figures(book, character, range) {
  const { id } = character;
  const [mentions, quotes] = [within(character.mentions, range), within(character.quotes, range)];
  /** @param {Character} speaker */
  const spoken = (speaker) =>
    sum(speaker.words, ([index, words]) =>
      range.all || (range.first <= index + 1 && index < range.last) ? words : 0,
    );
  const words = spoken(character);
  const share = words / (sum(book.characters, spoken) || 1);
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
 * Who is what to them.
 * @param {Book} book
 * @param {Character} character
 * @param {Span} range
 */
function ties(book, { id }, range) {
  /** @param {Tie} tie */
  function row(tie) {
    const [other, role] = tie.source === id ? [tie.target, tie.converse] : [tie.source, tie.role];
    const who = html("span", {}, book.name(other), " ", html("small", {}, lifetime(book, tie)), doubt(tie));
    return html(
      "a",
      { class: !tie.sure && "unsure", href: place({ who: id, with: other }) },
      html("i", {}, role),
      who,
    );
  }
  const own = during(book.data.ties, range, id);
  return own.length > 0 && section("Ties", growingList(own, row, 8, "ties"));
}

/**
 * Everyone they have to do with: events, quotations either way and paragraphs together.
 * @param {Book} book
 * @param {Character} character
 * @param {Edge[]} edges
 * @param {Span} range
 */
function partners(book, { id }, edges, range) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  /** @type {(ids: string[], times: number) => void} */
  const add = ([first, second], times) => {
    const other = first === id ? second : first;
    if (times && (first === id || second === id)) totals.set(other, (totals.get(other) ?? 0) + times);
  };
  for (const edge of edges) add([edge.source, edge.target], edge.relations.length);
  for (const { ids, contacts } of book.data.relationships) {
    add(
      ids,
      sum(contacts, ([start, together, speeches]) =>
        range.start <= start && start < range.end ? together + speeches : 0,
      ),
    );
  }
  const rows = [...totals].sort((a, b) => b[1] - a[1]);
  /** @param {[string, number]} row */
  function link([partner, total]) {
    const cells = barCells(
      book.name(partner),
      total / rows[0][1],
      number(total),
      hue(book.character(partner)),
    );
    return html("a", { href: place({ who: id, with: partner }) }, cells);
  }
  const explanation = note("Events, things said and paragraphs together");
  return (
    rows.length > 0 &&
    section("Has most to do with", explanation, growingList(rows, link, 6, "bars partners"))
  );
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
