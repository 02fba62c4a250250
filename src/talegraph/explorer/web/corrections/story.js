// Correcting ties and main events.

import { field } from "../elements/controls.js";
import { html } from "../elements/dom.js";
import { actions, choice, folded, form, words } from "./forms.js";

/** @import { Book } from "../data/book.js" */

/**
 * @param {Book} book
 * @param {Character} first
 * @param {Character} second
 * @param {Tie[]} ties those that they have
 */
export function tieCorrections(book, first, second, ties) {
  function content() {
    const role = words(`${first.name} is ${second.name}’s`, "", book.data.roles);
    const also = html("input", { type: "checkbox" });
    const fields = [
      role.element,
      ties.length > 0 && html("label", { class: "toggle" }, also, "Keep their other ties"),
    ];
    const set = () => [
      { action: also.checked ? "add-tie" : "tie", names: [first.id, second.id], value: role.value() },
    ];
    const rejections = ties.map(({ source, target, kind, role }) => [
      `Not ${role}`,
      { action: "no-tie", names: [source, target], value: kind },
    ]);
    return [form(book, "Set tie", fields, set), actions(book, Object.fromEntries(rejections))];
  }
  return book.correctable && folded("Correct their tie", content);
}

/**
 * @param {Book} book
 * @param {PlotEvent} event
 */
export function eventCorrections(book, { source, target, kind, start }) {
  const names = target ? [source, target] : [source];
  const rejected = { action: "no-plot", names, value: kind };
  function content() {
    const kinds = choice(
      Object.entries(book.data.plotKinds ?? {}).filter(([each]) => each !== "die"),
      kind,
    );
    const doer = choice(
      names.map((id) => [id, book.name(id)]),
      source,
    );
    const changed = () => [
      rejected,
      {
        action: "plot",
        names: doer.value === source ? names : names.toReversed(),
        value: kinds.value,
        position: start,
      },
    ];
    return [
      target &&
        form(book, "Change event", [field("Who does it", doer), field("What happens", kinds)], changed),
      actions(book, { "It does not happen": rejected }),
    ];
  }
  return book.correctable && folded("Correct this event", content);
}
