// Corrections, which the server saves to the library. A page that was opened from disk offers none.

import { otherNames } from "../data/book.js";
import { request, served } from "../data/source.js";
import { button, field } from "../elements/controls.js";
import { disclosure, fill, growingList, html, note, problem, section, whenReady } from "../elements/dom.js";
import { count, shortened } from "../wording.js";

/** @import { Book } from "../data/book.js" */

/**
 * Make a change and announce it, or say beside `origin` why it was refused.
 * @param {HTMLElement} origin
 * @param {() => Promise<unknown>} change
 * @param {string} [alias] of the character to show afterwards
 */
async function save(origin, change, alias) {
  const status = origin.querySelector(":scope > output") ?? origin.appendChild(html("output"));
  fill(status, note("Saving…"));
  document.body.inert = true;
  try {
    await change();
    dispatchEvent(new CustomEvent("corrected", { detail: alias }));
  } catch (error) {
    fill(status, problem(/** @type {Error} */ (error)));
    document.body.inert = false;
  }
}

/**
 * @param {Book} book
 * @param {Correction} correction
 */
function post(book, correction) {
  const body = JSON.stringify({ ...correction, document: book.data.id });
  return request(
    "corrections",
    {},
    { method: "POST", headers: { "Content-Type": "application/json" }, body },
  );
}

/**
 * A form with one field.
 * @param {Book} book
 * @param {string[]} wording the field's label and the button's
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {(value: string) => Correction & {show?: string}} correction
 */
function form(book, [label, action], control, correction) {
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const { show, ...change } = correction(control.value.trim());
    save(element, () => post(book, change), show);
  }
  const element = html(
    "form",
    { class: "correction", onsubmit },
    field(label, control),
    html("button", {}, action),
  );
  return element;
}

/** @param {string[]} names */
function choice(names) {
  const options = names.map((name) => html("option", { value: name }, name));
  return html("select", { required: true }, html("option", { value: "" }, "Choose…"), options);
}

/**
 * @param {Book} book
 * @param {Character} character
 */
export function characterCorrections(book, character) {
  if (!served) return null;
  const { name } = character;
  const others = book.characters.filter((other) => other !== character).map((other) => other.name);
  const aliases = otherNames(character);
  /** @type {() => unknown} */
  const drop = () => save(element, () => post(book, { action: "drop", names: [name] }));
  const element = section(
    "Correct this character",
    form(book, ["Name", "Rename"], html("input", { required: true, value: name }), (renamed) => ({
      action: "rename",
      names: [name, renamed],
      show: renamed,
    })),
    others.length > 0 &&
      form(book, ["Is the same as", "Merge"], choice(others), (other) => ({
        action: "merge",
        names: [name, other],
        show: name,
      })),
    aliases.length > 0 &&
      form(book, ["Is not the one called", "Split"], choice(aliases), (alias) => ({
        action: "split",
        names: [alias],
        show: alias,
      })),
    button("Not a character", drop),
  );
  return element;
}

/**
 * @param {Book} book
 * @param {Quote} quote
 */
export function speakerCorrection(book, quote) {
  const speakers = choice(book.characters.map((character) => character.name));
  const correction = (/** @type {string} */ name) => ({
    action: "speaker",
    names: [name],
    position: quote.start,
  });
  return served && form(book, ["Really said by", "Set speaker"], speakers, correction);
}

/**
 * The decisions that are worth a look, and the corrections made so far.
 * @param {Book} book
 */
export function review(book) {
  /** @param {BookData["doubts"][number]} doubt */
  function doubtRow({ action, names, reason }) {
    const question =
      action === "merge" ? `Are ${names.join(" and ")} one person?` : `Is ${names.join(", ")} someone else?`;
    const act = () => save(row, () => post(book, { action, names }));
    const row = html("div", { class: "decision" }, html("p", {}, question, " ", html("small", {}, reason)));
    if (served) row.append(button(`Yes, ${action}`, act));
    return row;
  }
  const { doubts } = book.data;
  const title = html("span", { class: "tie" }, `${count(doubts.length, "close call")} about who is who`);
  return [
    doubts.length > 0 && disclosure(title, () => growingList(doubts, doubtRow, 6)),
    served && history(book),
  ];
}

/** @param {Book} book */
function history(book) {
  /** @param {SavedCorrection} saved */
  function savedRow({ number, correction, words }) {
    /** @type {() => unknown} */
    const undo = () => save(row, () => request(`corrections/${number}`, {}, { method: "DELETE" }));
    const what = [
      `${correction.action}: ${correction.names.join(correction.action === "rename" ? " → " : ", ")} `,
      html("small", {}, shortened(words, 40)),
    ];
    const row = html("div", { class: "decision" }, html("p", {}, what), button("Undo", undo));
    return row;
  }
  return whenReady("", request("corrections"), (/** @type {SavedCorrection[]} */ all) => {
    const own = all.filter((saved) => [null, book.data.id].includes(saved.document));
    return (
      own.length > 0 && section("Your corrections, the latest first", growingList(own.reverse(), savedRow, 3))
    );
  });
}
