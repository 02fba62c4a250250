// The explorer: it loads the document that the address names, and shows the view that it names.

import { notice } from "./corrections/saving.js";
import { namesOf } from "./data/book.js";
import { loadBook, loadLibrary, served } from "./data/source.js";
import { fill, html, problem } from "./elements/dom.js";
import { address, changed, followAddress, go, only, place } from "./navigation/address.js";
import { masthead, restoreTheme } from "./navigation/masthead.js";
import { restoreScrolling } from "./navigation/steps.js";
import { askView } from "./views/ask.js";
import { castView } from "./views/cast.js";
import { clustersView } from "./views/clusters.js";
import { eventsView } from "./views/events.js";
import { familyView } from "./views/family.js";
import { libraryView } from "./views/library.js";
import { networkView } from "./views/network.js";
import { plotView } from "./views/plot.js";
import { textView } from "./views/text.js";
import { folded } from "./wording.js";

/** @import { Book } from "./data/book.js" */

/**
 * The views on offer, the default first.
 * @param {Library} library
 * @param {Book | null} book
 * @returns {Record<string, () => View>}
 */
function viewsOf(library, book) {
  const searches = { events: () => eventsView(book), clusters: () => clustersView(book) };
  const questions = served && { ask: () => askView(library) };
  if (!book) return { library: () => libraryView(library), ...(served && searches), ...questions };
  const reading = {
    network: () => networkView(book),
    plot: () => plotView(book),
    family: () => familyView(book),
    cast: () => castView(book),
    text: () => textView(book),
  };
  return { ...reading, ...searches, ...questions };
}

/**
 * Fill the page for one document, or for the library.
 * @param {Library} library
 * @param {Book | null} book
 */
function openPage(library, book) {
  const views = viewsOf(library, book);
  const names = Object.keys(views);
  const [head, main] = [masthead(library, book, names), html("main")];
  /** @type {{name: string, view: View} | undefined} */
  let current;
  /** @type {Map<string, {view: View, filters: string}>} each stays as it was left, while the filters do */
  const opened = new Map();
  return {
    book,
    close: () => current?.view.close?.(),
    show() {
      const name = names.find((each) => each === address().view) ?? names[0];
      if (!main.isConnected) fill(document.body, head.element, main);
      head.show(name);
      if (name !== current?.name) {
        this.close();
        const left = opened.get(name);
        current = { name, view: left?.filters === place({}) ? left.view : views[name]() };
        fill(main, current.view.element);
        scrollTo(0, 0);
      }
      opened.set(name, { view: current.view, filters: place({}) });
      current.view.show(address());
      restoreScrolling();
    },
  };
}

/** @param {Library} library */
function explore(library) {
  /** @type {ReturnType<typeof openPage> | undefined} */
  let page;
  /** @type {typeof page} the library's page, while a document is open */
  let shelf;
  const wanted = () => address().doc ?? (library.total === 1 ? library.documents[0].id : undefined);

  async function show(again = false) {
    const id = wanted();
    document.querySelector(".notice")?.remove();
    if (again || !page || page.book?.data.id !== id) {
      document.body.ariaBusy = "true";
      if (again) shelf = undefined;
      if (served && page && !shelf && id === undefined) library = await loadLibrary().catch(() => library);
      const book =
        id === undefined ? null : await loadBook(library, id).catch((/** @type {Error} */ error) => error);
      if (id !== wanted()) return;
      page?.close();
      if (book === null) shelf ??= openPage(library, null);
      page = book instanceof Error ? apologise(book) : book ? openPage(library, book) : shelf;
    }
    Object.assign(document.body, { ariaBusy: null, inert: false });
    page?.show();
  }

  followAddress(show);
  addEventListener("corrected", async (event) => {
    await show(true);
    const { alias = "", report, undone } = /** @type {CustomEvent} */ (event).detail;
    const character = page?.book?.characters.find((each) => namesOf(each).includes(folded(alias)));
    if (character) go(changed({ who: character.id }), { replace: true });
    if (page?.book) document.body.append(notice(page.book, report, undone));
  });
  addEventListener("keydown", shortcuts);
  return show();
}

/** @param {Error} error */
function apologise(error) {
  const back = html("a", { class: "back", href: only({}) }, "Back to the start");
  fill(document.body, html("main", { class: "sheet" }, problem(error), back));
  return undefined;
}

/** @param {KeyboardEvent} event */
function shortcuts(event) {
  if (event.defaultPrevented || /** @type {Element} */ (event.target).closest("input, select")) return;
  if (event.key === "Escape" && address().who && !address().view) go(place({}));
  if (event.key === "/") {
    event.preventDefault();
    document.querySelector("input")?.select();
  }
}

restoreTheme();
loadLibrary().then(explore, apologise);
