// A pair's page: how they are related, what each does to the other, and how that changes.

import { tieCorrections } from "../corrections/story.js";
import { evidenceOf } from "../data/edges.js";
import { barList, chapterAxis, chapterChart, columns, presence, shares } from "../elements/charts.js";
import { disclosure, html, note, section, svg } from "../elements/dom.js";
import { bare, characterLink, claim, evidence, evidenceList, hue } from "../elements/passages.js";
import { doubt, during, lifetime, scenesLink, told } from "../elements/story.js";
import { bisect, largest, sum, within } from "../lists.js";
import { textAt } from "../navigation/address.js";
import { count, listed } from "../wording.js";

/** @import { Book } from "../data/book.js" */

/** @type {Record<string, string>} those that do not explain themselves */
const TONES = { faint: "too faint to tell" };

/**
 * @param {Book} book
 * @param {Address} address
 * @param {Character} first
 * @param {Character} second
 * @param {Edge[]} edges
 */
export function pairPanel(book, address, first, second, edges) {
  const [ids, range] = [[first.id, second.id], book.range(address)];
  const events = during(book.data.plot, range, ...ids);
  const ties = during(book.data.ties, book.whole, ...ids);
  // Only Python can judge a tone, and the page has its judgement of the whole book.
  const scope = range.all ? "" : " over the whole book";
  const pair = book.data.relationships.find((each) => ids.every((id) => each.ids.includes(id)));
  const ways = [
    [first, second],
    [second, first],
  ].map(([from, to]) => ({
    from,
    to,
    edges: edges.filter((edge) => edge.source === from.id && edge.target === to.id),
    quotes: within(from.quotes, range).filter((quote) => quote.addressees.includes(to.id)),
  }));
  const most = largest(ways.flatMap((way) => way.edges.map((edge) => edge.relations.length)));
  const clicked = ways[0].edges.find((edge) => edge.name === address.edge);
  const sides = ids.flatMap((id) => pair?.sides.filter((side) => side.source === id) ?? []);
  return [
    html("h2", {}, characterLink(first), " and ", characterLink(second)),
    pair?.tone &&
      note(
        `A ${pair.category} relationship`,
        pair.sides.length > 0 && `, ${TONES[pair.tone] ?? pair.tone}${scope}`,
      ),
    ties.map((tie) => tieRow(book, tie)),
    tieCorrections(book, first, second, ties),
    clicked &&
      html(
        "section",
        { class: "clicked" },
        html("p", { class: "claim" }, claim(book, clicked, clicked.name)),
        evidenceList(book, evidenceOf([clicked]), ids, 2),
      ),
    events.length > 0 &&
      section(
        "Main events",
        events.map((event) => told(book, event)),
      ),
    pair && together(book, pair, range),
    sides.map((side) => feelings(book, side, scope)),
    ways.map((way) => deeds(book, way, most)),
  ];
}

/**
 * @param {Book} book
 * @param {Tie} tie
 */
function tieRow(book, tie) {
  const { source, target, role, basis, since, until } = tie;
  const claim = html("b", {}, `${book.name(source)} is ${book.name(target)}’s ${role}`);
  const details = [lifetime(book, tie), /^(inferred|a correction)/.test(basis) && basis]
    .filter(Boolean)
    .join(", ");
  const summary = html(
    "span",
    { class: tie.sure ? "tie" : "tie unsure" },
    claim,
    " ",
    html("small", {}, details),
    doubt(tie),
  );
  return disclosure(summary, () => [
    evidenceList(book, tie.evidence, [source, target]),
    captioned(book, "It begins", since, [source, target]),
    captioned(book, "It ends", until, [source, target]),
  ]);
}

/**
 * @param {Book} book
 * @param {Relationship} pair
 * @param {Span} range
 */
function together(book, pair, range) {
  const meetings = pair.contacts.flatMap(([start, times]) => Array(times).fill({ start, end: start + 1 }));
  const scenes = scenesLink(book, range, ...pair.ids);
  const chart = presence(book, meetings, { noun: "paragraph", class: "hue-none tall" });
  return (
    (meetings.length > 0 || scenes) &&
    section("In the scene together", meetings.length > 0 && [chart, chapterAxis(book)], scenes)
  );
}

/**
 * @param {Book} book
 * @param {Side} side
 * @param {string} scope
 */
function feelings(book, { source, target, tone, signs, turns }, scope) {
  const parts = book.byPart(signs);
  const [warm, cold] = [1, -1].map((way) =>
    parts.map((found) => sum(found, (sign) => (way * sign.warmth > 0 ? sign.warmth : 0))),
  );
  const most = largest([...warm, ...cold].map(Math.abs));
  /** @param {number[]} values */
  const heights = (values) => shares(values, most).map((share) => share / 2);
  const rules = (turns ?? []).map((turn) => {
    const x = bisect(book.parts, turn.start, (part) => part.start) - 0.5;
    return svg("line", { class: "turn", x1: x, x2: x, y2: 1 });
  });
  const chart = chapterChart(
    book,
    {
      label: `What ${book.name(source)} feels for ${book.name(target)}, by chapter`,
      class: "diverging",
      describe: (part) => listed([...new Set(parts[part].map((sign) => sign.word))], 3) || "no sign",
      link: (part, above) => {
        const sign = strongest(parts[part], (above ?? warm[part] >= -cold[part]) ? 1 : -1);
        return parts[part].length ? textAt(sign ?? parts[part][0]) : "";
      },
    },
    [
      svg("line", { x2: parts.length, y1: 0.5, y2: 0.5 }),
      ...rules,
      columns(heights(warm), 0.5, "warm"),
      columns(heights(cold), 0.5, "cold"),
    ],
  );
  /** @type {(title: string, sentence: Evidence | undefined) => (HTMLElement | null)[]} */
  const passage = (title, sentence) => captioned(book, title, sentence, [source, target]);
  const key = [
    html("span", { class: "key warm" }, "warm, above"),
    html("span", { class: "key cold" }, "cold, below"),
  ];
  return section(
    `${book.name(source)}’s feelings${tone ? `${scope}: ${TONES[tone] ?? tone}` : ""}`,
    note(key),
    chart,
    chapterAxis(book),
    turns?.map((turn) => passage(turn.warmer ? "Turns warmer" : "Turns colder", turn)),
    turns?.length === 0 && note("No turning point was found."),
    passage("At its warmest", strongest(signs, 1)),
    passage("At its coldest", strongest(signs, -1)),
    disclosure(
      html("span", { class: "tie" }, count(signs.length, "sign of feeling", "signs of feeling")),
      () => evidenceList(book, signs, [source, target]),
    ),
  );
}

/**
 * @param {Side["signs"]} signs
 * @param {number} way 1 for the warmest, -1 for the coldest
 */
function strongest(signs, way) {
  return signs.filter((sign) => way * sign.warmth > 0).sort((a, b) => way * (b.warmth - a.warmth))[0];
}

/**
 * @param {Book} book
 * @param {string} title
 * @param {Evidence | null | undefined} sentence
 * @param {string[]} ids
 */
function captioned(book, title, sentence, ids) {
  return sentence && book.holds(sentence)
    ? [html("p", { class: "claim" }, title), evidence(book, sentence, ids)]
    : [];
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
    bars.length ? barList(bars, 6, most) : note("No action in this direction passes the filters."),
    quotes.length > 0 &&
      disclosure(
        html("span", { class: "tie" }, `Speaks to ${to.name} ${count(quotes.length, "time")}`),
        speeches,
      ),
  );
}
