// The cast graph on the screen. Zooming spreads the characters out, and type keeps its size.

import { button } from "../controls.js";
import { assign, fill, html, svg } from "../dom.js";
import { touches } from "../edges.js";
import { clamp, largest } from "../lists.js";
import { clearestBend, curve } from "./curves.js";
import { followGestures } from "./gestures.js";
import { placesAround, Sheet } from "./lettering.js";
import { discOf, proportions, strokeOf } from "./marks.js";
import { arrange, pullOn } from "./placement.js";

/** @import { Book } from "../book.js" */
/** @import { Disc, Stroke } from "./marks.js" */

const PIXELS_FOR_A_LABEL = 17_000;
/** With more arrows than this, no bend would clear the discs. */
const CROWDED = 150;
const GLIDE_MILLISECONDS = 350;
const ALONG = [0.5, 0.4, 0.6, 0.3, 0.7];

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
      reset: () => this.#look(0, 0, 1),
    };
    followGestures(this.#surface, moves);
    const tools = [
      button("Zoom in", () => moves.zoom(1.4), "+"),
      button("Zoom out", () => moves.zoom(1 / 1.4), "−"),
      button("Fit the frame", moves.reset, "⤢"),
    ];
    this.element = html("div", { class: "graph" }, this.#surface, html("div", { class: "zoom" }, tools));
  }

  /**
   * @param {Scene} scene
   * @param {Address} address
   * @param {number} size how many of the book's main characters keep their places from scene to scene
   */
  show(scene, address, size) {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width !== this.#frame.width) this.#dragged.clear();
    this.#frame = { width, height };
    const scale = clamp(
      Math.sqrt((width * height) / Math.max(size, scene.actors.length, 20) / 26_000),
      0.4,
      1,
    );
    const most = largest(scene.actors.map((actor) => actor.mentions)) || 1;
    const discs = scene.actors.map((actor) => {
      const shape = proportions(actor.character, actor.mentions / most, scale);
      return discOf(actor, shape, stateOf(actor.character.id, scene, address));
    });
    const heaviest = largest([4, ...scene.arrows.map((arrow) => arrow.weight)]);
    this.#strokes = scene.arrows.map((arrow) =>
      strokeOf(this.#book, address, arrow, arrow.weight / heaviest, scale),
    );
    this.#origins = new Map([...this.#discs.keys()].map((id) => [id, this.#position(id)]));
    const main = this.#book.characters.slice(0, size);
    const anchors = main.map((character) => ({
      ...character,
      ...proportions(character, character.mentions.length / (main[0].mentions.length || 1), scale),
    }));
    const actors = scene.actors.map(({ character: { x, y } }, rank) => ({ ...discs[rank], x, y }));
    this.#places = arrange(anchors, actors, this.#frame);
    this.#discs = new Map(discs.map((disc) => [disc.id, disc]));
    for (const disc of discs) disc.pull = pullOn(disc.id, scene.arrows, this.#places);
    this.#route(Boolean(address.with));
    this.#changedAt = matchMedia("(prefers-reduced-motion)").matches ? -Infinity : performance.now();
    const focused = this.#surface.querySelector(".disc:focus")?.getAttribute("data-character");
    fill(
      this.#surface,
      this.#strokes.map((stroke) => stroke.element).reverse(),
      discs.map((disc) => disc.element),
      [...this.#strokes, ...discs].map((mark) => mark.label),
    );
    this.#discs.get(focused ?? "")?.element.focus({ preventScroll: true });
    this.#draw();
  }

  /** @param {boolean} paired whether the chosen arrows run side by side, and so must bend alike */
  #route(paired) {
    const discs = new Map(
      [...this.#discs].map(([id, { radius }]) => [id, { x: 0, y: 0, radius, ...this.#places.get(id) }]),
    );
    const obstacles = [...discs.values()].slice(0, this.#strokes.length > CROWDED ? 0 : 40);
    for (const stroke of this.#strokes) {
      const [from, to] = [discs.get(stroke.source), discs.get(stroke.target)];
      const others =
        paired && stroke.state === "chosen" ? [] : obstacles.filter((disc) => disc !== from && disc !== to);
      if (from && to) stroke.bend = clearestBend(from, to, others);
    }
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
    const step = clamp(zoom * factor, 0.6, 16) / zoom;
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
    const sheet = new Sheet(this.#frame);
    const { x, y, zoom } = this.#camera;
    /** @type {Set<string>} */
    const moved = new Set();
    for (const disc of this.#discs.values()) {
      const position = this.#position(disc.id);
      const [cx, cy] = [x + zoom * position.x, y + zoom * position.y];
      if (cx !== disc.x || cy !== disc.y) {
        moved.add(disc.id);
        Object.assign(disc, { x: cx, y: cy });
        assign(disc.circle, { cx, cy });
      }
      if (disc.radius > 5 || this.#discs.size < 80) sheet.reserve(disc, disc.radius);
    }
    const order = ["chosen", "", "faded"];
    for (const disc of [...this.#discs.values()].sort(
      (a, b) => order.indexOf(a.state) - order.indexOf(b.state),
    )) {
      letter(disc.text, sheet.claim(placesAround(disc, disc.radius, disc.room, disc.pull), disc.room));
    }
    this.#drawArrows(sheet, moved);
    if (this.#origins.size && performance.now() - this.#changedAt < GLIDE_MILLISECONDS) this.#drawSoon();
  }

  /**
   * @param {Sheet} sheet
   * @param {Set<string>} moved
   */
  #drawArrows(sheet, moved) {
    let labels = (this.#camera.zoom * this.#frame.width * this.#frame.height) / PIXELS_FOR_A_LABEL;
    for (const stroke of this.#strokes) {
      const [from, to] = [this.#discs.get(stroke.source), this.#discs.get(stroke.target)];
      if (!from || !to) continue;
      const shape = curve(from, to, stroke);
      if (moved.has(from.id) || moved.has(to.id)) {
        for (const path of [stroke.reach, stroke.shaft]) path.setAttribute("d", shape.shaft);
        stroke.head.setAttribute("d", shape.head);
      }
      const wanted = labels > 0 && stroke.state !== "faded";
      const centre = wanted ? sheet.claim(ALONG.map(shape.at), stroke.room) : undefined;
      if (centre) labels--;
      letter(stroke.text, centre);
    }
  }
}

/**
 * @param {string} id
 * @param {Scene} scene
 * @param {Address} address
 */
function stateOf(id, scene, { who, with: partner }) {
  if (id === who || id === partner) return "chosen";
  if (!scene.actors.some((actor) => actor.character.id === who)) return "";
  return !partner && scene.arrows.some((arrow) => touches(arrow, id) && touches(arrow, who)) ? "" : "faded";
}

/**
 * Move a piece of type, or hide it if it has no place. Unchanged type is left alone, as layout is costly.
 * @param {SVGTextElement} text
 * @param {import("./lettering.js").Spot | undefined} spot
 */
function letter(text, spot) {
  const transform =
    spot &&
    `translate(${spot.x.toFixed(1)} ${spot.y.toFixed(1)}) rotate(${Math.round(((spot.angle ?? 0) * 180) / Math.PI)})`;
  if (text.getAttribute("transform") !== transform) assign(text, { transform });
}
