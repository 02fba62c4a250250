// Clusters: their hierarchy, and the Pareto front of volume against density.

import { request, served } from "../../data/source.js";
import { menu } from "../../elements/controls.js";
import {
  disclosure,
  fill,
  growingList,
  html,
  note,
  section,
  someOf,
  svg,
  whenReady,
} from "../../elements/dom.js";
import { evidenceList, foundPassage } from "../../elements/passages.js";
import { groups, largest } from "../../lists.js";
import { changed } from "../../navigation/address.js";
import { count, joined, listed, number, percent, portion, spaced } from "../../wording.js";

/** @import { Book } from "../../data/book.js" */

const LIMIT = 40;
const PLOT = { width: 420, height: 270, left: 44, right: 16, top: 24, bottom: 40 };

/**
 * @param {Book | null} book null for the whole library
 * @param {Library} library
 * @returns {View}
 */
export function clustersView(book, library) {
  const objects = menu("objects", "Compare", ["point", "most"]);
  const results = html("div");
  const front = html("div");
  const choices = book
    ? [
        ["", "Characters, by what they do to each other"],
        ["characters", "Characters, by all that they do"],
        ["chapters", "Chapters"],
      ]
    : [
        ["", "Classes"],
        ["documents", "Documents"],
      ];
  /** @type {Promise<Clusters>} */
  let mined;
  /** @type {string | undefined} */
  let asked;
  const explanation = note(
    "A cluster is a group whose members all do the same things, or all tell of them. ",
    "Narrower groups, which share more, are set inside wider ones.",
  );
  return {
    element: html(
      "div",
      { class: "sheet wide" },
      html("h2", {}, "What they have in common"),
      explanation,
      served && objects.element,
      results,
    ),
    show(address) {
      objects.show(choices);
      const limit = Number(address.most) || LIMIT;
      const wanted = { objects: address.objects, document: book?.data.id, limit: String(limit) };
      if (asked !== JSON.stringify(wanted)) {
        asked = JSON.stringify(wanted);
        const enclosed = !(served && wanted.objects) && book?.data.clusters;
        const more = !enclosed && html("a", { href: changed({ most: 4 * limit }) }, "Show more");
        mined = enclosed
          ? Promise.resolve(enclosed)
          : request("clusters", wanted).then((found) => titled(found, library));
        fill(
          results,
          whenReady("Finding clusters…", mined, (found) => findings(book, found, front, more)),
        );
      }
      mined
        .then((found) => fill(front, pareto(book, found.front, Number(address.point ?? 0))))
        .catch(() => {}); // the results show the error
    },
  };
}

/**
 * The server names documents by their ids.
 * @param {Clusters} found
 * @param {Library} library
 */
function titled(found, { documents }) {
  const unique = [...Map.groupBy(documents, ({ title }) => title).values()].filter(
    (same) => same.length === 1,
  );
  const titles = new Map(unique.flat().map(({ id, title, opening }) => [id, opening ? id : title]));
  for (const cluster of [...found.clusters, ...found.front])
    cluster.objects = cluster.objects.map((id) => titles.get(id) ?? id);
  return found;
}

/**
 * @param {Book | null} book
 * @param {Clusters} mined
 * @param {HTMLElement} plotted where the front is drawn, anew for each point that is chosen
 * @param {HTMLElement | false} more a link that asks the server for more
 */
function findings(book, { clusters, front, found, notes }, plotted, more) {
  if (!clusters.length && !front.length) return note("No two of them share enough to make a cluster.");
  const title = portion(clusters.length, found, "cluster");
  const hierarchy = html(
    "div",
    {},
    section(title, tree(book, clusters), clusters.length < found && note(more)),
  );
  return [notes.map((text) => note(text)), html("div", { class: "columns-two" }, hierarchy, plotted)];
}

/**
 * Clusters with the same objects make one node, which hangs from the first of its parents.
 * @param {Book | null} book
 * @param {Cluster[]} clusters
 */
function tree(book, clusters) {
  /** @param {Cluster | undefined} cluster */
  const key = (cluster) => cluster?.objects.join("\n");
  const nodes = [...Map.groupBy(clusters, key).values()];
  const children = new Map(groups(nodes, ([first]) => key(clusters[first.parents[0]])));
  /** @type {(same: Cluster[]) => HTMLElement} */
  const node = (same) =>
    html(
      "div",
      { class: "cluster" },
      html("h4", {}, someOf(same[0].objects.map(spaced))),
      same.map((cluster) => clusterRow(book, cluster)),
      html("div", { class: "narrower" }, children.get(key(same[0]))?.map(node)),
    );
  const widest = children.get(undefined)?.sort(([a], [b]) => b.objects.length - a.objects.length);
  return growingList(widest ?? [], node, 8);
}

