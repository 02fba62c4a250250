// Who is with whom through the book: a line for each character, joined wherever they share a scene.

import { svg } from "../../elements/dom.js";
import { hue } from "../../elements/passages.js";
import { retold } from "../../elements/story.js";
import { lineKey, SYMBOL } from "../../graph/legend.js";
import { measure, Sheet } from "../../graph/lettering.js";
import { clamp, groups, largest, within } from "../../lists.js";
import { place, textAt } from "../../navigation/address.js";
import { listed, shortened } from "../../wording.js";

/** @import { Book } from "../../data/book.js" */
/** @typedef {{x: (position: number) => number, lanes: Map<string, number>}} Scales */

const [LANES, ALWAYS, LANE, THICKNESS] = [14, 10, 30, 7];
const NARROW = 600;
const [HEAD, FOOT, TYPE, BADGE] = [18, 26, 12, 8];

/** @type {import("../../graph/legend.js").Key[]} */
export const STORYLINE_KEYS = [
  { name: "In the scene", symbol: () => svg("rect", { class: "dot hue-0", y: 3, width: 18, height: 7 }) },
  {
    name: "Together",
    symbol: () => svg("rect", { class: "company", x: 8, width: 10, height: SYMBOL.height }),
  },
  lineKey("Main event, by its number below", "event"),
];

/**
 * @param {Book} book
 * @param {Span} range
 * @param {PlotEvent[]} events
 * @param {string | undefined} who whose scenes alone are joined
 * @param {number} width
 */
export function storylines(book, range, events, who, width) {
  const scenes = within(book.scenes, range);
  const cast = leads(book, scenes, events, who);
  if (!cast.length) return null;
  const names = cast.map(({ name }) => shortened(name, width < NARROW ? 12 : 22));
  const left = largest(names.map((name) => measure(name, TYPE, 600).width)) + 12;
  const height = HEAD + LANE * cast.length + FOOT;
  /** @type {Scales} */
  const scales = {
    x: (at) =>
      left + (width - left - BADGE - 1) * clamp((at - range.start) / (range.end - range.start), 0, 1),
    lanes: new Map(cast.map(({ id }, n) => [id, HEAD + LANE * (n + 0.5)])),
  };
  const lanes = cast.map((character, n) => {
    const y = HEAD + LANE * (n + 0.5);
    const link = {
      class: "lane",
      href: place({ view: "plot", who: character.id === who ? null : character.id }),
    };
    const name = svg("text", { x: left - 10, y, class: character.id === who && "chosen" }, names[n]);
    return [
      svg("a", link, name),
      svg("path", { class: "thread", d: `M${left} ${y}H${scales.x(range.end)}` }),
    ];
  });
  const sheet = new Sheet({ left: left - BADGE, top: 0, right: width, bottom: height });
  const frame = { width, height, viewBox: `0 0 ${width} ${height}` };
  return svg(
    "svg",
    { ...frame, class: "storylines", role: "group", "aria-label": "Who is with whom, scene by scene" },
    ticks(book, range, scales, sheet, height - FOOT),
    lanes,
    scenes.map((scene) => sceneMark(book, scene, scales, who)),
    events.map((event, index) => eventMark(book, event, index + 1, scales, sheet)),
  );
}

/**
 * Those in most scenes and those of the main events, with each circle together.
 * @param {Book} book
 * @param {StoryScene[]} scenes
 * @param {PlotEvent[]} events
 * @param {string | undefined} who
 */
function leads(book, scenes, events, who) {
  const theirs = scenes.filter((scene) => !who || scene.characters.includes(who));
  const present = groups(
    theirs.flatMap((scene) => scene.characters),
    (id) => id,
  ).map(([id]) => id);
  const parties = events.toSorted((a, b) => b.importance - a.importance).flatMap((e) => [e.source, e.target]);
  const wanted = [...new Set([...present.slice(0, ALWAYS), ...parties, ...present])];
  const ids = new Set(wanted.filter(Boolean).slice(0, LANES));
  const cast = book.characters.filter(({ id }) => ids.has(id));
  return [...Map.groupBy(cast, (character) => character.community).values()].flat();
}

