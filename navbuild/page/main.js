// Puts the page together.

import { readAddress, writeAddress } from "./address.js";
import { byId } from "./dom.js";
import { followFile, followWorld } from "./following.js";
import { showError, showProblem, wordsOf } from "./notices.js";
import { addCameraButtons } from "./panels/camera-buttons.js";
import { addGoTo } from "./panels/go-to.js";
import { addLegend } from "./panels/legend.js";
import { addToolbar } from "./panels/toolbar.js";
import { addViewPanel } from "./panels/view.js";
import { addWalkerPanel } from "./panels/walker.js";
import { steerByKeys } from "./scene/keys.js";
import { steerByPointer } from "./scene/pointer.js";
import { showSavedShapes } from "./scene/shapes.js";
import { Stage } from "./scene/stage.js";
import { fetchSummary } from "./server.js";
import { Store } from "./store.js";
import { counted } from "./text.js";
import { crowdTool } from "./tools/crowd.js";
import { linkTool } from "./tools/link.js";
import { obstacleTool } from "./tools/obstacle.js";
import { pathTool } from "./tools/path.js";
import { pointTool } from "./tools/point.js";
import { reachTool } from "./tools/reach.js";
import { walkerWorld } from "./walker.js";

/** Milliseconds between two writes of the address. Browsers refuse frequent ones. */
const ADDRESS_INTERVAL = 350;

async function start() {
  const { state, pose } = readAddress();
  const store = new Store({ ...state, mesh: await fetchSummary(walkerWorld(state)) });
  const stage = new Stage(store, pose);

  store.watch(["mesh"], ({ mesh }) => {
    const polygons = mesh.chunks.reduce((sum, chunk) => sum + chunk.faces, 0);
    document.title = `${mesh.name} - navbuild view`;
    byId("name").textContent = mesh.name;
    byId("counts").textContent = `${counted(polygons, "polygon")}, ${counted(mesh.islandCount, "island")}`;
    showProblem("empty", mesh.outdoors ? null : "This mesh has no ground to show.");
  });
  const tools = [pathTool, reachTool, crowdTool, obstacleTool, linkTool, pointTool].map((make) => make(store, stage));
  const toolbar = addToolbar(store, stage, tools);
  const shortcuts = {
    ...toolbar.shortcuts,
    ...addCameraButtons(store, stage),
    ...addViewPanel(store, stage),
    ...addGoTo(store, stage),
  };
  addWalkerPanel(store);
  addLegend(store, stage);
  showSavedShapes(store, stage);
  steerByPointer(store, stage, toolbar.click);
  steerByKeys(store, stage, shortcuts);

  let timer = 0;
  const saveSoon = () => {
    timer ||= setTimeout(() => {
      timer = 0;
      writeAddress(store.state, stage.camera.pose);
    }, ADDRESS_INTERVAL);
  };
  store.watch(null, saveSoon);
  stage.addEventListener("move", saveSoon);
  addEventListener("hashchange", () => {
    const pasted = readAddress();
    store.set(pasted.state);
    if (pasted.pose) stage.moveTo(pasted.pose);
  });
  followFile(store);
  followWorld(store);
}

addEventListener("error", (event) => showError(event.message));
addEventListener("unhandledrejection", (event) => showError(event.reason));
start().catch((error) => {
  byId("hints").hidden = true;
  byId("progress").hidden = true;
  showProblem("start", wordsOf(error));
});
