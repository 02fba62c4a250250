// Saving a drawing as it stands on the screen, with a title and its legend, as SVG or PNG.

import { SYMBOL } from "../graph/legend.js";
import { measure } from "../graph/lettering.js";
import { largest } from "../lists.js";
import { assign, html, problem, svg } from "./dom.js";

/** @import { Key } from "../graph/legend.js" */
/** @typedef {{drawing: SVGSVGElement, title: string, keys: Key[], caption: string, notes?: string[]}} Picture */

const [MARGIN, HEADING, LINE, TYPE] = [20, 36, 20, 12];
const LEAST_WIDTH = 480;
const PIXEL_DENSITY = 2;
/** All that the style sheets say about a drawing. A file carries it as attributes, which any editor reads. */
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin", "stroke-linecap"];
const TYPESETTING = [
  "font-family",
  "font-size",
  "font-style",
  "font-weight",
  "text-anchor",
  "dominant-baseline",
];
const GEOMETRY = /^(d|transform|c?[xy]|r|rx|width|height|viewBox)$/;

/**
 * Buttons that save the picture.
 * @param {() => Picture} current
 */
export function saveButtons(current) {
  const failure = html("span");
  const buttons = ["svg", "png"].map((format) => {
    const onclick = () => save(current(), format).catch((error) => failure.replaceChildren(problem(error)));
    return [" ", html("button", { class: "more", type: "button", onclick }, format.toUpperCase())];
  });
  return html("span", { class: "download" }, "Save the picture", buttons, failure);
}

/**
 * @param {Picture} picture
 * @param {string} format
 */
async function save(picture, format) {
  const markup = new XMLSerializer().serializeToString(standalone(picture));
  const file = format === "png" ? await rasterised(markup) : new Blob([markup], { type: "image/svg+xml" });
  const href = URL.createObjectURL(file);
  html("a", { href, download: `${picture.title}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Picture} picture */
function standalone({ drawing, title, keys, caption, notes = [] }) {
  const frame = drawing.viewBox.baseVal;
  const width = Math.max(
    frame.width,
    LEAST_WIDTH,
    measure(caption, TYPE, 400).width,
    measure(title, 22, 700).width,
  );
  const at = { x: 0, y: HEADING + frame.height + LINE };
  const legend = keys.map(({ name, symbol }) => {
    const room = SYMBOL.width + measure(name, TYPE, 400).width + 12;
    if (at.x + room > width) Object.assign(at, { x: 0, y: at.y + LINE });
    const key = svg("g", { transform: `translate(${at.x} ${at.y - 10})` }, symbol());
    at.x += room;
    key.append(svg("text", { x: SYMBOL.width, y: 10 }, name));
    return key;
  });
  const column = largest(notes.map((text) => measure(text, TYPE, 400).width)) + LINE;
  const rows = Math.ceil(notes.length / Math.max(1, Math.floor(width / column)));
  const footnotes = notes.map((text, n) =>
    svg("text", { x: column * Math.floor(n / rows), y: at.y + LINE * (2 + (n % rows)) }, text),
  );
  const size = {
    width: Math.ceil(width + 2 * MARGIN),
    height: Math.ceil(at.y + LINE * (1 + rows) + 2 * MARGIN),
  };
  const sheet = svg(
    "svg",
    { class: "picture", ...size, viewBox: `0 0 ${size.width} ${size.height}` },
    svg("rect", { class: "paper", ...size }),
    svg(
      "g",
      { transform: `translate(${MARGIN} ${MARGIN})` },
      svg("text", { class: "picture-title", y: 18 }, title),
      legend,
      svg("text", { y: at.y + LINE }, caption),
      footnotes,
    ),
  );
  document.body.append(sheet); // only an element in the page has a style
  const [file, figure] = [sheet, drawing].map(painted);
  sheet.remove();
  file.append(assign(figure, { x: MARGIN, y: MARGIN + HEADING, width: frame.width, height: frame.height }));
  return file;
}

/**
 * A copy that needs no style sheet, without links and without what is hidden.
 * @param {SVGElement} element
 * @returns {SVGElement}
 */
function painted(element) {
  const style = getComputedStyle(element);
  const tag = /** @type {"g"} */ (element.localName === "a" ? "g" : element.localName);
  const geometry = [...element.attributes].filter(({ name }) => GEOMETRY.test(name));
  const copy = svg(tag, Object.fromEntries(geometry.map(({ name, value }) => [name, value])));
  if (element instanceof SVGGeometryElement || element instanceof SVGTextElement) {
    for (const name of PAINT) copy.setAttribute(name, plain(style.getPropertyValue(name)));
  }
  if (element instanceof SVGTextElement) {
    for (const name of TYPESETTING) copy.setAttribute(name, style.getPropertyValue(name));
    copy.append((element.textContent ?? "").replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ")); // which XML forbids
    // Few editors know `paint-order`, so the halo is a second copy under the words.
    const words = assign(/** @type {SVGElement} */ (copy.cloneNode(true)), { stroke: "none" });
    return style.stroke === "none" ? words : svg("g", {}, copy, words);
  }
  const children = [...element.querySelectorAll(":scope > :not(title, .reach)")].filter(
    (child) => getComputedStyle(child).display !== "none",
  );
  copy.append(.../** @type {SVGElement[]} */ (children).map(painted));
  return copy;
}

/**
 * A mixed colour in the notation that older programs know.
 * @param {string} value
 */
function plain(value) {
  const channels = /^color\(srgb (\S+) (\S+) (\S+)\)$/.exec(value)?.slice(1);
  return channels ? `rgb(${channels.map((channel) => Math.round(255 * Number(channel))).join(", ")})` : value;
}

/**
 * @param {string} markup
 * @returns {Promise<Blob>}
 */
async function rasterised(markup) {
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(markup)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(PIXEL_DENSITY * image.naturalWidth, PIXEL_DENSITY * image.naturalHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