/**
 * @param {Book} book
 * @param {Span} range
 * @param {Scales} scales
 * @param {Sheet} sheet
 * @param {number} foot
 */
function ticks(book, range, { x }, sheet, foot) {
  return within(book.parts, range).map(({ brief, start }) => {
    const words = shortened(brief, 16);
    const size = { width: measure(words, 11, 400).width + 24, height: 12 };
    const fits = sheet.claim([{ x: x(start) + size.width / 2, y: foot + 17 }], size);
    const tick = svg("path", { class: "thread", d: `M${x(start).toFixed(1)} ${foot}v${fits ? 22 : 5}` });
    return [tick, fits && svg("text", { class: "tick", x: x(start) + 4, y: foot + 17 }, words)];
  });
}

/**
 * The list of scenes has the same links, so Tab need not pass all of these.
 * @param {Book} book
 * @param {StoryScene} scene
 * @param {Scales} scales
 * @param {string | undefined} who
 */
function sceneMark(book, scene, { x, lanes }, who) {
  const present = scene.characters.filter((id) => lanes.has(id));
  if (!present.length) return null;
  const ys = present.map((id) => lanes.get(id) ?? 0);
  const across = {
    x: x(scene.start).toFixed(1),
    width: Math.max(1, x(scene.end) - x(scene.start) - 1).toFixed(1),
  };
  const isTheirs = !who || present.includes(who);
  const top = Math.min(...ys);
  const setting = [book.partAt(scene.start).title, scene.place].filter(Boolean).join(", ");
  return svg(
    "a",
    {
      class: isTheirs ? "meeting" : "meeting faded",
      href: textAt(scene),
      tabindex: -1,
      "aria-hidden": "true",
    },
    svg("title", {}, `${setting}: ${listed(scene.characters.map((id) => book.name(id)))}`),
    isTheirs && svg("rect", { class: "company", ...across, y: top, height: Math.max(...ys) - top }),
    present.map((id, n) => {
      const look = `dot ${hue(book.character(id))}`;
      return svg("rect", { class: look, ...across, y: ys[n] - THICKNESS / 2, height: THICKNESS });
    }),
  );
}

/**
 * A line from whoever acts to the other, with its number where there is room.
 * @param {Book} book
 * @param {PlotEvent} event
 * @param {number} number
 * @param {Scales} scales
 * @param {Sheet} sheet
 */
function eventMark(book, event, number, { x, lanes }, sheet) {
  const ends = [event.source, event.target].flatMap((id) => lanes.get(id ?? "") ?? []);
  if (!ends.length) return null;
  const [at, [from, to = from]] = [x(event.start), ends];
  const way = Math.sign(to - from) || -1;
  const spots = [0.5, 1.1, 1.7, -0.5, 2.3, -1.1].map((steps) => ({ x: at, y: from + way * steps * LANE }));
  const badge = sheet.claim(spots, { width: 2 * BADGE, height: 2 * BADGE }) ?? spots[0];
  const [top, bottom] = [Math.min(from, to, badge.y), Math.max(from, to, badge.y)];
  const claim = `${number}. ${retold(book, event)}`;
  const look = `arrow is-${event.kind === "marry" ? "marriage" : "event"} ${event.sure ? "" : "unsure"}`;
  return svg(
    "a",
    { class: `happening ${look}`, href: textAt(event), "aria-label": claim },
    svg("title", {}, claim),
    svg("path", { class: "shaft", d: `M${at} ${top}V${bottom}` }),
    ends.map((cy) => svg("circle", { class: "head", cx: at, cy, r: 3 })),
    svg("circle", { class: "badge", cx: at, cy: badge.y, r: BADGE }),
    svg("text", { x: at, y: badge.y }, number),
  );
}
