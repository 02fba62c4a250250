// All that a reader has chosen is in the page's address, so every view can be bookmarked.

import { enterStep } from "./steps.js";

/** The choices that follow a reader from one view of a document to the next. */
const LASTING = [
  "doc",
  "from",
  "to",
  "sense",
  "label",
  "grain",
  "weight",
  "unasserted",
  "top",
  "gloss",
  "until",
];

/** A notebook's frame has no address of its own, so there the choices are only kept in memory. */
const FRAMED = location.protocol === "about:";

/** @typedef {Record<string, string | number | null | undefined>} Changes */

/** @type {Address} */
let current = parse(location.hash);
let onChange = () => {};

/** @param {string} hash */
function parse(hash) {
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}

export function address() {
  return current;
}

/**
 * An address with exactly these choices.
 * @param {Changes} choices
 */
export function only(choices) {
  const given = Object.entries(choices).filter(([, value]) => value || value === 0);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/**
 * Another place in this document, under the same filters.
 * @param {Changes} choices
 */
export function place(choices) {
  return only({ ...Object.fromEntries(LASTING.map((name) => [name, current[name]])), ...choices });
}

/**
 * This place, with some choices changed.
 * @param {Changes} changes
 */
export function changed(changes) {
  return only({ ...current, ...changes });
}

/**
 * A span of the text, in this document or another.
 * @param {Span} span
 * @param {Changes} [choices]
 */
export function textAt(span, choices = {}) {
  const elsewhere = current.doc && choices.doc && choices.doc !== current.doc;
  return (elsewhere ? only : place)({ view: "text", at: `${span.start}-${span.end}`, ...choices });
}

/**
 * @param {string} hash
 * @param {{replace?: boolean}} [options] `replace` leaves no step for the Back button
 */
export function go(hash, { replace = false } = {}) {
  const stays = replace || only(parse(hash)) === only(current);
  if (!FRAMED) history[stays ? "replaceState" : "pushState"](stays ? history.state : null, "", hash);
  arrive(hash);
  onChange();
}

/**
 * Each entry of the history is given a number, by which it is known when the reader comes back to it.
 * @param {string} hash
 */
function arrive(hash, returning = false) {
  if (!FRAMED && !history.state) history.replaceState(Math.random(), "");
  current = parse(hash);
  enterStep(history.state, returning);
}

/** @param {() => void} listener */
export function followAddress(listener) {
  onChange = listener;
  arrive(location.hash);
  addEventListener("popstate", () => {
    arrive(location.hash, true);
    onChange();
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // The second click of a double click lands on whatever the first has put under the pointer.
    if (event.detail < 2) go(link.getAttribute("href") ?? "#");
  });
}
