// The choice of a tool, its pane and its hint.

import { choices } from "../controls.js";
import { byId } from "../dom.js";
import { showNews } from "../notices.js";

/** @import { Shortcuts } from "../scene/keys.js" */
/** @import { Stage } from "../scene/stage.js" */
/** @import { Store } from "../store.js" */
/** @import { Pixel, Tool } from "../types.js" */

/**
 * @param {Store} store
 * @param {Stage} stage
 * @param {Tool[]} tools
 * @returns {{click: (pixel: Pixel) => void, shortcuts: Shortcuts}}
 */
export function addToolbar(store, stage, tools) {
  const current = () => tools.find((tool) => tool.name === store.state.tool) ?? tools[0];
  const { buttons, show } = choices(
    "Tool",
    tools.map(({ name }) => [name, name]),
    (tool) => store.set({ tool }),
  );
  buttons.forEach((button, index) => (button.title = `Key ${index + 1}`));
  byId("tools").append(...buttons);
  byId("tool").append(...tools.map((tool) => tool.pane));

  const showHint = () => {
    const hint = current().hint();
    // A screen reader would read the same words again.
    if (byId("hint").textContent !== hint) byId("hint").textContent = hint;
  };
  store.watch(null, showHint);
  store.watch(["tool"], () => {
    show(current().name);
    tools.forEach((tool) => (tool.pane.hidden = tool !== current()));
  });

  /** @param {Pixel} pixel */
  const click = (pixel) => {
    const hit = stage.pick(pixel);
    if (!hit) return showNews("There is no ground there. Click on a coloured surface.");
    current().click(hit.point);
    showHint();
  };
  const clear = () => {
    current().clear();
    showHint();
  };
  const numbers = tools.map(({ name }, index) => [String(index + 1), () => store.set({ tool: name })]);
  return {
    click,
    shortcuts: { ...Object.fromEntries(numbers), Enter: () => click(stage.camera.middle), Escape: clear },
  };
}
