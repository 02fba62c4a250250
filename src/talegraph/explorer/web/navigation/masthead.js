// The head of the page: the title, the views, the search box and the switch between light and dark.

import { button } from "../elements/controls.js";
import { assign, html } from "../elements/dom.js";
import { count } from "../wording.js";
import { only, place } from "./address.js";
import { searchBox } from "./search.js";
import { storage } from "./storage.js";

/** @import { Book } from "../data/book.js" */

const THEME = "talegraph-theme";

/**
 * @param {Library} library
 * @param {Book | null} book
 * @param {string[]} views
 * @param {HTMLElement | null} spoilers
 */
export function masthead(library, book, views, spoilers) {
  const entry = library.documents.find(({ id }) => id === book?.data.id);
  const title = entry ? (entry.opening ? entry.id : entry.title) : library.name;
  const tabs = views.map((view) =>
    html("a", {}, book && view === "library" ? "Books" : view[0].toUpperCase() + view.slice(1)),
  );
  const up = entry && library.total > 1 && html("a", { class: "back", href: only({}) }, `← ${library.name}`);
  const element = html(
    "header",
    {},
    html(
      "div",
      { class: "title" },
      up,
      html("h1", {}, title),
      html("p", { class: "note" }, sizes(library, book, entry).join(" · ")),
    ),
    html("nav", { "aria-label": "Views" }, tabs),
    html(
      "div",
      { class: "tools" },
      spoilers,
      book && searchBox(book),
      button("Switch between light and dark", switchTheme, "◐"),
    ),
  );
  return {
    element,
    /** @param {string} current */
    show(current) {
      document.title = current === views[0] ? title : `${title}: ${current}`;
      for (const [index, view] of views.entries()) {
        assign(tabs[index], {
          href: place({ view: index ? view : null }),
          "aria-current": view === current && "page",
        });
      }
    },
  };
}

/**
 * @param {Library} library
 * @param {Book | null} book
 * @param {Entry | undefined} entry
 */
function sizes({ total, classCount, words }, book, entry) {
  const figures = book
    ? [
        !book.data.opening && count(entry?.words ?? words, "word"),
        book.chapters.length > 1 && count(book.chapters.length, book.unit),
        `${count(book.characters.length, "character")}${book.data.opening ? " so far" : ""}`,
        book.data.excerpted && "quoted sentences only",
      ]
    : [
        count(total, "document"),
        classCount < total && count(classCount, "class", "classes"),
        count(words, "word"),
      ];
  return figures.filter(Boolean);
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  storage()?.setItem(THEME, dataset.theme);
}

export function restoreTheme() {
  const theme = storage()?.getItem(THEME);
  if (theme) document.documentElement.dataset.theme = theme;
}
