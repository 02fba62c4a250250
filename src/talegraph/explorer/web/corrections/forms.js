// The parts that the forms for corrections are made of.

import { button, field } from "../elements/controls.js";
import { disclosure, html } from "../elements/dom.js";
import { within } from "../lists.js";
import { save } from "./saving.js";

/** @import { Book } from "../data/book.js" */
/** @import { Child } from "../elements/dom.js" */

const [NOBODY, NEW] = ["(nobody)", "(new)"];
/** Those who are mentioned or speak within this many characters come first in a menu, at most so many. */
const [NEAR, MOST_NEAR] = [2500, 6];

/**
 * @param {Book} book
 * @param {string} action the button's words
 * @param {Child[]} fields
 * @param {() => Correction[]} corrections
 * @param {() => string} [alias] of the character to show afterwards
 */
export function form(book, action, fields, corrections, alias) {
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    save(book, element, { corrections: corrections() }, alias?.());
  }
  const element = html(
    "form",
    { class: "correction", onsubmit },
    html("div", {}, ...fields),
    html("button", {}, action),
  );
  return element;
}

/**
 * A row of buttons, each of which makes one correction.
 * @param {Book} book
 * @param {Record<string, Correction>} corrections by their buttons' words
 */
export function actions(book, corrections) {
  const buttons = Object.entries(corrections).map(([label, each]) =>
    button(label, () => save(book, element, { corrections: [each] })),
  );
  /** @type {HTMLElement} */
  const element = html("div", { class: "actions" }, buttons);
  return element;
}

/**
 * @param {string} title
 * @param {() => Child} content
 */
export function folded(title, content) {
  return disclosure(html("span", { class: "tie" }, title), content);
}

/** @param {(string | number)[]} pair a value and its wording */
function option([value, text = value]) {
  return html("option", { value }, text);
}

/**
 * @param {(string | number)[][]} options
 * @param {string | number} [chosen]
 */
export function choice(options, chosen) {
  const select = html(
    "select",
    { required: true },
    chosen === undefined && option(["", "Choose…"]),
    options.map(option),
  );
  select.value = String(chosen ?? "");
  return select;
}

/**
 * A text field that offers some words.
 * @param {string} label
 * @param {string} value
 * @param {string[]} [offers]
 */
export function words(label, value, offers = []) {
  const list = html(
    "datalist",
    { id: `offers-${crypto.randomUUID()}` },
    offers.map((offer) => option([offer])),
  );
  const input = html("input", { required: true, value, list: list.id, autocomplete: "off" });
  return { element: [field(label, input), list], input, value: () => input.value.trim() };
}

/**
 * A menu of the cast in alphabetical order, after those who are `near` a place in the text.
 * With words for `nobody`, it also offers that, and someone who is not in the cast yet.
 * @param {Book} book
 * @param {string} label
 * @param {{near?: Span, nobody?: string, but?: Character}} [options]
 */
export function person(book, label, { near, nobody, but } = {}) {
  const everyone = book.characters
    .filter((each) => each !== but)
    .sort((a, b) => a.name.localeCompare(b.name));
  /** @type {(label: string, people: Character[]) => Child} */
  const group = (label, people) =>
    people.length > 0 &&
    html(
      "optgroup",
      { label },
      people.map(({ id, name }) => option([id, name])),
    );
  const select = choice(
    nobody
      ? [
          [NOBODY, nobody],
          [NEW, "Someone not in the cast…"],
        ]
      : [],
  );
  select.append(
    ...[group("Near here", near ? nearby(book, near) : []), group("Everyone", everyone)].filter(
      (each) => each instanceof Node,
    ),
  );
  const called = html("input");
  const naming = Object.assign(field("What the text calls them", called), { hidden: true });
  select.addEventListener("change", () => {
    called.required = select.value === NEW;
    naming.hidden = !called.required;
  });
  const names = () =>
    select.value === NOBODY ? [] : [select.value === NEW ? called.value.trim() : select.value];
  return {
    element: [field(label, select), naming],
    select,
    names,
    /** @param {Omit<Correction, "names">} correction which is about whoever is chosen */
    about: (correction) => [
      ...(select.value === NEW ? [{ action: "add", names: names() }] : []),
      { ...correction, names: names() },
    ],
  };
}

/**
 * @param {Book} book
 * @param {Span} span
 */
function nearby(book, { start, end }) {
  const around = { start: start - NEAR, end: end + NEAR };
  const signs = [
    ...within(book.mentions, around),
    ...within(book.quotes, around).map((quote) => ({ ...quote, character: quote.speaker })),
  ].sort((a, b) => Math.abs(a.start - start) - Math.abs(b.start - start));
  const ids = [...new Set(signs.map((sign) => sign.character))];
  return ids.flatMap((id) => book.character(id) ?? []).slice(0, MOST_NEAR);
}
