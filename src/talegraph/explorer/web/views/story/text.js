// The text, a chapter at a time, with mentions underlined and speakers in the margin.

import { field, toggle } from "../../elements/controls.js";
import { fill, html, note } from "../../elements/dom.js";
import { characterLink, hue, italics, marked } from "../../elements/passages.js";
import { bisect, within } from "../../lists.js";
import { changed, go } from "../../navigation/address.js";
import { sentencePanel, step } from "../../panels/sentence.js";
import { shortened } from "../../wording.js";

/** @import { Book } from "../../data/book.js" */
/** @typedef {Span & {title: string, paragraphs: Span[]}} Page */

/** A longer chapter is cut, between paragraphs, into pages of about this many characters. */
const PAGE_LENGTH = 60_000;
const LEFT_OUT = "This page does not hold the passage that you chose. The nearest quoted sentence is shown.";

/**
 * @param {Book} book
 * @returns {View}
 */
export function textView(book) {
  const pages = pagesOf(book);
  if (!book.sentences.length)
    return { element: html("div", { class: "sheet" }, note("There is no text.")), show() {} };
  const options = pages.map((page) => html("option", { value: page.start }, shortened(page.title, 60)));
  const contents = html("select", {}, options);
  contents.onchange = () => go(changed({ at: contents.value }));
  const gloss = toggle("gloss", "Name the pronouns");
  const following = html("div", { class: "following" });
  const prose = html("article", { class: "prose", onclick });
  const scroller = html("div", { class: "scroller", tabindex: 0, onkeydown }, prose);
  const panel = html("aside", { class: "panel", "aria-label": "The chosen sentence" });
  const tools = html("div", { class: "filters" }, field("Chapter", contents), gloss.element, following);
  let shown = "";
  let chosen = 0;

  /** @param {number} index */
  function choose(index) {
    const sentence = book.sentences[index];
    if (sentence) go(changed({ at: `${sentence.start}-${sentence.end}` }), { replace: true });
  }
  /** @param {MouseEvent} event */
  function onclick(event) {
    const sentence = /** @type {Element} */ (event.target).closest("[data-sentence]");
    if (sentence && getSelection()?.isCollapsed) choose(Number(sentence.getAttribute("data-sentence")));
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.altKey || event.metaKey) return;
    if (event.key === "ArrowRight") choose(chosen + 1);
    if (event.key === "ArrowLeft") choose(chosen - 1);
    if (event.key === "Enter" && event.target === scroller) {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (panel.querySelector("select") ?? panel.querySelector("a"))?.focus();
    }
  }

  return {
    element: html("div", { class: "split text" }, html("div", { class: "stage" }, tools, scroller), panel),
    show(address) {
      const [start, end = start + 1] = (address.at ?? "").split("-").map((part) => Number(part) || 0);
      const position = address.at ? start : book.range(address).start;
      chosen = Math.min(
        bisect(book.sentences, position, (sentence) => sentence.end),
        book.sentences.length - 1,
      );
      const number = bisect(pages, book.sentences[chosen].start, (page) => page.start) - 1;
      const turned = shown !== `${number} ${address.who}`;
      if (turned) fill(prose, pageOf(book, pages, number, address.who));
      shown = `${number} ${address.who}`;
      contents.value = String(pages[number].start);
      gloss.show();
      prose.classList.toggle("excerpted", Boolean(book.data.excerpted));
      prose.classList.toggle("glossed", Boolean(address.gloss));
      fill(following, follower(book.character(address.who), position));
      fill(panel, ...sentencePanel(book, chosen));
      const isHeld = !address.at || book.holds({ start, end });
      if (!isHeld) panel.prepend(html("p", { class: "problem", role: "status" }, LEFT_OUT));
      const last = isHeld ? Math.max(chosen, book.sentenceAt(end - 1)) : -1;
      for (const element of prose.querySelectorAll("[data-sentence]")) {
        const index = Number(element.getAttribute("data-sentence"));
        element.classList.toggle("chosen", chosen <= index && index <= last);
      }
      prose.querySelector(".chosen")?.scrollIntoView({ block: turned ? "center" : "nearest" });
      if (document.activeElement === document.body) scroller.focus({ preventScroll: true });
    },
  };
}

