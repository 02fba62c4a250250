// The strip under the graph, which chooses a range of chapters and plays it through the book.

import { chosenRelations, touches } from "../../data/edges.js";
import { columns, columnUnder, shares } from "../../elements/charts.js";
import { button, field } from "../../elements/controls.js";
import { assign, fill, html, svg } from "../../elements/dom.js";
import { address, changed, go } from "../../navigation/address.js";

/** @import { Book } from "../../data/book.js" */

const BEAT_MILLISECONDS = 900;
/** A long book is played in about this many steps. */
const BEATS = 60;

/** @param {Book} book */
export function chapterStrip(book) {
  const total = book.chapters.length;
  /** @type {number | undefined} */
  let timer;
  /** @type {{chapter: number, begun: boolean} | undefined} where a drag began, and if it has chosen yet */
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

  function advance(replace = true) {
    const { first, last } = book.range(address());
    const step = Math.min(Math.ceil(total / BEATS), total - last);
    choose(first + step, last + step, replace);
    if (last + step === total) stop();
  }
  function start() {
    addEventListener("popstate", stop, { once: true });
    timer = setInterval(() => advance(), BEAT_MILLISECONDS);
    assign(play, { "aria-label": "Pause", title: "Pause", class: "play playing" });
    const { first, last, all } = book.range(address());
    if (last === total) choose(1, all ? Math.ceil(total / 12) : last - first + 1, false);
    else advance(false);
  }
  function stop() {
    clearInterval(timer);
    timer = undefined;
    assign(play, { "aria-label": "Play the chapters", title: "Play the chapters", class: "play" });
  }

  /** @param {PointerEvent} event */
  function onpointerdown(event) {
    drawing.setPointerCapture(event.pointerId);
    anchor = { chapter: columnUnder(event, drawing, total) + 1, begun: false };
  }
  /** @param {PointerEvent} event */
  function onpointermove(event) {
    // A finger that moves up or down is scrolling, and the browser is about to take it over.
    const sideways = event.pointerType !== "touch" || Math.abs(event.movementX) > Math.abs(event.movementY);
    if (sideways) stretch(event);
  }
  /** @param {PointerEvent} event */
  function stretch(event) {
    if (!anchor) return;
    stop();
    const chapter = columnUnder(event, drawing, total) + 1;
    choose(Math.min(anchor.chapter, chapter), Math.max(anchor.chapter, chapter), anchor.begun);
    anchor.begun = true;
  }
  /** @param {PointerEvent} event */
  function release(event) {
    if (event.type === "pointerup") stretch(event);
    anchor = undefined;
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
  const drawing = svg("svg", {
    ...frame,
    onpointerdown,
    onpointermove,
    onpointerup: release,
    onpointercancel: release,
  });
  const caption = html("div", { class: "axis" });
  const bounds = html("div", { class: "bounds" }, field(`From ${book.unit}`, from), field("To", to));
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
      const { first, last, name, all } = book.range(address);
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
      const whose = ids.length ? ` of ${ids.map((id) => book.name(id ?? null)).join(" and ")}` : "";
      fill(
        caption,
        html("span", {}, `Events${whose} by ${book.unit}`),
        html("span", { class: all && "hint" }, all ? "Drag to choose a range" : name),
      );
      from.value = String(first);
      to.value = String(last);
    },
  };
}
