// The small controls that the panels and tools are made of.

import { box, element, paragraph } from "./dom.js";
import { showError, showNews } from "./notices.js";
import { capitalised, cssColour, findPoint, pawnPoint } from "./text.js";

/** @import { Store } from "./store.js" */
/** @import { Colour, PointKey } from "./types.js" */

/** @type {(label: string, onclick: () => void) => HTMLButtonElement} */
export const button = (label, onclick) => element("button", { type: "button", onclick }, label);

/** @param {string} text */
export const caption = (text) => element("span", { className: "caption" }, text);

/** @param {Colour} colour */
export function swatch(colour) {
  const made = element("span", { className: "swatch" });
  made.style.background = cssColour(colour);
  return made;
}

/** @type {(label: string, text: () => string) => HTMLButtonElement} */
export const copyButton = (label, text) =>
  button(label, () =>
    navigator.clipboard.writeText(text()).then(
      () => showNews("Copied."),
      () => showError("The browser does not let this page copy. Select the text, and press Ctrl+C."),
    ),
  );

/**
 * @param {(isChecked: boolean) => void} change
 * @param {(Node | string)[]} label
 */
export function checkbox(change, ...label) {
  const input = element("input", { type: "checkbox", onchange: () => change(input.checked) });
  return { input, label: element("label", { className: "check" }, input, ...label) };
}

/**
 * A field that passes on each valid number as it is typed, and says what is wrong with any other when it is left.
 * @param {Record<string, string | boolean>} properties
 * @param {(value: number) => void} change
 */
export function numberInput(properties, change) {
  const input = Object.assign(element("input", { type: "number", step: "any", required: true }), properties);
  input.oninput = () => {
    if (input.validity.valid && Number.isFinite(input.valueAsNumber)) change(input.valueAsNumber);
  };
  input.onchange = () => input.reportValidity();
  return input;
}

/**
 * Sets the value of a number's field, unless it already has that number, which would disturb the typing of "1.50".
 * @param {HTMLInputElement} input
 * @param {number} value
 */
export function showNumber(input, value) {
  if (input.valueAsNumber !== value) input.value = String(value);
}

/**
 * A row of buttons, of which one is pressed.
 * @template {string | number} Value
 * @param {string} label
 * @param {[Value, string][]} options Each value with its name.
 * @param {(value: Value) => void} choose
 */
export function choices(label, options, choose) {
  const buttons = options.map(([value, name]) => button(capitalised(name), () => choose(value)));
  const group = element("div", { className: "choices", role: "group", ariaLabel: label }, ...buttons);
  /** @param {string | number} chosen */
  const show = (chosen) => buttons.forEach((it, index) => (it.ariaPressed = String(options[index][0] === chosen)));
  return { buttons, show, row: box("row", caption(label), group) };
}

/**
 * A point of the state, which can be typed, pasted and copied.
 * @param {Store} store
 * @param {PointKey} key
 * @param {string} label
 */
export function pointField(store, key, label) {
  const input = element("input", {
    type: "text",
    ariaLabel: label,
    placeholder: "Click, or paste X, Y, Z",
    spellcheck: false,
  });
  const [copy, mistake] = [copyButton("Copy", () => input.value), paragraph("bad")];
  copy.ariaLabel = `Copy ${label.toLowerCase()}`;
  input.onchange = () => {
    const point = findPoint(input.value);
    const isWrong = !point && input.value.trim() !== "";
    mistake.textContent = isWrong ? "That needs three coordinates, such as 1958.4, 1343.2, 15.4." : "";
    if (!isWrong) store.set({ [key]: point });
  };
  store.watch([key], (state) => {
    input.value = state[key] ? pawnPoint(state[key]) : "";
    copy.disabled = !state[key];
    mistake.textContent = "";
  });
  return box("stack", box("row", caption(label), input, copy), mistake);
}
