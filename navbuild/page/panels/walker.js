// The panel of the walker's options, and of what each area costs it.

import { button, caption, checkbox, numberInput, showNumber, swatch } from "../controls.js";
import { box, byId, element, paragraph } from "../dom.js";
import { WALKER_OPTIONS, walkerWords } from "../walker.js";

/** @import { Store } from "../store.js" */
/** @import { Summary } from "../types.js" */
/** @import { WalkerOption } from "../walker.js" */

/** @typedef {(key: string, value: string, usual: string) => void} Setter */
/** @typedef {{row: HTMLElement, show: (walker: Record<string, string>) => void}} Control */

/** @param {Store} store */
export function addWalkerPanel(store) {
  /** @type {Setter} */
  const set = (key, value, usual) => {
    const walker = { ...store.state.walker, [key]: value };
    if (value === usual) delete walker[key];
    store.set({ walker });
  };
  const reset = button("Reset the walker", () => store.set({ walker: {} }));
  /** @type {Control[]} */
  let controls = [];
  store.watch(["mesh"], ({ mesh }) => {
    const options = WALKER_OPTIONS.filter((option) => option.range?.(mesh)[1] !== 0).map((option) =>
      optionControl(option, mesh, set),
    );
    const areas = mesh.areas.filter((area) => area.used).map((area) => areaControl(area, store, set));
    if (Object.keys(mesh.profiles).length > 0) options.unshift(profileControl(mesh, store));
    controls = [...options, ...areas];
    byId("walker").replaceChildren(
      ...options.map((control) => control.row),
      paragraph("faint", "What a metre of each area costs. A path seeks the least cost."),
      ...areas.map((control) => control.row),
      reset,
    );
  });
  store.watch(["mesh", "walker"], (state) => {
    controls.forEach((control) => control.show(state.walker));
    byId("walker-summary").textContent = walkerWords(state).join(" ") || "radius, moves, costs, world";
    reset.disabled = walkerWords(state).length === 0;
  });
}

/**
 * The choice among the profiles of a saved state. A profile has no virtual world, so the walker keeps its own.
 * @param {Summary} mesh
 * @param {Store} store
 * @returns {Control}
 */
function profileControl({ profiles }, store) {
  /** @param {Record<string, string>} walker */
  const wordsOf = (walker) =>
    Object.entries(walker)
      .flatMap(([key, value]) => (key === "world" ? [] : `${key}=${value}`))
      .sort()
      .join(" ");
  const all = { 0: {}, ...profiles };
  const entries = Object.entries(all);
  const list = element(
    "select",
    { className: "grow", ariaLabel: "Profile of the server" },
    ...entries.map(([id, options]) => new Option(`${id}: ${wordsOf(options) || "the default"}`)),
  );
  list.onchange = () => {
    const { world } = store.state.walker;
    store.set({ walker: { ...entries[list.selectedIndex][1], ...(world && { world }) } });
  };
  return {
    row: box("row", caption("Profile"), list),
    show(walker) {
      const fits = (/** @type {number} */ index) => index >= 0 && wordsOf(entries[index][1]) === wordsOf(walker);
      if (!fits(list.selectedIndex)) list.selectedIndex = entries.findIndex((_, index) => fits(index));
    },
  };
}

/**
 * @param {WalkerOption} option
 * @param {Summary} mesh
 * @param {Setter} set
 * @returns {Control}
 */
function optionControl({ key, label, help, control, ...option }, mesh, set) {
  const [usual, range] = [option.usual(mesh), option.range?.(mesh)];
  if (!range) {
    const made = checkbox((isOn) => set(key, isOn ? "on" : "off", usual), label);
    made.label.title = help;
    return { row: made.label, show: (walker) => (made.input.checked = (walker[key] ?? usual) === "on") };
  }
  const [min, max] = range.map(String);
  const change = (/** @type {number} */ value) => set(key, String(value), usual);
  const field = numberInput(
    {
      min,
      max,
      className: "short",
      step: control === "integer" ? "1" : "any",
      ariaLabel: control === "number" ? help : label,
    },
    change,
  );
  const slider = element("input", { type: "range", min, max, step: "0.01", className: "grow", ariaLabel: help });
  slider.oninput = () => change(slider.valueAsNumber);
  const row = box("row", caption(label), control === "slider" ? slider : box("grow faint", help), field);
  row.title = help;
  return { row, show: (walker) => [field, slider].forEach((input) => showNumber(input, Number(walker[key] ?? usual))) };
}

/**
 * @param {Summary["areas"][number]} area
 * @param {Store} store
 * @param {Setter} set
 * @returns {Control}
 */
function areaControl({ name, colour }, store, set) {
  const avoided = () => store.state.walker.avoid?.split(",") ?? [];
  const avoid = checkbox((isAvoided) => {
    const others = avoided().filter((other) => other !== name);
    set("avoid", (isAvoided ? [...others, name] : others).join(), "");
  }, "Avoid");
  avoid.input.ariaLabel = `Avoid ${name}`;
  const properties = { className: "short", min: "0.001", ariaLabel: `Cost of ${name}` };
  const cost = numberInput(properties, (value) => set(`cost.${name}`, String(value), "1"));
  return {
    row: box("row", swatch(colour), box("grow", name), avoid.label, cost),
    show(walker) {
      cost.disabled = avoid.input.checked = avoided().includes(name);
      showNumber(cost, Number(walker[`cost.${name}`] ?? 1));
    },
  };
}
