// The panel beside the text: what was read in one sentence.

import { edgeCorrections, quoteCorrections, sentenceCorrections } from "../corrections/sentence.js";
import { graphOf } from "../data/concepts.js";
import { request, served } from "../data/source.js";
import { html, note, section, whenReady } from "../elements/dom.js";
import { characterLink, claim, hue } from "../elements/passages.js";
import { doubt } from "../elements/story.js";
import { bisect, groups, within } from "../lists.js";
import { changed, place } from "../navigation/address.js";
import { kindOfAction, shortened, unreality } from "../wording.js";

/** @import { Book } from "../data/book.js" */

const KEY = "Its conceptual graph: each verb, with who acts (agent) and who or what is acted on (patient).";

/**
 * @param {Book} book
 * @param {number} index
 */
export function sentencePanel(book, index) {
  const sentence = book.sentences[index];
  const first = bisect(book.quotes, sentence.start, (quote) => quote.end);
  const quotes = book.quotes.slice(
    first,
    bisect(book.quotes, sentence.end - 1, (quote) => quote.start),
  );
  const relations = within(book.relations, sentence);
  const people = groups(within(book.mentions, sentence), (mention) => mention.character);
  /** @param {ConceptualGraph} graph */
  const read = (graph) =>
    graph.concepts.length > 0 && section("How it was read", note(KEY), drawing(book, graph));
  const where = { document: book.data.id, position: String(sentence.start) };
  return [
    html("h2", {}, "This sentence"),
    html(
      "p",
      { class: "steps" },
      step("← Previous", book.sentences[index - 1]),
      step("Next →", book.sentences[index + 1]),
    ),
    quotes.length > 0 &&
      section(
        "Speaker",
        quotes.map((quote) => speaker(book, quote, quotes.length > 1)),
      ),
    relations.length > 0 &&
      section(
        "Who does what",
        relations.map((relation) => [edge(book, relation), edgeCorrections(book, relation)]),
      ),
    people.length > 0 &&
      section(
        "Who is meant",
        people.map(([id, mentions]) => meant(book, id, mentions)),
      ),
    sentenceCorrections(book, sentence),
    served && book.data.id !== undefined && !book.data.graphs
      ? whenReady("", request("sentence", where), read)
      : read(graphOf(book, index)),
  ];
}

/**
 * @param {string} label
 * @param {Span | undefined} span
 */
export function step(label, span) {
  return span ? html("a", { href: changed({ at: `${span.start}-${span.end}` }) }, label) : html("span");
}

/**
 * @param {Book} book
 * @param {Quote} quote
 * @param {boolean} quoting its opening words, to tell it from another
 */
function speaker(book, quote, quoting) {
  const who = book.character(quote.speaker);
  const to =
    quote.addressees.length > 0 && ` to ${quote.addressees.map((id) => book.name(id)).join(" and ")}`;
  const line = html(
    "p",
    {},
    quoting && html("i", {}, `${shortened(book.text(quote), 36)} `),
    who ? [characterLink(who), to, doubt(quote)] : "Not known",
    " ",
    html("small", {}, quote.reason),
  );
  return [line, ...(quoteCorrections(book, quote) ?? [])];
}

/**
 * @param {Book} book
 * @param {Relation} relation
 */
function edge(book, { source, target, phrase, label, supersense, status, sure }) {
  const details = [label !== phrase && label, kindOfAction(supersense), unreality(status)].filter(Boolean);
  const words = [claim(book, { source, target }, phrase), " "];
  const link = { class: "claim", href: place({ who: source, with: target }) };
  return html("a", link, html("span", {}, words, html("small", {}, details.join(" · ")), doubt({ sure })));
}

/**
 * @param {Book} book
 * @param {string} id
 * @param {Mention[]} mentions
 */
function meant(book, id, mentions) {
  const character = book.character(id);
  const words = [...new Set(mentions.map((mention) => book.text(mention) + (mention.sure ? "" : "?")))].join(
    ", ",
  );
  return character && html("p", {}, characterLink(character), " ", html("small", {}, words));
}

/**
 * A graph as branches from its predicates: boxes for concepts, ovals for roles. A concept that has
 * already been drawn is dashed.
 * @param {Book} book
 * @param {ConceptualGraph} graph
 */
function drawing(book, { concepts, links }) {
  const drawn = new Set();
  /** @type {(index: number) => HTMLElement} */
  const branch = (index) => {
    const { word, status } = concepts[index];
    const again = drawn.has(index);
    drawn.add(index);
    const character = book.byName.get(word);
    const kind = `concept ${status ? "predicate" : ""} ${character ? `person ${hue(character)}` : ""}`;
    const box = html("span", { class: again ? `${kind} again` : kind }, word);
    if (status && status !== "asserted") box.append(" ", html("small", {}, unreality(status)));
    const arcs = (again ? [] : links.filter((link) => link.head === index)).map(
      ({ role, preposition, dependant }) => {
        const name = role === "oblique" ? preposition || "with regard to" : `${role} ${preposition}`;
        return html("li", {}, html("span", { class: "role" }, name), branch(dependant));
      },
    );
    return html("div", { class: "branch" }, box, arcs.length > 0 && html("ul", {}, arcs));
  };
  const dependants = new Set(links.map((link) => link.dependant));
  const order = [...concepts.keys()].sort((a, b) => Number(dependants.has(a)) - Number(dependants.has(b)));
  return html(
    "div",
    { class: "conceptual-graph", tabindex: 0 },
    order.map((index) => !drawn.has(index) && branch(index)),
  );
}
