// Form controls that are bound to choices in the address.

import { address, changed, go } from "../navigation/address.js";
import { fill, html } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string} label
 * @param {Child} control
 */
export function field(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/**
 * A menu for one choice. `also` names the choices that no longer make sense once this one changes.
 * @param {string} name
 * @param {string} label
 * @param {string[]} [also]
 */
export function menu(name, label, also = []) {
  const cleared = Object.fromEntries(also.map((other) => [other, null]));
  const select = html("select", { name });
  select.onchange = () => go(changed({ ...cleared, [name]: select.value }));
  return {
    element: field(label, select),
    /** @param {string[][]} options each value and its wording; the value of the default is "" */
    show(options) {
      const chosen = address()[name] ?? "";
      const known = options.some(([value]) => value === chosen) ? options : [...options, [chosen, chosen]];
      fill(
        select,
        known.map(([value, text]) => html("option", { value }, text)),
      );
      select.value = chosen;
      select.classList.toggle("set", chosen !== "");
    },
  };
}

/**
 * @param {string} name
 * @param {string} label
 */
export function toggle(name, label) {
  const box = html("input", { type: "checkbox", name });
  box.onchange = () => go(changed({ [name]: box.checked ? 1 : null }));
  return {
    element: html("label", { class: "toggle" }, box, label),
    show() {
      box.checked = Boolean(address()[name]);
    },
  };
}

export function unassertedToggle() {
  return toggle("unasserted", "Also denied or imagined");
}

/**
 * Text fields whose words go into the address when the form is sent.
 * @param {string[][]} fields the name, the label and an example of each
 * @param {string} action
 */
export function query(fields, action) {
  const inputs = fields.map(([name, , placeholder]) =>
    html("input", { name, placeholder, autocomplete: "off" }),
  );
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    go(changed(Object.fromEntries(inputs.map((input) => [input.name, input.value.trim()]))));
  }
  /** @type {Address} */
  let shown = {};
  const labelled = inputs.map((input, index) => field(fields[index][1], input));
  return {
    element: html(
      "form",
      { class: "query", onsubmit },
      labelled,
      html("button", { class: "primary" }, action),
    ),
    show() {
      // What has been typed but not sent outlasts a change of some other choice.
      const moved = inputs.some(({ name }) => shown[name] !== address()[name]);
      shown = address();
      if (moved) for (const input of inputs) input.value = shown[input.name] ?? "";
    },
  };
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [symbol] shown in place of the label
 */
export function button(label, onclick, symbol) {
  const naming = symbol ? { class: "symbol", "aria-label": label, title: label } : {};
  return html("button", { type: "button", onclick, ...naming }, symbol ?? label);
}
