// How far a reader has got. The page remembers it, so that opening it again gives nothing away.

import { rows } from "../data/columns.js";
import { html } from "../elements/dom.js";
import { numbering } from "../wording.js";
import { address, changed, go } from "./address.js";
import { storage } from "./storage.js";

/** @param {BookData} data */
const keyOf = (data) => `talegraph-until ${data.title}`;

/**
 * The last chapter to show, counted from 1, or 0 for all.
 * @param {BookData} data
 */
export function lastRead(data) {
  const chosen = Number.parseInt(address().until ?? storage()?.getItem(keyOf(data)) ?? "", 10);
  return chosen > 0 && chosen < rows(data.chapters).length ? chosen : 0;
}

/** @param {BookData} data of the whole book */
export function spoilerMenu(data) {
  const [chapters, until] = [rows(data.chapters), lastRead(data)];
  if (chapters.length < 2) return null;
  const options = chapters.slice(0, -1).map(({ title }, index) => {
    const name = data.books ? title : (numbering(title) ?? `no. ${index + 1}`);
    return html("option", { value: index + 1 }, `Up to ${name}`);
  });
  function onchange() {
    storage()?.setItem(keyOf(data), select.value);
    go(changed({ until: select.value, from: null, to: null, at: null }));
  }
  const select = html(
    "select",
    { class: until ? "spoilers set" : "spoilers", "aria-label": "How far you have read", onchange },
    html("option", { value: "" }, until ? "Show everything" : "Hide spoilers…"),
    options,
  );
  select.value = until ? String(until) : "";
  return select;
}