/**
 * @param {Book | null} book
 * @param {Cluster} cluster
 */
export function clusterRow(book, cluster, open = false) {
  const brief = html("span", { class: "tie" }, explained(cluster, open ? 14 : 5));
  const whole = note(explained(cluster, Infinity));
  return disclosure(
    brief,
    () => [whole.textContent !== brief.textContent && whole, examples(book, cluster)],
    open,
  );
}

/**
 * What the members share, as a sentence. In the server's words, "_" is the place of the other word.
 * @param {Cluster} cluster
 * @param {number} most
 */
function explained({ objects, words: [verbs, others], density, examples }, most) {
  const they = density < 1 ? "Between them, they" : objects.length === 2 ? "Both" : "All of them";
  const some = (/** @type {string[]} */ all) => (all.length > most + 1 ? listed(all, most) : joined(all));
  if (!examples) return [`${they} `, html("i", {}, some(verbs)), " ", some(others), "."];
  const phrases = verbs.flatMap((verb) => others.map((other) => `“${verb.replace("_", other)}”`));
  return [`${they} ${density < 1 ? "have some of" : "have"} `, some(phrases), "."];
}

/**
 * @param {Book | null} book
 * @param {Cluster} cluster
 */
function examples(book, { objects, words, examples: given }) {
  if (given || !book) return given?.map((example) => foundPassage(example.passage, !book, example.ngram));
  const [labels, targets] = words;
  const inside = book.relations.filter(
    (r) =>
      r.asserted &&
      labels.includes(r.label) &&
      objects.includes(book.name(r.source)) &&
      targets.includes(book.name(r.target)),
  );
  const bySource = groups(
    inside.sort((a, b) => a.rank - b.rank),
    (relation) => relation.source,
  );
  const firsts = bySource.map(([, relations]) => relations[0]);
  return evidenceList(book, [...new Set([...firsts, ...inside])]);
}

/**
 * @param {Book | null} book
 * @param {Cluster[]} front the densest first
 * @param {number} chosen
 */
function pareto(book, front, chosen) {
  const cluster = front[chosen] ?? front[0];
  if (!cluster) return null;
  return section(
    "Larger but looser clusters",
    note(
      "The more a cluster claims, the less of it holds for every member. Each dot is the best bargain at its size (the Pareto front).",
    ),
    plot(front, cluster),
    html("h4", {}, someOf(cluster.objects.map(spaced), 12)),
    note(
      `That makes ${count(cluster.volume, "claim")}, of which the text bears out ${percent(cluster.density)}.`,
    ),
    clusterRow(book, cluster, true),
  );
}

/**
 * @param {Cluster[]} front
 * @param {Cluster} chosen
 */
function plot(front, chosen) {
  const { width, height, left, right, top, bottom } = PLOT;
  const rough = Math.max(4, largest(front.map((cluster) => cluster.volume))) / 4;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  const x = (/** @type {number} */ volume) => left + ((width - left - right) * volume) / (4 * step);
  const y = (/** @type {number} */ density) => top + (height - top - bottom) * (1 - density);
  const ticks = [0, 1, 2, 3, 4].flatMap((n) => [
    svg("line", { x1: left, x2: width - right, y1: y(n / 4), y2: y(n / 4) }),
    svg("text", { x: left - 8, y: y(n / 4) + 4, "text-anchor": "end" }, percent(n / 4)),
    svg("text", { x: x(n * step), y: y(0) + 17, "text-anchor": "middle" }, number(n * step)),
  ]);
  const dots = front.map((cluster, index) => {
    const name = `${count(cluster.volume, "claim")}, ${percent(cluster.density)} borne out`;
    const dot = svg("circle", {
      cx: x(cluster.volume),
      cy: y(cluster.density),
      r: cluster === chosen ? 6 : 4,
    });
    const link = {
      href: changed({ point: index }),
      "aria-label": name,
      "aria-current": cluster === chosen && "true",
    };
    return svg("a", link, svg("title", {}, name), dot);
  });
  return svg(
    "svg",
    {
      class: "plot",
      viewBox: `0 0 ${width} ${height}`,
      role: "group",
      "aria-label": "Claims against the share that is borne out",
    },
    ticks,
    svg("text", { x: 0, y: 10 }, "Borne out (density)"),
    svg("text", { x: width - right, y: height - 4, "text-anchor": "end" }, "Claims (volume)"),
    svg("polyline", {
      points: front.map((cluster) => `${x(cluster.volume)},${y(cluster.density)}`).join(" "),
    }),
    dots,
  );
}
