// Sending corrections to the server, and saying what became of them. A page from disk offers none.

import { request } from "../data/source.js";
import { button } from "../elements/controls.js";
import { fill, html, note, problem } from "../elements/dom.js";
import { count } from "../wording.js";

/** @import { Book } from "../data/book.js" */

/**
 * Change the library, unless it is no longer as this page has it. The page is then out of date.
 * @param {Book} book
 * @param {string} path
 * @param {object} change
 */
export async function send(book, path, change) {
  const body = JSON.stringify({ ...change, revision: book.data.revision });
  const report = await request(
    path,
    {},
    { method: "POST", headers: { "Content-Type": "application/json" }, body },
  );
  book.data.revision = (await request("revision")).revision;
  book.outdated = true;
  return report;
}

/**
 * Make a change and announce it, or say inside `origin` why it was refused.
 * @param {Book} book
 * @param {HTMLElement} origin
 * @param {Changes} changes
 * @param {string} [alias] of the character to show afterwards
 */
export async function save(book, origin, changes, alias) {
  const status = origin.querySelector(":scope > output") ?? origin.appendChild(html("output"));
  fill(status, note("Saving…"));
  document.body.inert = true;
  const corrections = changes.corrections?.map((each) => ({ ...each, document: book.data.id }));
  try {
    const report = await send(book, "changes", { ...changes, corrections });
    dispatchEvent(new CustomEvent("corrected", { detail: { alias, report, undone: !corrections } }));
  } catch (error) {
    const again = (/** @type {string} */ dependents) => save(book, origin, { ...changes, dependents });
    fill(status, await refusal(/** @type {Refusal} */ (error), again));
    document.body.inert = false;
  }
}

/**
 * @param {Refusal} error
 * @param {(dependents: string) => unknown} again
 */
export async function refusal(error, again = () => {}) {
  if (error.stale) return [problem(error), button("Show it as it is now", () => location.reload())];
  if (!error.dependents) return [problem(error)];
  /** @type {SavedCorrection[]} */
  const all = await request("corrections").catch(() => []);
  const others = all.filter(({ number }) => error.dependents?.includes(number)).map(({ summary }) => summary);
  return [
    problem(new Error(`Nothing was undone, since these depend on it: ${others.join("; ")}.`)),
    html(
      "p",
      { class: "actions" },
      button("Undo them too", () => again("undo")),
      button("Keep them, not applying", () => again("keep")),
    ),
  ];
}

/**
 * What was just saved or undone and what else that changed, with the way back.
 * @param {Book} book
 * @param {CorrectionReport} report
 * @param {boolean} undone
 */
export function notice(book, { corrections, changes, lapsed }, undone) {
  const kinds = [...Map.groupBy(changes, (change) => change.what)];
  const tally = kinds.map(([what, same]) => count(same.length, what)).join(", ");
  const undo = () => save(book, element, { undo: corrections.map(({ number }) => number) });
  const said =
    corrections.length > 3
      ? [count(corrections.length, "correction")]
      : corrections.map((each) => each.summary);
  /** @type {HTMLElement} */
  const element = html(
    "div",
    { class: "notice", role: "status" },
    html(
      "p",
      {},
      html("b", {}, `${undone ? "Took back" : "Saved"}: ${said.join("; ")}`),
      html("small", {}, tally ? `It also changed ${tally}.` : "Nothing else changed."),
      lapsed.map((each) => html("small", {}, `No longer applies: ${each.summary}, since ${each.lapsed}.`)),
    ),
    !undone && button("Undo", undo),
    button("Close", () => element.remove(), "×"),
  );
  return element;
}
