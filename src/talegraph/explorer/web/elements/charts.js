// Small charts. Each bar leads to the sentences that it counts.

import { clamp, largest } from "../lists.js";
import { address, go, textAt } from "../navigation/address.js";
import { count, number } from "../wording.js";
import { disclosure, fill, growingList, html, svg } from "./dom.js";

/** @import { Book } from "../data/book.js" */
/** @import { Child } from "./dom.js" */

const MOST_COLUMNS_APART = 120;
const SMALLEST_SHARE = 0.05;

/**
 * A path of columns, one unit apart, that stand on a baseline or, for negative values, hang from it.
 * @param {number[]} heights
 * @param {number} baseline
 */
export function columns(heights, baseline, className = "columns") {
  // In a long book columns overlap a little, or else a single one would be thinner than a pixel.
  const width = heights.length > MOST_COLUMNS_APART ? 1.6 : clamp(0.3 + heights.length / 30, 0, 0.8);
  /** @type {(height: number, x: number) => string} */
  const column = (height, x) =>
    `M${x + (1 - width) / 2} ${baseline}v${-height.toFixed(3)}h${width}V${baseline}z`;
  return svg("path", { class: className, d: heights.map((h, x) => (h ? column(h, x) : "")).join("") });
}

/**
 * Values as shares of the largest, with the smallest kept visible.
 * @param {number[]} values
 */
export function shares(values, most = largest(values.map(Math.abs))) {
  return values.map((value) => value && Math.sign(value) * clamp(Math.abs(value) / most, SMALLEST_SHARE, 1));
}

/**
 * Which of an element's equal columns is under the pointer.
 * @param {MouseEvent} event
 * @param {Element} element
 * @param {number} total
 */
export function columnUnder(event, element, total) {
  const box = element.getBoundingClientRect();
  return clamp(Math.floor(((event.clientX - box.left) / box.width) * total), 0, total - 1);
}

/**
 * A chart with a column for each chapter. A click, or the arrow keys and Enter, opens a column.
 * @param {Book} book
 * @param {{label: string, class: string, describe: (part: number) => string, link: (part: number, above?: boolean) => string}} chart
 * `link` is told whether a click was in the upper half
 * @param {SVGElement[]} marks drawn in a box that is one unit high, with a unit of width for each chapter
 */
export function chapterChart(book, chart, marks) {
  const total = book.parts.length;
  const cursor = svg("rect", { class: "cursor", width: 1, height: 1 });
  const reading = html("span", { class: "reading", "aria-live": "polite" });
  let part = -1;
  /** @param {number} index */
  function point(index) {
    part = clamp(index, 0, total - 1);
    cursor.setAttribute("x", String(part));
    fill(reading, `${book.parts[part].title}: ${chart.describe(part)}`);
  }
  /** @param {MouseEvent} [event] */
  function open(event) {
    const { top, height } = drawing.getBoundingClientRect();
    const href = part >= 0 && chart.link(part, event && event.clientY < top + height / 2);
    if (href) go(href);
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key === "Enter") open();
    else if (event.key === "ArrowRight") point(part + 1);
    else if (event.key === "ArrowLeft") point(part - 1);
  }
  /** @param {MouseEvent} event */
  const onpointermove = (event) => point(columnUnder(event, drawing, total));
  const frame = { viewBox: `0 0 ${total} 1`, preserveAspectRatio: "none", "aria-hidden": "true" };
  const { first, last, all } = book.range(address());
  const chosen = !all && svg("rect", { class: "window", x: first - 1, width: last - first + 1, height: 1 });
  const drawing = svg("svg", frame, chosen, marks, cursor);
  const role = { role: "group", "aria-label": chart.label, tabindex: 0 };
  const listeners = { onkeydown, onpointermove, onpointerdown: onpointermove, onclick: open };
  return html("div", { class: `chart ${chart.class}`, ...role, ...listeners }, drawing, reading);
}

/**
 * How many of something each chapter has.
 * @param {Book} book
 * @param {Span[]} items in text order
 * @param {{noun: string, class: string, who?: string}} options `who` is followed in the text
 */
export function presence(book, items, { noun, class: className, who }) {
  const parts = book.byPart(items);
  const counts = parts.map((found) => found.length);
  return chapterChart(
    book,
    {
      label: `${count(items.length, noun)}, by ${book.unit}`,
      class: className,
      describe: (part) => count(counts[part], noun),
      link: (part) => (counts[part] ? textAt(parts[part][0], { who }) : ""),
    },
    [columns(shares(counts), 1)],
  );
}

/** @param {Book} book */
export function chapterAxis(book) {
  const ends =
    book.parts === book.chapters
      ? [book.parts[0], book.parts[book.parts.length - 1]].map(({ brief }) => brief)
      : ["Start", "End"];
  return html(
    "div",
    { class: "axis", "aria-hidden": "true" },
    ends.map((end) => html("span", {}, end)),
  );
}

/**
 * The three cells of a row of bars.
 * @param {Child} label
 * @param {number} share of the full length
 * @param {string} value
 */
export function barCells(label, share, value, colour = "hue-0") {
  return [
    html("span", { class: "label" }, label),
    html("span", { class: `bar ${colour}`, "--share": share }),
    html("span", { class: "value" }, value),
  ];
}

/**
 * Labelled bars, longest first, each of which opens to show its sentences.
 * @param {{label: Child, value: number, content: () => Child, class: string}[]} bars
 */
export function barList(bars, shown = 6, most = largest(bars.map((bar) => bar.value))) {
  /** @param {(typeof bars)[number]} bar */
  const row = (bar) => barCells(bar.label, bar.value / most, number(bar.value), bar.class);
  return growingList(bars, (bar) => disclosure(row(bar), bar.content), shown, "bars");
}
