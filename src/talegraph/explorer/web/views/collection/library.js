// A collection at a glance: its classes and its documents.

import { barCells } from "../../elements/charts.js";
import { field } from "../../elements/controls.js";
import { fill, growingList, html, note, section } from "../../elements/dom.js";
import { largest } from "../../lists.js";
import { changed, go, only } from "../../navigation/address.js";
import { keep } from "../../navigation/steps.js";
import { count, folded, number, spaced } from "../../wording.js";

/**
 * @param {Library} library
 * @returns {View}
 */
export function libraryView(library) {
  const search = html("input", { type: "search", placeholder: "Title, character or metadata" });
  search.oninput = () => go(changed({ find: search.value }), { replace: true });
  const [classes, documents] = [html("div"), html("div")];
  const grouped = library.classCount > 1 && library.classCount < library.total;
  const listing = section("Documents", field("Find a document", search), documents);
  const element = html(
    "div",
    { class: "sheet wide" },
    !library.whole && pointer(library),
    library.series.length > 0 && section("The cast, book by book", seriesTable(library)),
    grouped
      ? html("div", { class: "columns-two collection" }, section("Classes, by words", classes), listing)
      : listing,
  );
  /** @type {string | undefined} */
  let shownClass;
  return {
    element,
    show(address) {
      search.value = address.find ?? "";
      const found = library.documents.filter((entry) => fits(entry, address));
      if (!classes.hasChildNodes()) fill(classes, classList(library));
      for (const link of classes.querySelectorAll("a")) {
        const chosen = link.dataset.class === address.class;
        link.ariaCurrent = chosen ? "true" : null;
        link.href = only({ view: address.view, class: chosen ? null : link.dataset.class });
      }
      keep(documents, () => [
        note(count(found.length, "document"), address.class && ` in ${address.class}`),
        documentList(library, found),
      ]);
      if (address.class && address.class !== shownClass) listing.scrollIntoView();
      shownClass = address.class;
    },
  };
}

/**
 * @param {Entry} entry
 * @param {Address} address
 */
function fits(entry, { class: chosen, find }) {
  if (chosen && entry.class !== chosen) return false;
  const words = [entry.id, entry.title, entry.opening, entry.class, ...entry.facts, ...entry.names].join(
    "\n",
  );
  return !find || folded(words).includes(folded(find));
}

/** @param {Library} library */
function pointer({ file, total, documents }) {
  const quoted = /^[\w.][\w.-]*$/.test(file) ? file : `'./${file.replaceAll("'", "'\\''")}'`;
  const left = documents.length < total && ` It lists the first ${number(documents.length)}.`;
  const text = "This collection is too large for one page, so this is an overview.";
  return html(
    "p",
    { class: "pointer" },
    text,
    left,
    " To read, search and question it, run ",
    html("code", {}, `talegraph view ${quoted}`),
  );
}

/** @param {Library} library */
function classList({ classes }) {
  const most = largest(classes.map((each) => each.words)) || 1;
  /** @param {Library["classes"][number]} each */
  const row = ({ name, documents, words }) =>
    html(
      "a",
      {
        href: only({ view: "library", class: name }),
        "data-class": name,
        title: count(documents, "document"),
      },
      barCells(spaced(name), words / most, number(words)),
    );
  return growingList(classes, row, 50, "bars");
}

/**
 * @param {Library} library
 * @param {Entry[]} entries
 */
function documentList(library, entries) {
  /** @param {Entry} entry */
  const row = ({ id, title, words, characters, relations, leads, opening, facts }) =>
    html(
      "div",
      { class: "document-row" },
      html(
        "div",
        { class: "label" },
        html(
          "a",
          { href: library.whole && only({ doc: id, view: relations ? null : "text" }) },
          opening ? `${opening}…` : title,
        ),
        html("small", {}, [id, leads.join(", ")].filter((part) => part && part !== title).join(" · ")),
        html(
          "small",
          {},
          facts.flatMap((value, n) => (value ? `${spaced(library.columns[n])}: ${value}` : [])).join(" · "),
        ),
      ),
      [words, characters, relations].map((value) => html("span", { class: "value" }, number(value))),
    );
  const titles = ["Title", "Words", "Cast", "Actions"].map((title) => html("div", {}, title));
  return [html("div", { class: "document-row heading" }, titles), growingList(entries, row, 30)];
}

/** @param {Library} library */
function seriesTable({ series, documents, whole }) {
  const most = largest(series.flatMap((member) => member.mentions)) || 1;
  const layout = { class: "series-row", "--books": documents.length };
  /** @param {Library["series"][number]} member */
  function row({ id, name, mentions }) {
    const cells = documents.map((book, n) => {
      const link = {
        href: whole && mentions[n] > 0 && only({ doc: book.id, who: id }),
        title: `${name} in ${book.title}: ${count(mentions[n], "mention")}`,
      };
      return html("a", link, html("span", { class: "bar hue-0", "--share": mentions[n] / most }));
    });
    return html("div", layout, html("span", { class: "label" }, name), cells);
  }
  const titles = ["Mentions of", ...documents.map((book) => book.title)].map((title) =>
    html("small", { class: "label", title }, title),
  );
  return [html("div", layout, titles), growingList(series, row, 12)];
}
