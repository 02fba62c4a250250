// The first view: the graph, with its filters above, the chapters below and a page for what is chosen.

import { chosenEdges } from "../../data/edges.js";
import { resource, served } from "../../data/source.js";
import { fill, html, note } from "../../elements/dom.js";
import { saveButtons } from "../../elements/picture.js";
import { Graph } from "../../graph/graph.js";
import { keyElement, legendOf } from "../../graph/legend.js";
import { sceneOf } from "../../graph/scene.js";
import { address as currentAddress, place } from "../../navigation/address.js";
import { keep } from "../../navigation/steps.js";
import { characterPanel } from "../../panels/character.js";
import { pairPanel } from "../../panels/pair.js";
import { summaryPanel } from "../../panels/summary.js";
import { chapterStrip } from "./chapters.js";
import { filters } from "./filters.js";

/** @import { Book } from "../../data/book.js" */

const DOWNLOADS = { gexf: "GEXF", csv: "CSV", json: "JSON, with the whole text" };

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
    const scene = sceneOf(book, address, edges);
    const [{ keys, caption }, range] = [legendOf(book, scene), book.range(address)];
    const title = range.all ? book.data.title : `${book.data.title}, ${range.name}`;
    const saving = saveButtons(() => ({ drawing: graph.drawing, title, keys, caption }));
    fill(
      legend,
      html("p", { class: "keys" }, keys.map(keyElement)),
      note(
        caption,
        " ",
        saving,
        served &&
          !book.data.opening &&
          (range.all || !book.data.books) &&
          scene.actors.length > 0 &&
          download(book, address, scene),
      ),
    );
    frame = graph.measure();
    graph.show(scene, address, frame);
    return scene;
  }

  const watcher = new ResizeObserver(() => {
    const { width, height } = graph.measure();
    if (width && (width !== frame.width || height !== frame.height)) draw(currentAddress());
  });
  watcher.observe(graph.element);
  return {
    element: html("div", { class: "split network" }, stage, panel),
    close: strip.close,
    show(address) {
      controls.show(address);
      strip.show(address);
      const edges = chosenEdges(book, address);
      const followed = panel.contains(document.activeElement);
      const scene = draw(address, edges);
      keep(panel, () => pageOf(book, address, scene, edges));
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
 * Links to the graph as a file: the people on the screen, and their edges under the same filters.
 * @param {Book} book
 * @param {Address} address
 * @param {Scene} scene
 */
function download(book, address, { actors }) {
  const { grain, label, unasserted, sense, weight } = address;
  const chosen = {
    ...book.selection(address),
    name: actors.length < book.characters.length ? actors.map((actor) => actor.character.id) : undefined,
    grain,
    unasserted,
    supersense: sense,
    min_weight: weight,
    ...(label && { [grain || "label"]: label }),
  };
  const links = Object.entries(DOWNLOADS).flatMap(([format, name]) => [
    " ",
    html("a", { href: resource("export", { ...chosen, format }) }, name),
  ]);
  return [" ", html("span", { class: "download" }, "Download", links)];
}
