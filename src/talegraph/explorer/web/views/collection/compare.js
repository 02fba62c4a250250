// The books of a collection compared, by their characters' pronouns or by a column of their metadata.

import { request, served } from "../../data/source.js";
import { menu } from "../../elements/controls.js";
import { html, note, section, whenReady } from "../../elements/dom.js";
import { only } from "../../navigation/address.js";
import { keep } from "../../navigation/steps.js";
import { count, percent, spaced } from "../../wording.js";

const KEY =
  "Each small dot is a book. The large one is their mean, and the band is its 95% interval, which a few books " +
  "do not have. Where two bands overlap much, the difference may be chance.";

/**
 * @param {Library} library
 * @returns {View}
 */
export function compareView(library) {
  const columns = served ? library.comparable : Object.keys(library.comparisons ?? {});
  const [chooser, results] = [menu("by", "Compare"), html("div")];
  const wording = (/** @type {string} */ by) =>
    by === "pronouns" ? "Women and men" : `Books by ${spaced(by)}`;
  return {
    element: html(
      "div",
      { class: "sheet wide" },
      html("h2", {}, "How they differ"),
      note(KEY),
      chooser.element,
      results,
    ),
    show(address) {
      chooser.show(columns.map((by, index) => [index ? by : "", wording(by)]));
      const by = columns.find((each) => each === address.by) ?? columns[0];
      keep(results, () => {
        const enclosed = library.comparisons?.[by];
        const found = enclosed ? Promise.resolve(enclosed) : request("explorer/comparison", { by });
        return whenReady("Comparing…", found, (comparison) => findings(library, comparison));
      });
    },
  };
}

/**
 * @param {Library} library
 * @param {Comparison} comparison
 */
function findings(library, { charts, words, notes }) {
  const titles = new Map(library.documents.map(({ id, title }) => [id, title]));
  /** @param {Estimate} estimate */
  function row({ label, books, mean, low, high, values }) {
    const dots = values.map(([doc, value]) => {
      const link = { href: library.whole && only({ doc }), tabindex: -1, "aria-hidden": "true" };
      return html("a", { ...link, title: `${titles.get(doc) ?? doc}: ${percent(value)}`, "--share": value });
    });
    const band = low !== null && high !== null && html("span", { "--share": low, "--width": high - low });
    const range = low !== null && high !== null ? `, from ${percent(low)} to ${percent(high)}` : "";
    return html(
      "li",
      { title: `${count(books, "book")}${range}` },
      html("span", { class: "label" }, label, " ", html("small", {}, `(${books})`)),
      html("div", { class: "estimate" }, band, dots, html("b", { "--share": mean })),
      html("span", { class: "value" }, percent(mean)),
    );
  }
  const panels = charts.map(({ title, rows }) =>
    section(title, html("ul", { class: "leaders" }, rows.map(row))),
  );
  const telling = words.map(({ kind, side, words }) =>
    html(
      "p",
      { class: "telling" },
      html("b", {}, `${kind}, ${side}: `),
      words.map(([word, sure]) => (sure ? word : `${word}?`)).join(", "),
    ),
  );
  const doubt = note(
    "Each is commoner on its side than on the other. With a question mark, that may be chance.",
  );
  return [
    html("div", { class: "panels" }, panels),
    section("Words that set them apart", telling.length ? [doubt, telling] : note("None was found.")),
    notes.length > 0 &&
      section(
        "Notes",
        notes.map((text) => note(`${text[0].toUpperCase()}${text.slice(1)}.`)),
      ),
  ];
}
