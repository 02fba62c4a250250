// The family trees: couples side by side, and their children on a bar below them.

import { assign, html, note, svg } from "../../elements/dom.js";
import { hue } from "../../elements/passages.js";
import { saveButtons } from "../../elements/picture.js";
import { keyElement, lineKey } from "../../graph/legend.js";
import { measure } from "../../graph/lettering.js";
import { largest, sum } from "../../lists.js";
import { place } from "../../navigation/address.js";
import { shortened } from "../../wording.js";

/** @import { Book } from "../../data/book.js" */

const [COLUMN, ROW, GAP] = [112, 116, 28];
const CARD = { width: 92, height: 44 };
/** Small trees stand side by side, in rows of about this many columns. */
const COLUMNS = 9;
const [TYPE, LEVELS] = [12.5, 4];

/**
 * @param {Book} book
 * @returns {View}
 */
export function familyView(book) {
  const { families } = book.data;
  const heading = html("h2", {}, "Who is related to whom");
  if (!families.length) {
    const element = html(
      "div",
      { class: "sheet" },
      heading,
      note("No couples, parents or siblings were found."),
    );
    return { element, show() {} };
  }
  const doubts = families.some(
    (tree) => tree.couples.some((c) => !c.sure) || tree.broods.some((b) => b.unsure.length),
  );
  const keys = [lineKey("Marriage", "marriage"), lineKey("Parents and children", "tie")];
  if (doubts) keys.push(lineKey("Unsure", "tie unsure"));
  const caption = `${book.data.opening ? "So far" : `Over the whole ${book.data.books ? "series" : "book"}`}. Children are not in order of age.`;
  const drawing = svg("svg", { role: "group", "aria-label": "Family trees" });
  const element = html(
    "div",
    { class: "sheet wide" },
    heading,
    note(
      caption,
      " Choose a name or a line for its sentences. ",
      saveButtons(() => ({ drawing, title: `${book.data.title}: families`, keys, caption })),
    ),
    html("p", { class: "keys" }, keys.map(keyElement)),
    html("div", { class: "trees", tabindex: 0 }, drawing),
  );
  return {
    element,
    show() {
      const { corners, size } = shelved(families);
      assign(drawing, { ...size, viewBox: `0 0 ${size.width} ${size.height}` });
      drawing.replaceChildren(...families.map((tree, n) => treeOf(book, tree, corners[n])));
    },
  };
}

/** @param {FamilyTree[]} trees */
function shelved(trees) {
  const sizes = trees.map(({ people }) => ({
    width: COLUMN * (largest(people.map(({ x }) => x)) + 1),
    height: ROW * largest(people.map(({ y }) => y)) + CARD.height + 2 * GAP,
  }));
  const room = Math.min(COLUMNS * COLUMN, innerWidth - GAP);
  const [next, size] = [
    { x: 0, y: 0 },
    { width: 0, height: 0 },
  ];
  const corners = sizes.map(({ width, height }) => {
    if (next.x && next.x + width > room) Object.assign(next, { x: 0, y: size.height });
    const corner = { ...next };
    next.x += width + GAP;
    size.width = Math.max(size.width, corner.x + width);
    size.height = Math.max(size.height, corner.y + height);
    return corner;
  });
  return { corners, size };
}

/**
 * @param {Book} book
 * @param {FamilyTree} tree
 * @param {Point} corner
 */
function treeOf(book, { people, couples, broods }, corner) {
  const centres = new Map(
    people.map(({ id, x, y }) => [
      id,
      { x: corner.x + COLUMN * (x + 0.5), y: corner.y + GAP + ROW * y + CARD.height / 2 },
    ]),
  );
  const at = (/** @type {string} */ id) => centres.get(id) ?? corner;
  const marriages = couples.map(({ ids, sure }) => {
    const [a, b] = ids.map(at);
    // Two who are not neighbours are joined over the heads of those between.
    const rise = areNeighbours(a, b) ? 0 : CARD.height / 2 + 6;
    return line(`M${a.x} ${a.y}v${-rise}H${b.x}V${b.y}`, "marriage", sure, ids);
  });
  const ordered = broods.toSorted((a, b) => at(a.children[0]).x - at(b.children[0]).x);
  const descents = [...Map.groupBy(ordered, (brood) => at(brood.children[0]).y).values()].flatMap((row) =>
    row.flatMap((brood, n) => descent(brood, at, n % LEVELS)),
  );
  const unwed = broods
    .map(({ parents }) => parents)
    .filter(
      ([a, b]) =>
        b && areNeighbours(at(a), at(b)) && !couples.some(({ ids }) => ids.includes(a) && ids.includes(b)),
    )
    .map(([a, b]) => line(`M${at(a).x} ${at(a).y}H${at(b).x}`, "tie", true, [a, b]));
  return svg(
    "g",
    {},
    descents,
    unwed,
    marriages,
    people.map(({ id }) => card(book, id, at(id))),
  );
}

/** @type {(a: Point, b: Point) => boolean} */
const areNeighbours = (a, b) => Math.abs(a.x - b.x) <= 1.01 * COLUMN;

/**
 * @param {Brood} brood
 * @param {(id: string) => Point} at
 * @param {number} level neighbouring bars lie at different heights, so that they never run together
 */
function descent({ parents, children, unsure }, at, level) {
  const from = parents.length ? parents : children;
  const x = sum(from, (id) => at(id).x) / from.length;
  const bar = at(children[0]).y - CARD.height / 2 - 16 - 11 * level;
  const stem = parents.length ? `M${x} ${at(parents[0]).y}V${bar}` : `M${x} ${bar}`;
  return children.map((child) => {
    const relative = parents[0] ?? children.find((other) => other !== child);
    return line(`${stem}H${at(child).x}V${at(child).y}`, "tie", !unsure.includes(child), [relative, child]);
  });
}

/**
 * @param {string} d
 * @param {string} kind
 * @param {boolean} sure
 * @param {string[]} ids
 */
function line(d, kind, sure, [who, partner]) {
  const link = { href: place({ who, with: partner }), tabindex: -1, "aria-hidden": "true" };
  const look = `arrow is-${kind} ${sure ? "" : "unsure"}`;
  return svg(
    "a",
    { ...link, class: look },
    svg("path", { class: "reach", d }),
    svg("path", { class: "shaft", d }),
  );
}

/**
 * @param {Book} book
 * @param {string} id
 * @param {Point} centre
 */
function card(book, id, { x, y }) {
  const name = book.name(id);
  const lines = wrapped(name);
  const box = { x: x - CARD.width / 2, y: y - CARD.height / 2, ...CARD, rx: 4 };
  return svg(
    "a",
    { class: `card ${hue(book.character(id))}`, href: place({ who: id }) },
    svg("title", {}, name),
    svg("rect", box),
    lines.map((words, n) =>
      svg("text", { x, y: y + 1.2 * TYPE * (n - (lines.length - 1) / 2), "font-size": TYPE }, words),
    ),
  );
}

/**
 * A name on one line, or else on the two that are most alike in length.
 * @param {string} name
 */
function wrapped(name) {
  const width = (/** @type {string} */ text) => measure(text, TYPE, 550).width + 4;
  const words = name.split(" ");
  const ways = words.slice(1).map((_, n) => [words.slice(0, n + 1).join(" "), words.slice(n + 1).join(" ")]);
  const [evenest = [name]] = ways.sort((a, b) => largest(a.map(width)) - largest(b.map(width)));
  return (width(name) <= CARD.width ? [name] : evenest).map((text) =>
    shortened(text, Math.floor((text.length * CARD.width) / width(text))),
  );
}
