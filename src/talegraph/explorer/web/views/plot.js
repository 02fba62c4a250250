// The main events in the order of the book, as a timeline.

import { menu } from "../elements/controls.js";
import { fill, html, note } from "../elements/dom.js";
import { during, told } from "../elements/story.js";
import { groups } from "../lists.js";
import { changed } from "../navigation/address.js";
import { keep } from "../navigation/steps.js";
import { count } from "../wording.js";

/** @import { Book } from "../data/book.js" */

/**
 * @param {Book} book
 * @returns {View}
 */
export function plotView(book) {
  const { plot } = book.data;
  const parties = groups(
    plot.flatMap(({ source, target }) => (target ? [source, target] : [source])),
    (id) => id,
  );
  const whose = menu("who", "Whose story");
  const [caption, timeline] = [note(), html("ol", { class: "timeline" })];
  return {
    element: html(
      "div",
      { class: "sheet" },
      html("h2", {}, "What happens"),
      caption,
      plot.length > 0 && whose.element,
      timeline,
    ),
    show(address) {
      const range = book.range(address);
      const events = during(plot, range, ...(address.who ? [address.who] : []));
      whose.show([["", "Everyone’s"], ...parties.map(([id]) => [id, book.name(id)])]);
      const everything = html("a", { href: changed({ from: null, to: null }) }, "Show the whole book");
      fill(
        caption,
        events.length ? count(events.length, "main event") : "No main event was found",
        range.all ? ". " : [` in ${range.name}. `, everything, ". "],
        events.length > 0 && "Each stands where the book tells it, which can be after it happens.",
      );
      keep(timeline, () => stations(book, events));
    },
  };
}

/**
 * @param {Book} book
 * @param {PlotEvent[]} events
 */
function stations(book, events) {
  return [...Map.groupBy(events, (event) => book.partAt(event.start))].map(([part, same]) =>
    html(
      "li",
      {},
      html("h3", {}, part.title),
      html(
        "div",
        {},
        same.map((event) =>
          html("div", { class: event.sure ? "station" : "station unsure" }, told(book, event)),
        ),
      ),
    ),
  );
}
