// The cast graph on the screen. Zooming spreads the characters out, and type keeps its size.

import { button } from "../elements/controls.js";
import { assign, fill, html, svg } from "../elements/dom.js";
import { clamp } from "../lists.js";
import { compose } from "./composition.js";
import { curve } from "./curves.js";
import { followGestures } from "./gestures.js";
import { placesAround, Sheet } from "./lettering.js";

/** @import { Book } from "../data/book.js" */
/** @import { Spot } from "./lettering.js" */
/** @import { Disc, Stroke } from "./marks.js" */

const PIXELS_FOR_A_LABEL = 11_000;
const GLIDE_MILLISECONDS = 350;
/** Where on its arrow a label may stand, best first. */
const ALONG = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82];
const [LEAST_ZOOM, MOST_ZOOM, ZOOM_STEP] = [0.6, 16, 1.4];
/** In a crowd of this many, names may cover the discs of this radius or less. */
const [CROWD, SPECK] = [80, 5];
/** The order in which names are given room. */
const PRECEDENCE = ["chosen", "", "faded"];

export class Graph {
  #book;
  #frame = { width: 0, height: 0 };
  #camera = { x: 0, y: 0, zoom: 1 };
  /** @type {Map<string, Disc>} */
  #discs = new Map();
  /** @type {Stroke[]} */
  #strokes = [];
  /** @type {Map<string, Point>} where each character belongs, before the camera */
  #places = new Map();
  /** @type {Map<string, Point>} where each was before the scene changed */
  #origins = new Map();
  /** @type {Map<string, Point>} */
  #dragged = new Map();
  #changedAt = 0;
  #pending = 0;
  #layer = svg("g");
  #surface = svg("svg", {
    tabindex: 0,
    role: "group",
    "aria-label": "The cast. Arrow keys pan; plus and minus zoom.",
  });

  /** @param {Book} book */
  constructor(book) {
    this.#book = book;
    const moves = {
      pan: (/** @type {Point} */ by) => this.#look(this.#camera.x + by.x, this.#camera.y + by.y),
      zoom: this.#zoom.bind(this),
      drag: this.#drag.bind(this),
      reset: () => {
        this.#dragged.clear();
        this.#look(0, 0, 1);
      },
    };
    followGestures(fill(this.#surface, this.#layer), moves);
    const tools = [
      button("Zoom in", () => moves.zoom(ZOOM_STEP), "+"),
      button("Zoom out", () => moves.zoom(1 / ZOOM_STEP), "−"),
      button("Fit the frame", moves.reset, "⤢"),
    ];
    this.element = html("div", { class: "graph" }, this.#surface, html("div", { class: "zoom" }, tools));
  }

  get drawing() {
    return this.#surface;
  }

  /** The room that the graph has now. */
  measure() {
    return { width: this.element.clientWidth, height: this.element.clientHeight };
  }

  /**
   * @param {Scene} scene
   * @param {Address} address
   * @param {Size} frame
   */
  show(scene, address, frame) {
    const { discs, strokes, places } = compose(this.#book, address, scene, frame);
    const focused = this.#surface.querySelector(".disc:focus")?.getAttribute("data-character");
    if (frame.width !== this.#frame.width) this.#dragged.clear();
    this.#origins = new Map([...this.#discs.keys()].map((id) => [id, this.#position(id)]));
    this.#discs = new Map(discs.map((disc) => [disc.id, disc]));
    [this.#frame, this.#strokes, this.#places] = [frame, strokes, places];
    this.#changedAt = matchMedia("(prefers-reduced-motion)").matches ? -Infinity : performance.now();
    assign(this.#surface, { viewBox: `0 0 ${frame.width} ${frame.height}` });
    for (const disc of discs) if (disc.state === "chosen") this.#bringIntoView(disc.id);
    fill(
      this.#layer,
      strokes.map((stroke) => stroke.element).reverse(),
      discs.map((disc) => disc.element),
      [...strokes, ...discs].map((mark) => mark.label),
    );
    this.#discs.get(focused ?? "")?.element.focus({ preventScroll: true });
    this.#draw();
  }

  /** @param {string} id */
  #bringIntoView(id) {
    const { x, y, zoom } = this.#camera;
    /** @type {(point: Point | undefined) => boolean} */
    const isOut = (point = { x: 0, y: 0 }) => {
      const [left, top] = [x + zoom * point.x, y + zoom * point.y];
      return left < 0 || top < 0 || left > this.#frame.width || top > this.#frame.height;
    };
    if (!isOut(this.#dragged.get(id) ?? this.#places.get(id))) return;
    this.#dragged.delete(id);
    this.#look(0, 0, 1);
  }

  /** @param {string} id */
  #position(id) {
    const place = this.#places.get(id) ?? { x: 0, y: 0 };
    const origin = this.#origins.get(id) ?? place;
    const left = (1 - Math.min(1, (performance.now() - this.#changedAt) / GLIDE_MILLISECONDS)) ** 3;
    const gliding = { x: place.x + left * (origin.x - place.x), y: place.y + left * (origin.y - place.y) };
    return this.#dragged.get(id) ?? gliding;
  }

  /**
   * @param {string} id
   * @param {Point} by
   */
  #drag(id, by) {
    const { x, y } = this.#position(id);
    this.#dragged.set(id, { x: x + by.x / this.#camera.zoom, y: y + by.y / this.#camera.zoom });
    this.#drawSoon();
  }

  /** @param {number} factor */
  #zoom(factor, about = { x: this.#frame.width / 2, y: this.#frame.height / 2 }) {
    const { x, y, zoom } = this.#camera;
    const step = clamp(zoom * factor, LEAST_ZOOM, MOST_ZOOM) / zoom;
    this.#look(about.x + step * (x - about.x), about.y + step * (y - about.y), zoom * step);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #look(x, y, zoom = this.#camera.zoom) {
    this.#camera = { x, y, zoom };
    this.element.classList.toggle("zoomed", zoom > 1);
    this.#drawSoon();
  }

  #drawSoon() {
    this.#pending ||= requestAnimationFrame(() => {
      this.#pending = 0;
      this.#draw();
    });
  }

  #draw() {
    if (this.#origins.size && performance.now() - this.#changedAt < GLIDE_MILLISECONDS) this.#drawSoon();
    const { x, y, zoom } = this.#camera;
    const sheet = new Sheet({
      left: -x,
      top: -y,
      right: this.#frame.width - x,
      bottom: this.#frame.height - y,
    });
    slide(this.#layer, `translate(${x} ${y})`);
    /** @type {Set<string>} */
    const moved = new Set();
    for (const disc of this.#discs.values()) {
      const position = this.#position(disc.id);
      const [cx, cy] = [zoom * position.x, zoom * position.y];
      if (cx !== disc.x || cy !== disc.y) {
        moved.add(disc.id);
        Object.assign(disc, { x: cx, y: cy });
        assign(disc.circle, { cx, cy });
      }
      if (disc.radius > SPECK || this.#discs.size < CROWD) sheet.reserve(disc, disc.radius);
    }
    const rank = (/** @type {Disc} */ disc) => PRECEDENCE.indexOf(disc.state);
    for (const disc of [...this.#discs.values()].sort((a, b) => rank(a) - rank(b))) {
      letter(disc.text, sheet.claim(placesAround(disc, disc.radius, disc.room, disc.pull), disc.room));
    }
    this.#drawArrows(sheet, moved);
  }

  /**
   * @param {Sheet} sheet
   * @param {Set<string>} moved
   */
  #drawArrows(sheet, moved) {
    const zoom = this.#camera.zoom;
    let labels = (zoom * this.#frame.width * this.#frame.height) / PIXELS_FOR_A_LABEL;
    let tries = 2 * zoom * labels;
    for (const stroke of this.#strokes) {
      const [from, to] = [this.#discs.get(stroke.source), this.#discs.get(stroke.target)];
      if (!from || !to) continue;
      if (moved.has(from.id) || moved.has(to.id)) {
        const { shaft, head, at } = curve(from, to, stroke);
        for (const path of [stroke.reach, stroke.shaft]) path.setAttribute("d", shaft);
        stroke.head.setAttribute("d", head);
        stroke.spots = ALONG.map(at);
      }
      const wanted = stroke.state !== "faded" && labels > 0 && tries-- > 0;
      const spot = wanted ? sheet.claim(stroke.spots, stroke.room) : undefined;
      if (spot) labels--;
      letter(stroke.text, spot);
    }
  }
}

/**
 * Move a piece of type, or hide it if it has no place.
 * @param {SVGTextElement} text
 * @param {Spot | undefined} spot
 */
function letter(text, spot) {
  const degrees = Math.round(((spot?.angle ?? 0) * 180) / Math.PI);
  slide(text, spot && `translate(${spot.x.toFixed(1)} ${spot.y.toFixed(1)}) rotate(${degrees})`);
}

/**
 * An element that has not moved is left alone, since any change has it styled and painted again.
 * @param {SVGElement} element
 * @param {string | undefined} transform
 */
function slide(element, transform) {
  if ((element.getAttribute("transform") ?? undefined) !== transform) assign(element, { transform });
}
