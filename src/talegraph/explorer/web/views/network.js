// The first view: the graph, with its filters above, the chapters below and a page for what is chosen.

import { address as currentAddress, place } from "../address.js";
import { fill, html, note } from "../dom.js";
import { chosenEdges } from "../edges.js";
import { castSize } from "../graph/composition.js";
import { Graph } from "../graph/graph.js";
import { sceneOf } from "../graph/scene.js";
import { characterPanel } from "../panels/character.js";
import { pairPanel } from "../panels/pair.js";
import { summaryPanel } from "../panels/summary.js";
import { hue } from "../passages.js";
import { resource, served } from "../source.js";
import { portion } from "../wording.js";
import { chapterStrip } from "./chapters.js";
import { filters } from "./filters.js";

/** @import { Book } from "../book.js" */

/**
 * @param {Book} book
 * @returns {View}
 */
export function networkView(book) {
  if (!book.characters.length) {
    const message = note(
      "No characters were found in this text. ",
      html("a", { href: place({ view: "text" }) }, "Read it"),
    );
    return { element: html("div", { class: "sheet" }, message), show() {} };
  }
  const [controls, graph, strip] = [filters(book), new Graph(book), chapterStrip(book)];
  const legend = html("div", { class: "legend" });
  const panel = html("aside", { class: "panel", tabindex: -1, "aria-label": "Details" });
  const stage = html("div", { class: "stage" }, controls.element, graph.element, legend, strip.element);
  /** @type {string | undefined} */
  let subject;
  let frame = { width: 0, height: 0 };

  /** @param {Address} address */
  function draw(address, edges = chosenEdges(book, address)) {
    const scene = sceneOf(book, address, edges, castSize(address, graph.measure()));
    fill(legend, legendOf(book, address, scene));
    frame = graph.measure();
    graph.show(scene, address, frame);
    return scene;
  }

  const watcher = new ResizeObserver(() => {
    const { width, height } = graph.measure();
    if (width !== frame.width || height !== frame.height) draw(currentAddress());
  });
  watcher.observe(graph.element);
  return {
    element: html("div", { class: "split network" }, stage, panel),
    close() {
      strip.close();
      watcher.disconnect();
    },
    show(address) {
      controls.show(address);
      strip.show(address);
      const edges = chosenEdges(book, address);
      const followed = panel.contains(document.activeElement);
      fill(panel, pageOf(book, address, draw(address, edges), edges));
      const chosen = [address.who, address.with, address.edge].join();
      if (chosen !== subject) panel.scrollTop = 0;
      if (chosen !== subject && address.who) panel.querySelector("h2")?.scrollIntoView({ block: "nearest" });
      if (followed) panel.focus({ preventScroll: true });
      subject = chosen;
    },
  };
}

/**
 * @param {Book} book
 * @param {Address} address
 * @param {Scene} scene
 * @param {Edge[]} edges
 */
function pageOf(book, address, scene, edges) {
  const [first, second] = [book.character(address.who), book.character(address.with)];
  if (!first) return summaryPanel(book, address, scene, edges);
  const back = html("a", { class: "back", href: place({}) }, "← Everyone");
  const page =
    second && second !== first
      ? pairPanel(book, address, first, second, edges)
      : characterPanel(book, address, first, edges);
  return html("article", {}, back, ...page);
}

/**
 * @param {Book} book
 * @param {Address} address
 * @param {Scene} scene
 */
function legendOf(book, address, { actors, drawn, possible, present }) {
  const shown = new Set(actors.map((actor) => actor.character.community));
  const circles = book.characters.filter(({ community }) => community !== null && shown.delete(community));
  const keys = circles.map((leader) => html("span", { class: `name ${hue(leader)}` }, leader.name));
  const people = `${portion(actors.length, Math.max(present, actors.length), "character")}, sized by mentions`;
  const links = portion(drawn, possible, "arrow");
  return [
    html("p", { class: "keys" }, keys.length > 1 && ["Communities of", keys]),
    html(
      "p",
      { class: "note" },
      `${people}. ${links}, sized by events and named by their most distinctive label.`,
      served && download(book, address),
    ),
  ];
}

/**
 * A link to the graph as a file, under the same filters.
 * @param {Book} book
 * @param {Address} address
 */
function download(book, address) {
  const { first, last, all } = book.range(address);
  const { grain, label, unasserted, sense, weight, top } = address;
  const filters = {
    grain,
    unasserted,
    top,
    supersense: sense,
    min_weight: weight,
    ...(!all && { first: String(first), last: String(last) }),
  };
  const chosen = { document: book.data.id, ...filters, ...(label && { [grain || "label"]: label }) };
  const link = (/** @type {string} */ format) => [
    " ",
    html("a", { href: resource("export", { ...chosen, format }) }, format.toUpperCase()),
  ];
  return [" ", html("span", { class: "download" }, "Download", ["gexf", "csv", "json"].flatMap(link))];
}
