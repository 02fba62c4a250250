// A pair's page: how they are related, what each does to the other, and how that changes.

import { textAt } from "../address.js";
import { barList, chapterAxis, chapterChart, columns, presence, shares } from "../charts.js";
import { disclosure, html, note, section, svg } from "../dom.js";
import { evidenceOf } from "../edges.js";
import { bisect, largest, sum, within } from "../lists.js";
import { bare, characterLink, claim, evidence, evidenceList, hue } from "../passages.js";
import { count, listed } from "../wording.js";

/** @import { Book } from "../book.js" */

/**
 * @param {Book} book
 * @param {Address} address
 * @param {Character} first
 * @param {Character} second
 * @param {Edge[]} edges
 */
export function pairPanel(book, address, first, second, edges) {
  const ids = [first.id, second.id];
  const pair = book.data.relationships.find((each) => ids.every((id) => each.ids.includes(id)));
  const ways = [
    [first, second],
    [second, first],
  ].map(([from, to]) => ({
    from,
    to,
    edges: edges.filter((edge) => edge.source === from.id && edge.target === to.id),
    quotes: within(from.quotes, book.range(address)).filter((quote) => quote.addressees.includes(to.id)),
  }));
  const most = largest(ways.flatMap((way) => way.edges.map((edge) => edge.relations.length)));
  const clicked = ways[0].edges.find((edge) => edge.name === address.edge);
  const sides = ids.flatMap((id) => pair?.sides.filter((side) => side.source === id) ?? []);
  return [
    html("h2", {}, characterLink(first), " and ", characterLink(second)),
    pair && note(`A ${pair.category} relationship`),
    pair?.ties.map((tie) => tieRow(book, tie)),
    clicked &&
      html(
        "section",
        { class: "clicked" },
        html("p", { class: "claim" }, claim(book, clicked, clicked.name)),
        evidenceList(book, evidenceOf([clicked]), ids, 2),
      ),
    pair && pair.together.length > 0 && together(book, pair),
    sides.map((side) => feelings(book, side)),
    ways.map((way) => deeds(book, way, most)),
  ];
}

/**
 * @param {Book} book
 * @param {Tie} tie
 */
function tieRow(book, { source, target, role, basis, evidence: sentences }) {
  const claim = `${book.name(source)} is ${book.name(target)}’s ${role}`;
  const summary = html(
    "span",
    { class: "tie" },
    claim,
    " ",
    basis === "inferred" && html("small", {}, basis),
  );
  return disclosure(summary, () => evidenceList(book, sentences, [source, target]));
}

/**
 * @param {Book} book
 * @param {Relationship} pair
 */
function together(book, pair) {
  const meetings = pair.together.flatMap(([start, times]) => Array(times).fill({ start, end: start + 1 }));
  const chart = presence(book, meetings, { noun: "paragraph", class: "hue-none tall" });
  return section("In the scene together", chart, chapterAxis(book));
}

/**
 * @param {Book} book
 * @param {Side} side
 */
function feelings(book, { source, target, tone, signs, turns }) {
  const parts = book.byPart(signs);
  const [warm, cold] = [1, -1].map((way) =>
    parts.map((found) => sum(found, (sign) => (way * sign.warmth > 0 ? sign.warmth : 0))),
  );
  const most = largest([...warm, ...cold].map(Math.abs));
  /** @param {number[]} values */
  const heights = (values) => shares(values, most).map((share) => share / 2);
  const rules = turns.map((turn) => {
    const x = bisect(book.parts, turn.start, (part) => part.start) - 0.5;
    return svg("line", { class: "turn", x1: x, x2: x, y2: 1 });
  });
  const chart = chapterChart(
    book,
    {
      label: `What ${book.name(source)} feels for ${book.name(target)}, by chapter`,
      class: "diverging",
      describe: (part) => listed([...new Set(parts[part].map((sign) => sign.word))], 3) || "no sign",
      link: (part) => (parts[part].length ? textAt(parts[part][0]) : ""),
    },
    [
      svg("line", { x2: parts.length, y1: 0.5, y2: 0.5 }),
      ...rules,
      columns(heights(warm), 0.5, "warm"),
      columns(heights(cold), 0.5, "cold"),
    ],
  );
  const key = [
    html("span", { class: "key warm" }, "warm, above"),
    html("span", { class: "key cold" }, "cold, below"),
  ];
  return section(
    `${book.name(source)}’s feelings: ${tone}`,
    note(key),
    chart,
    chapterAxis(book),
    turns.map((turn) => [
      html("p", { class: "claim" }, turn.warmer ? "Turns warmer" : "Turns colder"),
      evidence(book, turn, [source, target]),
    ]),
    disclosure(html("span", { class: "tie" }, count(signs.length, "sign")), () =>
      evidenceList(book, signs, [source, target]),
    ),
  );
}

/**
 * @param {Book} book
 * @param {{from: Character, to: Character, edges: Edge[], quotes: Quote[]}} way
 * @param {number} most
 */
function deeds(book, { from, to, edges, quotes }, most) {
  const bars = edges.map((edge) => {
    const phrases = [...new Set(edge.relations.map((r) => r.phrase))].filter(
      (phrase) => phrase !== edge.name,
    );
    return {
      label: [edge.name, " ", html("small", {}, listed(phrases, 3))],
      value: edge.relations.length,
      class: hue(from),
      content: () => evidenceList(book, evidenceOf([edge])),
    };
  });
  const speeches = () => evidenceList(book, quotes.map(bare), [to.id]);
  return section(
    `${from.name} → ${to.name}`,
    bars.length ? barList(bars, 6, most) : note("No events in this direction pass the filters."),
    quotes.length > 0 &&
      disclosure(
        html("span", { class: "tie" }, `Speaks to ${to.name} ${count(quotes.length, "time")}`),
        speeches,
      ),
  );
}
