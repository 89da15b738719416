// The cards of the user's obstacles or links, where they are changed, copied and removed.

import { button, checkbox, copyButton, numberInput, showNumber } from "../controls.js";
import { box, element, paragraph } from "../dom.js";
import { editLine, editPawn, FORMS } from "../edits.js";
import { latest } from "../latest.js";
import { query } from "../server.js";
import { capitalised } from "../text.js";

/** @import { Store } from "../store.js" */
/** @import { Answer, Edit } from "../types.js" */

/**
 * An edit with its place in the state, and its name. The name has the id that `navbuild why` knows it by.
 * @typedef {{edit: Edit, index: number, name: string, refusal?: string}} Entry
 */

/**
 * @param {Store} store
 * @param {number} index
 * @param {Record<string, number>} values
 */
export function changeEdit(store, index, values) {
  const edits = store.state.edits.map((edit, at) =>
    at === index ? { ...edit, values: { ...edit.values, ...values } } : edit,
  );
  store.set({ edits });
}

/**
 * @param {Store} store
 * @param {"obstacle" | "link"} noun Which edits are listed.
 * @param {string} lineUse What the line of an edit is good for.
 * @param {(entries: Entry[]) => void} draw Is called when they change, or what they are drawn by.
 */
export function editList(store, noun, lineUse, draw) {
  const list = box("stack");
  /** @type {ReturnType<typeof card>[]} */
  let cards = [];
  /** @type {Answer[]} */
  let answers = [];
  const entries = () =>
    store.state.edits.flatMap((edit, index) => {
      const { id = "", message } = answers[index] ?? {};
      const name = `${capitalised(noun)} ${id}`.trim();
      return (edit.verb === "link") === (noun === "link") ? [{ edit, index, name, refusal: message }] : [];
    });
  const lines = (/** @type {(edit: Edit) => string} */ write) => () =>
    entries()
      .map(({ edit }) => `${write(edit)}\n`)
      .join("");
  const copyAll = box(
    "wrap",
    copyButton("Copy all as Pawn", lines(editPawn)),
    copyButton("Copy all lines", lines(editLine)),
  );

  const show = () => {
    const listed = entries();
    // A card that stays keeps its element, and so the focus of a field in it.
    const old = cards;
    cards = listed.map(({ edit }, at) => (old[at]?.verb === edit.verb ? old[at] : card(store, edit.verb, lineUse)));
    if (cards.length !== old.length || cards.some((it, at) => it !== old[at]))
      list.replaceChildren(...cards.map((it) => it.element).reverse());
    cards.forEach((it, at) => it.show(listed[at]));
    copyAll.hidden = listed.length < 2;
    draw(listed);
  };
  const check = latest(async (isStale) => {
    const { mesh, edits } = store.state;
    const fresh = edits.length > 0 ? await query(mesh, edits.map(editLine)) : [];
    if (isStale()) return;
    answers = fresh;
    show();
  });
  store.watch(["mesh", "edits", "hidden", "walker"], show);
  store.watch(["mesh", "edits"], check);
  return box("stack", copyAll, list);
}

/**
 * @param {Store} store
 * @param {Edit["verb"]} verb
 * @param {string} lineUse
 */
function card(store, verb, lineUse) {
  let index = 0;
  const fields = FORMS[verb].fields.map(({ key, label, type }) => {
    const change = (/** @type {number | boolean} */ value) => changeEdit(store, index, { [key]: Number(value) });
    if (type === "switch") return { key, ...checkbox(change, label) };
    const input = numberInput(type === "integer" ? { step: "1" } : {}, change);
    return { key, input, label: element("label", {}, label, input) };
  });
  const [title, refusal, pawn] = [element("strong", { className: "grow" }), paragraph("bad"), element("code")];
  const remove = button("Remove", () => store.set({ edits: store.state.edits.filter((_, at) => at !== index) }));
  const copyLine = Object.assign(
    copyButton("Copy line", () => editLine(store.state.edits[index])),
    { title: lineUse },
  );
  const made = box(
    "card stack",
    box("row", title, remove),
    box("fields", ...fields.map((field) => field.label)),
    refusal,
    pawn,
    box(
      "wrap",
      copyButton("Copy Pawn", () => pawn.textContent),
      copyLine,
    ),
  );
  made.role = "group";
  /** @param {Entry} entry */
  const show = (entry) => {
    index = entry.index;
    title.textContent = made.ariaLabel = entry.name;
    refusal.textContent = entry.refusal ? `${capitalised(entry.refusal)}.` : "";
    pawn.textContent = editPawn(entry.edit);
    for (const { key, input } of fields) {
      if (input.type === "checkbox") input.checked = entry.edit.values[key] !== 0;
      else showNumber(input, entry.edit.values[key]);
    }
  };
  return { verb, element: made, show };
}
