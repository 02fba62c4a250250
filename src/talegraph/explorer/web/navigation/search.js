// The search box: characters by any alias, and then words in the text.

import { otherNames } from "../data/book.js";
import { fill, html } from "../elements/dom.js";
import { hue } from "../elements/passages.js";
import { count, folded, shortened, typed } from "../wording.js";
import { place, textAt } from "./address.js";

/** @import { Book } from "../data/book.js" */

const SHOWN = 6;
/** How much of a found sentence is shown, and how much of that before the words sought, in characters. */
const [EXCERPT, LEAD] = [90, 24];

/** @param {Book} book */
export function searchBox(book) {
  const input = html("input", {
    type: "search",
    placeholder: "Name or words",
    "aria-label": "Search",
    oninput,
    onfocus: oninput,
  });
  const results = html("div", {
    class: "found",
    onclick: leave,
    onmousedown: (event) => event.preventDefault(),
  });
  /** @type {string[] | undefined} */
  let sentences;

  /** The words and their results stay, for a reader who comes back for the next. */
  function leave() {
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  }

  function oninput() {
    const sought = folded(input.value);
    if (!sought) return fill(results);
    const links = namedBy(book, sought)
      .slice(0, SHOWN)
      .map(({ character, alias }) => {
        const also = alias !== character.name && html("small", {}, ` as ${alias}`);
        const name = html(
          "span",
          {},
          html("span", { class: `name ${hue(character)}` }, character.name),
          also,
        );
        const mentions = html("small", {}, count(character.mentions.length, "mention"));
        return html("a", { href: place({ who: character.id }) }, name, mentions);
      });
    if (sought.length > 2) links.push(...inText(typed(input.value.trim())));
    return fill(results, links.length ? links : html("p", { class: "note" }, "Nothing found"));
  }

  /** @param {string} sought */
  function inText(sought) {
    sentences ??= book.sentences.map((sentence) => book.text(sentence).replace(/\s*\n\s*/g, " "));
    const links = [];
    for (const [index, text] of sentences.entries()) {
      const at = typed(text).indexOf(sought);
      if (at < 0) continue;
      const words = at > LEAD ? `…${text.slice(text.indexOf(" ", at - LEAD) + 1)}` : text;
      const href = textAt(book.sentences[index]);
      links.push(html("a", { class: "words", href }, shortened(words, EXCERPT)));
      if (links.length === SHOWN) break;
    }
    return links;
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const stops = [input, ...results.querySelectorAll("a")];
    const at = stops.indexOf(/** @type {HTMLInputElement} */ (event.target));
    if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else if (event.key === "Enter" && at === 0) stops[1]?.click();
    else if (event.key === "Escape") leave();
    else return;
    event.preventDefault();
  }

  return html("search", { onkeydown }, input, results);
}

/**
 * Each character with the alias that fits best: all of a name, then a word of one, a word's start, any part.
 * @param {Book} book
 * @param {string} sought
 */
function namedBy(book, sought) {
  /** @param {string} alias */
  function fit(alias) {
    const words = ` ${folded(alias)} `;
    const tests = [` ${sought} `, ` ${sought}`, sought];
    return Number(words === tests[0]) + tests.filter((part) => words.includes(part)).length;
  }
  return book.characters
    .map((character) => {
      const alias = [character.name, ...otherNames(character)].reduce((a, b) => (fit(b) > fit(a) ? b : a));
      return { character, alias, fit: fit(alias) };
    })
    .filter((found) => found.fit > 0)
    .sort((a, b) => b.fit - a.fit);
}
