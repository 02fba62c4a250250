// A collection at a glance: its classes and its documents.

import { changed, go, only } from "../address.js";
import { field } from "../controls.js";
import { fill, growingList, html, note, section } from "../dom.js";
import { largest } from "../lists.js";
import { count, folded, number } from "../wording.js";

/**
 * @param {Library} library
 * @returns {View}
 */
export function libraryView(library) {
  const search = html("input", { type: "search", placeholder: "Title, class or character" });
  search.oninput = () => go(changed({ find: search.value }), { replace: true });
  const [classes, documents] = [html("div"), html("div")];
  const grouped = library.classCount > 1 && library.classCount < library.total;
  const listing = section("Documents", field("Find a document", search), documents);
  const element = html(
    "div",
    { class: "sheet wide" },
    !library.whole && pointer(library),
    grouped
      ? html("div", { class: "columns-two collection" }, section("Classes, by words", classes), listing)
      : listing,
  );
  return {
    element,
    show(address) {
      search.value = address.find ?? "";
      const sought = folded(search.value);
      const found = library.documents.filter(
        (entry) =>
          (!address.class || entry.class === address.class) &&
          (!sought ||
            folded([entry.id, entry.title, entry.class, ...entry.leads].join("\n")).includes(sought)),
      );
      if (!classes.hasChildNodes()) fill(classes, classList(library));
      for (const link of classes.querySelectorAll("a")) {
        const chosen = link.dataset.class === address.class;
        link.ariaCurrent = chosen ? "true" : null;
        link.href = only({ class: chosen ? null : link.dataset.class });
      }
      fill(
        documents,
        note(count(found.length, "document"), address.class && ` in ${address.class}`),
        documentList(library, found),
      );
    },
  };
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
      { href: only({ class: name }), "data-class": name, title: count(documents, "document") },
      html("span", { class: "label" }, name.replaceAll("_", " ")),
      html("span", { class: "bar hue-0", "--share": words / most }),
      html("span", { class: "value" }, number(words)),
    );
  return growingList(classes, row, 50, "bars");
}

/**
 * @param {Library} library
 * @param {Entry[]} entries
 */
function documentList(library, entries) {
  /** @param {Entry} entry */
  const row = ({ id, title, words, characters, relations, leads }) =>
    html(
      "div",
      { class: "document-row" },
      html(
        "div",
        { class: "label" },
        html("a", { href: library.whole && only({ doc: id, view: relations ? null : "text" }) }, title),
        html("small", {}, [id, leads.join(", ")].filter((part) => part && part !== title).join(" · ")),
      ),
      [words, characters, relations].map((value) => html("span", { class: "value" }, number(value))),
    );
  const titles = ["Title", "Words", "Cast", "Events"].map((title) => html("div", {}, title));
  return [html("div", { class: "document-row heading" }, titles), growingList(entries, row, 30)];
}
