// Questions, which the server answers from the whole library.

import { request } from "../data/source.js";
import { barCells } from "../elements/charts.js";
import { query } from "../elements/controls.js";
import { html, note, section, whenReady } from "../elements/dom.js";
import { foundPassage } from "../elements/passages.js";
import { keep } from "../navigation/steps.js";
import { listed, percent, spaced } from "../wording.js";
import { clusterRow } from "./clusters.js";
import { eventLine } from "./events.js";

const [CLASSES_SHOWN, EVENTS_SHOWN] = [4, 6];
const SURE_ENOUGH = 0.4;
const WAITING =
  "Looking… The first question also builds the index, which can take half a minute for a novel.";

/**
 * @param {Library} library
 * @returns {View}
 */
export function askView(library) {
  const form = query([["q", "Question", "Who, whom, where, when…"]], "Ask");
  const results = html("div", { class: "results", "aria-live": "polite" });
  return {
    element: html("div", { class: "sheet" }, html("h2", {}, "Ask the library"), form.element, results),
    show({ q }) {
      form.show();
      keep(results, () =>
        q
          ? whenReady(WAITING, request("ask", { question: q }), (reply) => answer(reply, library.total > 1))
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
    events.length > 0 && section("Their events", events.slice(0, EVENTS_SHOWN).map(eventLine)),
    likely.length > 1 && section("Where it most likely belongs", html("ul", { class: "bars" }, likely)),
    shared.length > 0 && section("What those have in common", shared),
  ];
}
