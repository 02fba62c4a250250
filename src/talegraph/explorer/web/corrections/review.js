// The review queue: one doubt at a time, with its passages, to be settled from the keyboard.

import { request } from "../data/source.js";
import { button, field, menu } from "../elements/controls.js";
import { fill, html, note, problem, whenReady } from "../elements/dom.js";
import { marked } from "../elements/passages.js";
import { within } from "../lists.js";
import { textAt } from "../navigation/address.js";
import { choice } from "./forms.js";
import { refusal, send } from "./saving.js";

/** @import { Book } from "../data/book.js" */

const BATCH = 100;
/** So many answers have a digit of their own, and the last, "unsure", has 0. */
const NUMBERED = 9;
const KINDS = [
  ["", "Everything"],
  ["alias", "Who is who"],
  ["tie", "Ties"],
  ["plot", "Main events"],
  ["speaker", "Speakers"],
];
const KEYS = "A digit answers, ↑ and ↓ choose the passage that shows it, → skips, ← goes back and U undoes.";

/**
 * @param {Book} book
 * @returns {View}
 */
export function reviewView(book) {
  const [kind, desk] = [menu("kind", "Ask about"), html("div")];
  const explanation = note("What talegraph is unsure of, with what matters most first. ", KEYS);
  return {
    element: html(
      "div",
      { class: "sheet" },
      html("h2", {}, "Settle the doubts"),
      explanation,
      kind.element,
      desk,
    ),
    show(address) {
      kind.show(KINDS);
      const asked = request("review", {
        document: book.data.id,
        kind: address.kind ?? KINDS.slice(1).map(([kind]) => kind),
        limit: String(BATCH),
      });
      fill(
        desk,
        whenReady("Finding the doubts…", asked, (questions) => queue(book, questions)),
      );
    },
  };
}

/**
 * An answer moves on at once, and is saved behind the reader's back, in turn.
 * @param {Book} book
 * @param {Question[]} questions
 */
function queue(book, questions) {
  const [card, status] = [html("div"), html("div", { class: "decision", role: "status" })];
  const element = html("div", { class: "review", tabindex: -1, onkeydown }, status, card);
  /** @type {{index: number, words: string, numbers: number[]}[]} */
  const given = [];
  let [index, cited, saving] = [0, 0, Promise.resolve()];

  /** @param {number} next */
  function ask(next, passage = 0) {
    [index, cited] = [Math.max(0, Math.min(next, questions.length)), passage];
    const earlier = given.find((each) => each.index === index)?.words;
    const question = questions[index];
    fill(
      card,
      question
        ? [
            html("small", {}, `${index + 1} of ${questions.length}`),
            html("h3", {}, question.text),
            earlier ? note(`You answered “${earlier}”.`) : answers(question, answer),
            question.passages.map((each, n) => passageOf(book, each, n === cited, () => ask(index, n))),
            html(
              "p",
              { class: "actions" },
              button("Skip", () => ask(index + 1)),
            ),
          ]
        : note(
            questions.length < BATCH ? "No doubt is left." : "That was the last of these. Reload for more.",
          ),
    );
    if (element.isConnected) element.focus({ preventScroll: true });
  }

  /** @param {() => Promise<string>} change which says what it did */
  function inTurn(change) {
    fill(status, note("Saving…"));
    const turn = saving.then(change).then(
      (said) => [html("p", {}, said), given.length > 0 && button("Undo", undo)],
      async (error) => [html("div", {}, error.stale ? await refusal(error) : problem(error))],
    );
    const done = turn.then((content) => void (done === saving && fill(status, content)));
    saving = done;
  }

  /** @param {string | undefined} words */
  function answer(words) {
    if (!words || given.some((each) => each.index === index)) return;
    const entry = { index, words, numbers: /** @type {number[]} */ ([]) };
    const answers = [
      { id: questions[index].id, choice: words, passage: questions[index].passages[cited]?.start },
    ];
    given.push(entry);
    inTurn(async () => {
      try {
        /** @type {CorrectionReport} */
        const { corrections } = await send(book, "review", { answers });
        entry.numbers = corrections.map(({ number }) => number);
        return `Saved: ${corrections.map(({ summary }) => summary).join("; ")}`;
      } catch (error) {
        given.splice(given.indexOf(entry), 1);
        ask(entry.index);
        throw error;
      }
    });
    ask(index + 1);
  }

  function undo() {
    const last = given.at(-1);
    if (!last) return;
    inTurn(async () => {
      if (!given.includes(last)) return "There was nothing more to take back.";
      await send(book, "changes", { undo: last.numbers });
      given.splice(given.indexOf(last), 1);
      ask(last.index);
      return `Took back “${last.words}”.`;
    });
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const isTyping = event.target instanceof HTMLSelectElement;
    if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const { choices = [], passages = [] } = questions[index] ?? {};
    if (/^\d$/.test(event.key))
      answer(event.key === "0" ? choices.at(-1) : choices.slice(0, -1)[Number(event.key) - 1]);
    else if (event.key === "ArrowRight") ask(index + 1);
    else if (event.key === "ArrowLeft") ask(index - 1);
    else if (event.key === "ArrowDown") ask(index, Math.min(cited + 1, passages.length - 1));
    else if (event.key === "ArrowUp") ask(index, Math.max(cited - 1, 0));
    else if (event.key.toLowerCase() === "u") undo();
    else return;
    event.preventDefault();
    if (/Up|Down/.test(event.key)) card.querySelector(".cited")?.scrollIntoView({ block: "nearest" });
  }

  ask(0);
  requestAnimationFrame(() => element.focus({ preventScroll: true }));
  return element;
}