/** @param {Book} book */
function pagesOf(book) {
  /** @type {(Page & {chapter: number})[]} */
  const pages = [];
  for (const paragraph of book.paragraphs) {
    const [page, chapter] = [pages.at(-1), book.chapterAt(paragraph.start)];
    if (page?.chapter === chapter && paragraph.end - page.start < PAGE_LENGTH) {
      page.paragraphs.push(paragraph);
    } else {
      const heading = chapter < 0 ? book.data.title : book.chapters[chapter].title;
      const title = page?.chapter === chapter ? `${heading}, continued` : heading;
      pages.push({ ...paragraph, chapter, title, paragraphs: [paragraph] });
    }
  }
  return pages;
}

/**
 * @param {Book} book
 * @param {Page[]} pages
 * @param {number} number
 * @param {string | undefined} who the character whose mentions stand out
 */
function pageOf(book, pages, number, who) {
  /** @type {(label: string, page: Page | undefined) => HTMLElement} */
  const turn = (label, page) => step(label, page && { start: page.start, end: page.start + 1 });
  return [
    html("h2", {}, pages[number].title),
    pages[number].paragraphs.map((paragraph) => paragraphOf(book, paragraph, who)),
    html(
      "p",
      { class: "steps" },
      turn("← Previous chapter", pages[number - 1]),
      turn("Next chapter →", pages[number + 1]),
    ),
  ];
}

/**
 * @param {Book} book
 * @param {Span} paragraph
 * @param {string | undefined} who
 */
function paragraphOf(book, paragraph, who) {
  const quotes = within(book.quotes, paragraph);
  const marks = [
    ...quotes.map((quote) => ({
      ...quote,
      class: "speech",
      title: `Said by ${book.name(quote.speaker) || "someone unknown"}`,
    })),
    ...mentionMarks(book, paragraph, who),
    ...italics(book, paragraph),
  ];
  const first = bisect(book.sentences, paragraph.start - 1, (sentence) => sentence.start);
  const sentences = within(book.sentences, paragraph);
  const words = sentences.map((sentence, n) => {
    const span = {
      start: n ? sentence.start : paragraph.start,
      end: sentences[n + 1]?.start ?? paragraph.end,
    };
    const own = marks.filter((mark) => mark.start < span.end && span.start < mark.end);
    return html("span", { "data-sentence": first + n }, marked(book, span, own));
  });
  const speakers = [...new Set(quotes.map((quote) => quote.speaker))].flatMap(
    (id) => book.character(id) ?? [],
  );
  // The panel has the same links, and Tab should not have to pass a chapter of these to reach it.
  const links = speakers.map((speaker) => {
    const link = Object.assign(characterLink(speaker), { tabIndex: -1 });
    if (!quotes.some((quote) => quote.speaker === speaker.id && quote.sure)) link.append("?");
    return link;
  });
  const margin = html("div", { class: "speakers" }, links);
  return html(
    "div",
    { class: "paragraph" },
    margin,
    html(
      "p",
      { class: isVerse(book.text(paragraph)) && "verse" },
      words.length ? words : book.text(paragraph),
    ),
  );
}

/**
 * One mark for each mention, although "they" can mean several characters.
 * @param {Book} book
 * @param {Span} paragraph
 * @param {string | undefined} who
 */
function mentionMarks(book, paragraph, who) {
  const bySpan = Map.groupBy(within(book.mentions, paragraph), ({ start, end }) => `${start} ${end}`);
  return [...bySpan.values()].map((group) => {
    const [{ start, end, form, character, sure }] = group;
    const names = group.map((mention) => book.name(mention.character)).join(" and ") + (sure ? "" : "?");
    const isName = form === "name";
    const followed = group.some((mention) => mention.character === who);
    const classes = [
      "mention",
      hue(book.character(character)),
      !isName && form,
      followed && "followed",
      !sure && "unsure",
    ];
    return {
      start,
      end,
      class: classes.filter(Boolean).join(" "),
      title: names,
      gloss: isName ? undefined : names,
    };
  });
}

/**
 * Short lines that all begin with a capital are kept; other line ends are a plain text's wrapping.
 * @param {string} text
 */
function isVerse(text) {
  return text.split("\n").every((line) => /^\P{L}*\p{Lu}.{0,62}$/u.test(line));
}

/**
 * Links to the mentions of a character on either side of a position.
 * @param {Character | undefined} character
 * @param {number} position
 */
function follower(character, position) {
  if (!character) return null;
  const { mentions } = character;
  const before = mentions[bisect(mentions, position - 1, (mention) => mention.start) - 1];
  const after = mentions[bisect(mentions, position, (mention) => mention.start)];
  return [step("← Earlier", before), characterLink(character), step("Later →", after)];
}
