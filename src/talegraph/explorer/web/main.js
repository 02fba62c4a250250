// The explorer: it loads the document that the address names, and shows the view that it names.

import { reviewView } from "./corrections/review.js";
import { notice } from "./corrections/saving.js";
import { Book, namesOf } from "./data/book.js";
import { opening } from "./data/opening.js";
import { loadBook, loadLibrary, served } from "./data/source.js";
import { fill, html, problem } from "./elements/dom.js";
import { address, changed, followAddress, go, only, place } from "./navigation/address.js";
import { masthead, restoreTheme } from "./navigation/masthead.js";
import { lastRead, spoilerMenu } from "./navigation/spoilers.js";
import { restoreScrolling } from "./navigation/steps.js";
import { compareView } from "./views/collection/compare.js";
import { libraryView } from "./views/collection/library.js";
import { askView } from "./views/searching/ask.js";
import { clustersView } from "./views/searching/clusters.js";
import { eventsView } from "./views/searching/events.js";
import { castView } from "./views/story/cast.js";
import { familyView } from "./views/story/family.js";
import { networkView } from "./views/story/network.js";
import { plotView } from "./views/story/plot.js";
import { scenesView } from "./views/story/scenes.js";
import { textView } from "./views/story/text.js";
import { folded } from "./wording.js";

/**
 * The views on offer, the default first.
 * @param {Library} library
 * @param {Book | null} book a document, a series, or null for any other collection
 * @returns {Record<string, () => View>}
 */
function viewsOf(library, book) {
  const [one, isOpening] = [book?.data.id === undefined ? null : book, Boolean(book?.data.opening)];
  const searchesAll = served && !one && !isOpening;
  const compares = served ? library.comparable.length > 0 : Object.keys(library.comparisons ?? {}).length > 0;
  return {
    ...(book && {
      network: () => networkView(book),
      plot: () => plotView(book),
      family: () => familyView(book),
      scenes: () => scenesView(book),
      cast: () => castView(book, library),
    }),
    ...(book && (one || !library.whole) && { text: () => textView(book) }),
    ...(!one && !isOpening && { library: () => libraryView(library) }),
    ...(!one && !isOpening && compares && { compare: () => compareView(library) }),
    ...(((one && !one.data.excerpted) || searchesAll) && { events: () => eventsView(one) }),
    ...((one?.data.clusters || searchesAll) && { clusters: () => clustersView(one, library) }),
    ...(served && (one || !isOpening) && { ask: () => askView(library, book) }),
    ...(book?.correctable && { review: () => reviewView(book) }),
  };
}

/**
 * The address of the chosen place of a series in the book that has it.
 * @param {Book} series
 */
function inItsBook(series) {
  const [start, end] = (address().at ?? "").split("-").map(Number);
  const index = Math.max(0, series.chapterAt(start));
  const [doc, by] = [series.data.books?.[index], series.chapters[index].start];
  return only({ doc, view: "text", who: address().who, at: `${start - by}-${end - by}` });
}

/**
 * Fill the page for a document, a series or the library.
 * @param {Library} library
 * @param {BookData | null} data
 */
async function openPage(library, data) {
  const until = data && lastRead(data);
  const book = data && new Book(until ? await opening(data, until) : data);
  const views = viewsOf(library, book);
  const names = Object.keys(views);
  const [head, main] = [masthead(library, book, names, data && spoilerMenu(data)), html("main")];
  /** @type {{name: string, view: View} | undefined} */
  let current;
  /** @type {Map<string, {view: View, filters: string}>} each stays as it was left, while the filters do */
  const opened = new Map();
  return {
    book,
    data,
    until,
    close: () => current?.view.close?.(),
    show() {
      if (book && !views.text && address().view === "text") return go(inItsBook(book), { replace: true });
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
  /** @type {Awaited<ReturnType<typeof openPage>> | undefined} */
  let page;
  /** @type {typeof page} the page of the library or the series, while a document is open */
  let shelf;
  let latest = 0;

  /** @param {string | undefined} id */
  async function pageFor(id) {
    const known = id === undefined ? shelf : page?.data?.id === id && page;
    if (known)
      return known.data && known.until !== lastRead(known.data) ? openPage(library, known.data) : known;
    if (served && page && id === undefined) library = await loadLibrary();
    return openPage(library, await loadBook(library, id));
  }

  async function show() {
    const again = page?.book?.outdated;
    const [id, turn] = [
      address().doc ?? (library.total === 1 ? library.documents[0].id : undefined),
      ++latest,
    ];
    document.querySelector(".notice")?.remove();
    if (again) [shelf, page] = [undefined, page && { ...page, data: null }];
    if (again || !page || page.data?.id !== id || (page.data && page.until !== lastRead(page.data))) {
      document.body.ariaBusy = "true";
      const next = await pageFor(id).catch((/** @type {Error} */ error) => error);
      if (turn !== latest) return;
      page?.close();
      page = next instanceof Error ? apologise(next) : next;
      if (id === undefined) shelf = page;
    }
    Object.assign(document.body, { ariaBusy: null, inert: false });
    page?.show();
  }

  followAddress(show);
  addEventListener("corrected", async (event) => {
    await show();
    const { alias = "", report, undone } = /** @type {CustomEvent} */ (event).detail;
    const character = page?.book?.characters.find((each) => namesOf(each).includes(folded(alias)));
    if (address().place && !page?.book?.data.places.some(({ name }) => name === address().place))
      go(changed({ place: alias }), { replace: true });
    else if (character) go(changed({ who: character.id }), { replace: true });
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
    const search = document.querySelector("input");
    search?.focus();
    search?.select();
  }
}

restoreTheme();
loadLibrary().then(explore, apologise);
