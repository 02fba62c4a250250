// Elements are only ever made here, from nodes and strings, so a story's text is never parsed as markup.

import { joined, number } from "../wording.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * An HTML element. An attribute that is a function is a listener, and one named `--x` is a CSS variable.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(assign(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(assign(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * @template {HTMLElement | SVGElement} Target
 * @param {Target} element
 * @param {Attributes} attributes
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Replace an element's children.
 * @template {Element} Target
 * @param {Target} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const content = document.createDocumentFragment();
  for (const child of children.flat(3)) {
    if (child instanceof Node) content.append(child);
    else if (child || child === 0) content.append(String(child));
  }
  element.replaceChildren(content);
  return element;
}

/**
 * A list that starts short and grows on request.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item, index: number) => Child} render
 * @param {number} shown
 */
export function growingList(items, render, shown, className = "") {
  const list = html("ul", { class: className });
  const more = html("button", {
    class: "more",
    type: "button",
    onclick: () => grow(Math.max(4 * shown, 25)),
  });
  /** @param {number} step */
  function grow(step) {
    const first = list.children.length;
    list.append(
      ...items.slice(first, first + step).map((item, n) => html("li", {}, render(item, first + n))),
    );
    const left = items.length - list.children.length;
    fill(more, `${number(left)} more`).hidden = left === 0;
  }
  grow(shown);
  return html("div", {}, list, more);
}

/**
 * The first few names, with a button for the rest.
 * @param {string[]} names
 */
export function someOf(names, most = 6) {
  if (names.length <= most + 1) return html("span", {}, joined(names));
  /** @type {() => void} */
  const onclick = () => fill(element, joined(names));
  const more = html(
    "button",
    { class: "more", type: "button", onclick },
    `${number(names.length - most)} more`,
  );
  const element = html("span", {}, names.slice(0, most).join(", "), " and ", more);
  return element;
}

/**
 * A row that opens. Its content is made when it first does.
 * @param {Child} summary
 * @param {() => Child} content
 */
export function disclosure(summary, content, open = false) {
  const body = html("div", { class: "disclosed" }, open && content());
  const ontoggle = () => body.hasChildNodes() || fill(body, content());
  return html("details", { open, ontoggle }, html("summary", {}, summary), body);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  return html("section", {}, html("h3", {}, title), ...children);
}

/** @param {Child[]} children */
export function note(...children) {
  return html("p", { class: "note" }, ...children);
}

/**
 * An element that says what is being waited for, and then holds its result or its error.
 * @template Result
 * @param {string} waiting
 * @param {Promise<Result>} promise
 * @param {(result: Result) => Child} render
 */
export function whenReady(waiting, promise, render) {
  const element = html("div", {}, html("p", { class: "note waiting", role: "status" }, waiting));
  promise
    .then(render)
    .catch(problem)
    .then((content) => fill(element, content));
  return element;
}

/** @param {Error} error */
export function problem(error) {
  return html("p", { class: "problem", role: "alert" }, error.message);
}
