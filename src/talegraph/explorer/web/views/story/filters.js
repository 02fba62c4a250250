// The row of filters above the graph.

import { chosenRelations, namesAt } from "../../data/edges.js";
import { menu, unassertedToggle } from "../../elements/controls.js";
import { assign, html } from "../../elements/dom.js";
import { tellsStory } from "../../graph/scene.js";
import { groups } from "../../lists.js";
import { only } from "../../navigation/address.js";
import { kindOfAction, number } from "../../wording.js";

/** @import { Book } from "../../data/book.js" */

const WEIGHTS = [2, 3, 5, 10, 20];
const SIZES = [10, 40, 80, 160];
const FILTERS = ["sense", "label", "grain", "weight", "unasserted", "top", "from", "to"];

/** @param {Book} book */
export function filters(book) {
  const top = menu("top", "Characters");
  const sense = menu("sense", "Kind of action", ["label", "edge"]);
  const label = menu("label", "Action", ["edge"]);
  const grain = menu("grain", "Name lines by", ["label", "edge"]);
  const weight = menu("weight", "How often");
  const unasserted = unassertedToggle();
  const clear = html("a", { class: "clear" }, "Clear");
  const controls = [top, sense, label, grain, weight, unasserted].map((control) => control.element);
  const total = book.characters.length;

  /**
   * @param {Address} address
   * @param {string | undefined} grain
   * @param {(name: string) => string} wording
   */
  function counted(address, grain, wording = String) {
    const names = chosenRelations(book, address).map(namesAt(book, grain));
    const offered = new Set(names.map(([name]) => name));
    const found = groups(
      names.flatMap((each) => [...new Set(each)]),
      String,
    ).filter(([name]) => offered.has(name));
    return [["", "All"], ...found.map(([name, same]) => [name, `${wording(name)} (${number(same.length)})`])];
  }

  return {
    element: html("div", { class: "filters", role: "group", "aria-label": "Filters" }, controls, clear),
    /** @param {Address} address */
    show(address) {
      const sizes = SIZES.filter((size) => size < total).map((size) => [String(size), `Top ${size}`]);
      top.show([["", "Main"], ...sizes, [String(total), `All ${number(total)}`]]);
      sense.show(counted({ ...address, sense: "", label: "" }, "supersense", kindOfAction));
      label.show(counted({ ...address, label: "" }, address.grain));
      const story = tellsStory({ ...address, grain: "" });
      grain.show([
        ["", story ? "Tie and plot" : "Action"],
        ...(story || address.grain === "label" ? [["label", "Action"]] : []),
        ["verb", "Exact verb"],
        ["supersense", "Kind of action"],
      ]);
      weight.show([["", "Any"], ...WEIGHTS.map((least) => [String(least), `${least}+ times`])]);
      unasserted.show();
      const href = only({ doc: address.doc, until: address.until, who: address.who, with: address.with });
      assign(clear, { href, hidden: !FILTERS.some((name) => address[name]) });
    },
  };
}
