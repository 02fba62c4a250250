// The main events in the order of the book: on the storylines, and as a timeline with their sentences.

import { menu } from "../../elements/controls.js";
import { fill, html, note } from "../../elements/dom.js";
import { saveButtons } from "../../elements/picture.js";
import { during, rangeNote, retold, told } from "../../elements/story.js";
import { keyElement } from "../../graph/legend.js";
import { groups } from "../../lists.js";
import { keep } from "../../navigation/steps.js";
import { count } from "../../wording.js";
import { STORYLINE_KEYS, storylines } from "./storylines.js";

/** @import { Book } from "../../data/book.js" */

const CAPTION = "The book runs from left to right.";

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
  const [caption, chart, timeline] = [note(), html("div"), html("ol", { class: "timeline" })];
  return {
    element: html(
      "div",
      { class: "sheet wide" },
      html("h2", {}, "What happens"),
      caption,
      whose.element,
      chart,
      timeline,
    ),
    show(address) {
      const range = book.range(address);
      const events = during(plot, range, ...(address.who ? [address.who] : []));
      const ids = new Set([
        ...parties.map(([id]) => id),
        ...book.characters.slice(0, 20).map(({ id }) => id),
      ]);
      whose.show([["", "Everyone’s"], ...[...ids].map((id) => [id, book.name(id)])]);
      const drawing = storylines(book, range, events, address.who, chart.clientWidth);
      fill(
        chart,
        drawing &&
          framed(
            drawing,
            `${book.data.title}: storylines`,
            events.map((event, n) => `${n + 1}. ${retold(book, event)}`),
          ),
      );
      fill(
        caption,
        events.length ? count(events.length, "main event") : "No main event was found",
        rangeNote(range),
        events.length > 0 && "Each stands where the book tells it, which can be after it happens.",
      );
      keep(timeline, () => stations(book, events));
    },
  };
}

/**
 * @param {SVGSVGElement} drawing
 * @param {string} title
 * @param {string[]} notes what the numbers stand for
 */
function framed(drawing, title, notes) {
  const saving = saveButtons(() => ({ drawing, title, keys: STORYLINE_KEYS, caption: CAPTION, notes }));
  return [
    html("div", { class: "trees", tabindex: 0 }, drawing),
    html("p", { class: "keys" }, STORYLINE_KEYS.map(keyElement)),
    note(CAPTION, " Choose a scene or a number to read it. ", saving),
  ];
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
          html(
            "div",
            { class: event.sure ? "station" : "station unsure", "data-number": events.indexOf(event) + 1 },
            told(book, event),
          ),
        ),
      ),
    ),
  );
}