/**
 * @param {Question} question
 * @param {(words: string) => void} answer
 */
function answers({ choices, current }, answer) {
  /** @type {(words: string, key: number) => HTMLElement} */
  const offer = (words, key) =>
    html(
      "button",
      { type: "button", "aria-keyshortcuts": key, onclick: () => answer(words) },
      html("kbd", { "aria-hidden": "true" }, key),
      words,
      words === current && html("small", {}, " (as now)"),
    );
  const rest = choice(
    choices
      .slice(NUMBERED, -1)
      .toSorted()
      .map((words) => [words]),
  );
  rest.onkeydown = (event) => event.key === "Enter" && answer(rest.value);
  return html(
    "div",
    { class: "actions" },
    choices
      .slice(0, -1)
      .slice(0, NUMBERED)
      .map((words, n) => offer(words, n + 1)),
    offer(choices[choices.length - 1], 0),
    choices.length > NUMBERED + 1 && [
      field("Something else", rest),
      button("Answer", () => answer(rest.value)),
    ],
  );
}

/**
 * @param {Book} book
 * @param {Span & {focus: number}} passage
 * @param {boolean} checked whether an answer would cite it
 * @param {() => void} onchange
 */
function passageOf(book, passage, checked, onchange) {
  const focus = book.sentencesAround({ start: passage.focus, end: passage.focus + 1 });
  const unnamed = within(book.mentions, passage).filter((mention) => mention.form !== "name");
  // Once a sentence is enough for each person, and leaves the passage readable.
  const alike = Map.groupBy(unnamed, (mention) => `${mention.character} ${book.sentenceAt(mention.start)}`);
  const marks = [...alike.values()].map(([mention]) => ({
    ...mention,
    class: "",
    gloss: book.name(mention.character) + (mention.sure ? "" : "?"),
  }));
  const words = marked(book, passage, [{ ...focus, class: "focus" }, ...marks]);
  return html(
    "div",
    { class: checked ? "passage cited" : "passage" },
    html(
      "label",
      {},
      html("input", { type: "radio", name: "passage", checked, onchange }),
      html("span", { class: "words glossed" }, words),
    ),
    html("a", { class: "onward", href: textAt(focus) }, `${book.partAt(passage.start).title} →`),
  );
}
