// Correcting who is who: a character's forms, the close calls, and the corrections made so far.

import { request } from "../data/source.js";
import { button, field } from "../elements/controls.js";
import { disclosure, fill, growingList, html, section, whenReady } from "../elements/dom.js";
import { place } from "../navigation/address.js";
import { count, shortened } from "../wording.js";
import { actions, choice, folded, form, person, words } from "./forms.js";
import { save } from "./saving.js";

/** @import { Book } from "../data/book.js" */

/**
 * @param {Book} book
 * @param {Character} character
 */
export function characterCorrections(book, character) {
  if (!book.correctable) return null;
  const names = [character.id];
  const name = words("Name", character.name);
  const pronouns = choice([["she"], ["he"], ["they"], ["it"]], character.pronouns || undefined);
  return section(
    "Correct this character",
    form(
      book,
      "Rename",
      [name.element],
      () => [{ action: "rename", names: [...names, name.value()] }],
      name.value,
    ),
    form(book, "Set pronouns", [field("Pronouns", pronouns)], () => [
      { action: "pronouns", names, value: pronouns.value },
    ]),
    book.characters.length > 1 && merging(book, character),
    character.aliases.length > 1 &&
      folded("Some of these names are someone else’s", () => splitting(book, character)),
    folded("Is the narrator", () => narrating(book, character)),
    actions(book, { "Not a character": { action: "drop", names } }),
  );
}

/**
 * @param {Book} book
 * @param {Character} character
 */
function merging(book, character) {
  const other = person(book, "Is the same as", { but: character });
  const name = choice([[character.name]], character.name);
  const naming = Object.assign(field("To be shown as", name), { hidden: true });
  other.select.addEventListener("change", () => {
    const options = [character.name, book.name(other.select.value)].filter(Boolean);
    fill(
      name,
      options.map((value) => html("option", { value }, value)),
    );
    naming.hidden = options.length < 2;
  });
  const merge = () => [{ action: "merge", names: [character.id, ...other.names()], value: name.value }];
  return form(book, "Merge", [other.element, naming], merge, () => name.value);
}

/**
 * @param {Book} book
 * @param {Character} character
 */
function splitting(book, character) {
  const boxes = character.aliases.map(([value]) => html("input", { type: "checkbox", value }));
  const names = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const labels = boxes.map((box) => html("label", { class: "toggle" }, box, box.value));
  return form(
    book,
    "Split",
    labels,
    () => [{ action: "split", names: names() }],
    () => names()[0],
  );
}

/**
 * @param {Book} book
 * @param {Character} character
 */
function narrating(book, character) {
  const narrator = { action: "narrator", names: [character.id] };
  if (book.chapters.length < 2) return actions(book, { "Set narrator": narrator });
  const options = book.chapters.map(({ title }, index) => [index + 1, shortened(title, 40)]);
  const ends = [choice(options, 1), choice(options, options.length)];
  const chapters = () => ends.map((select) => Number(select.value)).sort((a, b) => a - b);
  const fields = [field("Narrates from", ends[0]), field("Narrates to", ends[1])];
  return form(book, "Set narrator", fields, () => [{ ...narrator, chapters: chapters() }]);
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
    const answers = {
      [`Yes, ${action}`]: { action, names },
      No: { action: "dismiss", names, value: action },
    };
    const asked = html("p", {}, question, " ", html("small", {}, reason));
    return html("div", { class: "decision" }, asked, book.correctable && actions(book, answers));
  }
  function adding() {
    const called = words("What the text calls them", "");
    return form(book, "Add", [called.element], () => [{ action: "add", names: [called.value()] }]);
  }
  const { doubts } = book.data;
  const title = html("span", { class: "tie" }, `${count(doubts.length, "close call")} about who is who`);
  const queue = html(
    "a",
    { class: "onward", href: place({ view: "review", kind: "alias" }) },
    "Settle them →",
  );
  return [
    doubts.length > 0 &&
      disclosure(title, () => [growingList(doubts, doubtRow, 6), book.correctable && queue]),
    book.correctable && folded("Add a character who was missed", adding),
    book.correctable && history(book),
  ];
}

/** @param {Book} book */
function history(book) {
  /** @type {(words: (string | HTMLElement | false)[], label: string, changes: Changes) => HTMLElement} */
  const undoable = (words, label, changes) => {
    /** @type {HTMLElement} */
    const row = html(
      "div",
      { class: "decision" },
      html("p", {}, words),
      button(label, () => save(book, row, changes)),
    );
    return row;
  };
  /** @param {SavedCorrection} saved */
  function savedRow({ number, correction, summary, lapsed }) {
    const remarks = [
      correction.by !== "person" && `by ${correction.by}`,
      lapsed && `does not apply: ${lapsed}`,
    ];
    const remark = html("small", {}, remarks.filter(Boolean).join("; "));
    return undoable([html(lapsed ? "s" : "span", {}, summary), " ", remark], "Undo", { undo: [number] });
  }
  return whenReady("", request("corrections"), (/** @type {SavedCorrection[]} */ all) => {
    const own = all.filter((saved) => [null, book.data.id].includes(saved.document)).reverse();
    const models = [...Map.groupBy(own, (saved) => saved.correction.by)].filter(([by]) => by !== "person");
    const lapsed = own.filter((saved) => saved.lapsed).length;
    return (
      own.length > 0 &&
      section(
        `Corrections, the latest first${lapsed ? ` (${lapsed} not applying)` : ""}`,
        models.map(([by, given]) =>
          undoable([`${count(given.length, "correction")} by ${by}`], "Undo all", {
            undo: given.map(({ number }) => number),
          }),
        ),
        growingList(own, savedRow, 3),
      )
    );
  });
}
