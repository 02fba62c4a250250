// Questions, which the server answers from a book, as far as it has been read, or from the whole library.

import { request } from "../../data/source.js";
import { barCells } from "../../elements/charts.js";
import { query } from "../../elements/controls.js";
import { html, note, section, whenReady } from "../../elements/dom.js";
import { foundPassage } from "../../elements/passages.js";
import { only } from "../../navigation/address.js";
import { keep } from "../../navigation/steps.js";
import { listed, percent, spaced } from "../../wording.js";
import { clusterRow } from "./clusters.js";
import { eventLine } from "./events.js";

/** @import { Book } from "../../data/book.js" */

const [CLASSES_SHOWN, EVENTS_SHOWN] = [4, 6];
const SURE_ENOUGH = 0.4;
const WAITING =
  "Looking… The first question also builds the index and, for articles, downloads two small models.";

/**
 * @param {Library} library
 * @param {Book | null} book
 * @returns {View}
 */
export function askView(library, book) {
  const form = query([["q", "Question", "Who, whom, where, when…"]], "Ask");
  const results = html("div", { class: "results", "aria-live": "polite" });
  const isOne = book?.data.id !== undefined;
  const everywhere = isOne && library.total > 1 && !book.data.opening && html("a", {}, "Ask all the books");
  const title = html("h2", {}, isOne ? "Ask this book" : "Ask the library");
  return {
    element: html("div", { class: "sheet" }, title, note(everywhere), form.element, results),
    show({ q }) {
      form.show();
      if (everywhere) everywhere.href = only({ view: "ask", q });
      const scope = isOne && (library.total > 1 || book.data.opening) && book.selection({});
      keep(results, () =>
        q
          ? whenReady(WAITING, request("ask", { question: q, ...scope }), (reply) =>
              answer(reply, library.total > 1),
            )
          : note("Answers are words from the text, with the sentences that support them."),
      );
    },
  };
}

/**
 * @param {Reply} reply
 * @param {boolean} several whether the library has several documents
 */
function answer({ answer, confidence, passages, events, classes, clusters, reason, warnings }, several) {
  const likely = classes.slice(0, CLASSES_SHOWN).map(({ name, probability }) => {
    const cells = barCells(spaced(name), probability, percent(probability));
    return html("li", {}, html("div", {}, cells));
  });
  const shared = clusters.map((cluster) => [
    html("h4", {}, listed(cluster.objects.map(spaced))),
    clusterRow(null, cluster),
  ]);
  return [
    html("p", { class: "answer" }, answer ?? "No answer"),
    confidence !== null && confidence < SURE_ENOUGH && note("This is a guess: read the sentences."),
    [reason, ...warnings].map((text) => text && note(text)),
    passages.length > 0 &&
      section(
        answer ? "The sentences" : "The nearest sentences",
        passages.map((each) => foundPassage(each, several)),
      ),
    events.length > 0 &&
      section(
        "Their events",
        events.slice(0, EVENTS_SHOWN).map((event) => eventLine(event)),
      ),
    likely.length > 1 && section("Where it most likely belongs", html("ul", { class: "bars" }, likely)),
    shared.length > 0 && section("What those have in common", shared),
  ];
}
