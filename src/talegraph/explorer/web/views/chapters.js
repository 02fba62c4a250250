// The strip under the graph, which chooses a range of chapters and plays it through the book.

import { address, changed, go } from "../address.js";
import { columns, columnUnder, shares } from "../charts.js";
import { button, field } from "../controls.js";
import { assign, fill, html, svg } from "../dom.js";
import { chosenRelations, touches } from "../edges.js";
import { shortened } from "../wording.js";

/** @import { Book } from "../book.js" */

const BEAT_MILLISECONDS = 900;
/** A long book is played in about this many steps. */
const BEATS = 60;

/** @param {Book} book */
export function chapterStrip(book) {
  const total = book.chapters.length;
  /** @type {number | undefined} */
  let timer;
  /** @type {number | undefined} the chapter on which a drag began */
  let anchor;

  /**
   * @param {number} first
   * @param {number} last
   */
  function choose(first, last, replace = true) {
    const [range, all] = [book.range(address()), first === 1 && last === total];
    if (range.first !== first || range.last !== last)
      go(changed(all ? { from: null, to: null } : { from: first, to: last }), { replace });
  }

  function advance() {
    const { first, last } = book.range(address());
    const step = Math.min(Math.ceil(total / BEATS), total - last);
    if (step) choose(first + step, last + step);
    else stop();
  }
  function start() {
    const { first, last, all } = book.range(address());
    if (last === total) choose(1, all ? Math.ceil(total / 12) : last - first + 1, false);
    timer = setInterval(advance, BEAT_MILLISECONDS);
    assign(play, { "aria-label": "Pause", title: "Pause", class: "play playing" });
  }
  function stop() {
    clearInterval(timer);
    timer = undefined;
    assign(play, { "aria-label": "Play the chapters", title: "Play the chapters", class: "play" });
  }

  /** @param {PointerEvent} event */
  function onpointerdown(event) {
    stop();
    drawing.setPointerCapture(event.pointerId);
    anchor = columnUnder(event, drawing, total) + 1;
    choose(anchor, anchor, false);
  }
  /** @param {PointerEvent} event */
  function onpointermove(event) {
    const chapter = columnUnder(event, drawing, total) + 1;
    if (anchor && event.buttons) choose(Math.min(anchor, chapter), Math.max(anchor, chapter));
    else anchor = undefined;
  }

  /** @param {(chapter: number, range: {first: number, last: number}) => number[]} bounds */
  function bound(bounds) {
    function onchange() {
      stop();
      const { first, last } = book.range({ from: input.value, to: input.value });
      const [from, to] = bounds(Math.min(first, last), book.range(address()));
      choose(from, to, false);
    }
    const input = html("input", { type: "number", min: 1, max: total, onchange });
    return input;
  }

  const play = button("", () => (timer ? stop() : start()));
  const from = bound((chapter, { last }) => [chapter, Math.max(chapter, last)]);
  const to = bound((chapter, { first }) => [Math.min(chapter, first), chapter]);
  const frame = { viewBox: `0 0 ${total} 1`, preserveAspectRatio: "none", "aria-hidden": "true" };
  const drawing = svg("svg", { ...frame, onpointerdown, onpointermove });
  const caption = html("div", { class: "axis" });
  const bounds = html("div", { class: "bounds" }, field("From chapter", from), field("To", to));
  stop();
  return {
    element: html(
      "div",
      { class: "chapters", hidden: total < 2 },
      play,
      html("div", {}, drawing, caption),
      bounds,
    ),
    close: stop,
    /** @param {Address} address */
    show(address) {
      if (total < 2) return;
      const { first, last, all } = book.range(address);
      const ids = [address.who, address.with].filter((id) => book.character(id));
      const relations = chosenRelations(book, address, book.whole).filter((r) =>
        ids.every((id) => touches(r, id)),
      );
      const heights = shares(book.byPart(relations).map((found) => found.length));
      fill(
        drawing,
        !all && svg("rect", { class: "window", x: first - 1, width: last - first + 1, height: 1 }),
        columns(heights, 1, "outside"),
        columns(
          heights.map((height, index) => (first <= index + 1 && index < last ? height : 0)),
          1,
          "inside",
        ),
      );
      const titles = [...new Set([first, last])].map((number) =>
        shortened(book.chapters[number - 1].title, 32),
      );
      const whose = ids.length ? ` of ${ids.map((id) => book.name(id ?? null)).join(" and ")}` : "";
      fill(
        caption,
        html("span", {}, `Events${whose} by chapter`),
        html("span", { class: all && "hint" }, all ? "Drag to choose a range" : titles.join(" – ")),
      );
      from.value = String(first);
      to.value = String(last);
    },
  };
}
