// What a reader had open at each step of their history, so that Back and Forward return them to it.

import { fill } from "../elements/dom.js";

/** @import { Child } from "../elements/dom.js" */
/** @typedef {{contents: WeakMap<Element, Node[]>, scrolls?: [Element, number][]}} Step */

const REMEMBERED = 30;

/** @type {Map<number | undefined, Step>} */
const steps = new Map();
/** @type {Step} */
let current = { contents: new WeakMap() };

/**
 * Move to an entry of the history.
 * @param {number | undefined} id
 * @param {boolean} returning by Back or Forward; otherwise it starts afresh
 */
export function enterStep(id, returning) {
  const scrollers = [document.documentElement, ...document.querySelectorAll(".panel, .scroller")];
  current.scrolls = scrollers.map((element) => [element, element.scrollTop]);
  current = (returning && steps.get(id)) || { contents: new WeakMap() };
  steps.delete(id);
  steps.set(id, current);
  if (steps.size > REMEMBERED) steps.delete(steps.keys().next().value);
}

/**
 * Fill an element, or give it back the very nodes that it had at this step, with their open lists.
 * @param {Element} element
 * @param {() => Child} content
 */
export function keep(element, content) {
  fill(element, current.contents.get(element) ?? content());
  current.contents.set(element, [...element.childNodes]);
}

export function restoreScrolling() {
  for (const [element, top] of current.scrolls ?? []) element.scrollTop = top;
}
