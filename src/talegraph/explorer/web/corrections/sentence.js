// Correcting what was read in one sentence.

import { field } from "../elements/controls.js";
import { section } from "../elements/dom.js";
import { within } from "../lists.js";
import { shortened } from "../wording.js";
import { actions, choice, folded, form, person, words } from "./forms.js";
import { boundaryCorrection } from "./scenes.js";

/** @import { Book } from "../data/book.js" */

/**
 * @param {Book} book
 * @param {Quote} quote
 */
export function quoteCorrections(book, quote) {
  if (!book.correctable) return null;
  const position = quote.start;
  const speaker = person(book, "Really said by", { near: quote, nobody: "Someone unknown" });
  function more() {
    const hearer = person(book, "Really said to", { near: quote, nobody: "Nobody known" });
    return [
      form(book, "Set addressee", [hearer.element], () => hearer.about({ action: "addressee", position })),
      actions(book, { "Not speech": { action: "no-speech", names: [], position } }),
    ];
  }
  return [
    form(book, "Set speaker", [speaker.element], () => speaker.about({ action: "speaker", position })),
    folded("Said to someone else, or not speech", more),
  ];
}

/**
 * @param {Book} book
 * @param {Relation} relation
 */
export function edgeCorrections(book, { source, target, phrase: value, verbStart: position }) {
  if (!book.correctable) return null;
  const reversed = { action: "edge", names: [target, source], value, position };
  const rejected = { action: "no-edge", names: [source, target], value, position };
  return source === target
    ? actions(book, { "Not so": rejected })
    : actions(book, { "Not so": rejected, "The other way": reversed });
}

/**
 * @param {Book} book
 * @param {Span} sentence
 */
export function sentenceCorrections(book, sentence) {
  if (!book.correctable) return null;
  return section(
    "Correct this sentence",
    folded("Whom a word means", () => meaning(book, sentence)),
    folded("Speech that was missed", () => speech(book, sentence)),
    folded("Add or change who does what", () => edge(book, sentence)),
    folded("It tells a main event", () => event(book, sentence)),
    folded("It shows a tie", () => tie(book, sentence)),
    boundaryCorrection(book, sentence),
  );
}

/**
 * Each word, and as a menu's wording with those that follow it.
 * @param {Book} book
 * @param {Span} span
 */
function wordsOf(book, span) {
  const text = book.text(span);
  /** @param {number} units */
  const position = (units) => span.start + [...text.slice(0, units)].length;
  return [...text.matchAll(/[\p{L}\p{M}\p{N}]+/gu)].map((match) => ({
    start: position(match.index),
    end: position(match.index + match[0].length),
  }));
}

/**
 * A menu of some spans of a sentence, each shown with the words that follow it.
 * @param {Book} book
 * @param {Span} sentence
 * @param {Span[]} spans
 * @param {number} [chosen]
 */
function spanChoice(book, sentence, spans, chosen) {
  const options = spans.map((span, n) => [
    n,
    shortened(`[${book.text(span)}]${book.text({ start: span.end, end: sentence.end })}`, 40),
  ]);
  const select = choice(options, chosen);
  return { select, span: () => spans[Number(select.value)] };
}

/**
 * @param {Book} book
 * @param {Span} sentence
 */
function meaning(book, sentence) {
  const mentions = new Map(
    within(book.mentions, sentence).map((each) => [`${each.start} ${each.end}`, each]),
  );
  const known = [...mentions.values()];
  const others = wordsOf(book, sentence).filter(
    ({ start }) => !known.some((m) => m.start <= start && start < m.end),
  );
  const word = spanChoice(book, sentence, [...known, ...others]);
  const meant = person(book, "Really means", { near: sentence, nobody: "Nobody" });
  return form(book, "Set meaning", [field("The word", word.select), meant.element], () =>
    meant.about({ action: "mention", position: word.span().start, end: word.span().end }),
  );
}

/**
 * It can run on to the end of the paragraph.
 * @param {Book} book
 * @param {Span} sentence
 */
function speech(book, sentence) {
  const paragraph = book.paragraphs.find(({ end }) => sentence.start < end) ?? sentence;
  const rest = { start: sentence.start, end: paragraph.end };
  const own = wordsOf(book, sentence);
  const [first, last] = [
    spanChoice(book, rest, own, 0),
    spanChoice(book, rest, wordsOf(book, rest), own.length - 1),
  ];
  const speaker = person(book, "Spoken by", { near: sentence, nobody: "Let talegraph decide" });
  const fields = [field("First word", first.select), field("Last word", last.select), speaker.element];
  return form(book, "Add speech", fields, () =>
    speaker.about({ action: "speech", position: first.span().start, end: last.span().end }),
  );
}

/**
 * @param {Book} book
 * @param {Span} sentence
 */
function edge(book, sentence) {
  const [source, target] = ["Who", "To whom"].map((label) => person(book, label, { near: sentence }));
  const verb = words("Does what, as “smile at”", "");
  return form(book, "Set action", [source.element, verb.element, target.element], () => [
    {
      action: "edge",
      names: [...source.names(), ...target.names()],
      value: verb.value(),
      position: sentence.start,
    },
  ]);
}

/**
 * @param {Book} book
 * @param {Span} sentence
 */
function event(book, sentence) {
  const [source, target] = ["Who", "Whom"].map((label) => person(book, label, { near: sentence }));
  const kind = choice(Object.entries(book.data.plotKinds ?? {}));
  kind.onchange = () => Object.assign(target.select, { disabled: kind.value === "die" });
  const names = () => [...source.names(), ...(target.select.disabled ? [] : target.names())];
  return form(book, "Add event", [source.element, field("What happens", kind), target.element], () => [
    { action: "plot", names: names(), value: kind.value, position: sentence.start },
  ]);
}

/**
 * @param {Book} book
 * @param {Span} sentence
 */
function tie(book, sentence) {
  const [source, target] = ["Who", "Of whom"].map((label) => person(book, label, { near: sentence }));
  const role = words("Is the", "", book.data.roles);
  return form(book, "Add tie", [source.element, role.element, target.element], () => [
    {
      action: "add-tie",
      names: [...source.names(), ...target.names()],
      value: role.value(),
      position: sentence.start,
    },
  ]);
}
