// The picture: its camera and layers, what the tools have put over it, and when it is drawn.

import { byId } from "../dom.js";
import { showProblem } from "../notices.js";
import { rounded } from "../text.js";
import { lerp } from "../vector.js";
import { Camera } from "./camera.js";
import { heightsInView } from "./heights.js";
import { Layers } from "./layers.js";
import { Markers } from "./markers.js";
import { Renderer } from "./renderer.js";

/** @import { Store } from "../store.js" */
/** @import { EditedWalk, Pixel, Point, Summary } from "../types.js" */
/** @import { Pose } from "./camera.js" */
/** @import { Figures } from "./figures.js" */
/** @import { Heights } from "./heights.js" */
/** @import { Marker } from "./markers.js" */
/** @import { FigureModel } from "./renderer.js" */

/** Milliseconds that a glide takes. */
const GLIDE_TIME = 450;
/** Milliseconds without a move after which the view counts as settled. */
const SETTLING_TIME = 150;
/** Metres above the highest ground outdoors at which the sky begins. Every interior is farther up, or below. */
const SKY_MARGIN = 140;

/** Sends "move" when the camera moves, and "settle" when it has stopped and all in view has come. */
export class Stage extends EventTarget {
  canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
  /** @type {Heights} */
  heights = { ramp: [0, 50], all: [0, 50] };
  #renderer = new Renderer(this.canvas);
  #markers = new Markers((pixel) => this.pick(pixel)?.point);
  /** @type {Map<string, FigureModel>} */
  #figures = new Map();
  #layers;
  /** @type {{from: Pose, to: Pose, start: number} | null} */
  #glide = null;
  #isFrameDue = false;
  #isSettled = false;
  #settling = 0;
  #store;

  /**
   * @param {Store} store
   * @param {Pose | null} pose Without one, the whole map is shown.
   */
  constructor(store, pose) {
    super();
    this.#store = store;
    this.camera = new Camera({ target: [0, 0, 0], yaw: 0, pitch: 55, distance: 100 }, this.#size());
    this.moveTo(pose ?? this.wholeMap());
    let { mesh } = store.state;
    this.#layers = this.#layersOf(mesh);
    this.#load();
    store.watch(["mesh", "cut", "hidden", "colour"], (state) => {
      if (state.mesh !== mesh) {
        this.#layers.dispose();
        this.#layers = this.#layersOf((mesh = state.mesh));
      }
      this.#unsettle();
    });
    new ResizeObserver(() => this.#place(this.camera.pose)).observe(this.canvas);
    this.canvas.addEventListener("webglcontextlost", () => {
      showProblem(
        "graphics",
        "The browser has taken the graphics card from this page. Reload it to come back to this view.",
      );
    });
  }

  /** @returns {Pose} */
  wholeMap() {
    const [{ outdoors }, slanted] = [this.#store.state.mesh, { ...this.camera.pose, yaw: 0, pitch: 55 }];
    return outdoors ? new Camera(slanted, this.camera.size).framing(outdoors) : slanted;
  }

  /** @param {Pose} pose */
  moveTo(pose) {
    this.#glide = null;
    this.#place(pose);
  }

  /** @param {Pose} pose */
  glideTo(pose) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.moveTo(pose);
    this.#glide = { from: this.camera.pose, to: pose, start: performance.now() };
    this.#unsettle();
  }

  /**
   * Replaces a group of figures and markers. Its strokes lie over those of the groups that were shown before.
   * @param {string} group
   * @param {Figures | null} figures
   * @param {Marker[]} markers
   */
  show(group, figures, markers = []) {
    this.#figures.get(group)?.dispose();
    this.#figures.delete(group);
    if (figures && figures.solids.length + figures.strokes.length > 0)
      this.#figures.set(group, this.#renderer.uploadFigures(figures));
    this.#markers.show(group, markers);
    this.#redraw();
  }

  /**
   * Shades the ground by whether it can be reached from the start of a walk.
   * @param {EditedWalk | null} reach
   */
  showReach(reach) {
    this.#layers.markReach(reach);
    this.#unsettle();
  }

  /**
   * What is seen at a pixel, to the centimetre. The tag is that of the ground there, or `null` on bare collision.
   * @param {Pixel} pixel
   * @returns {{point: Point, tag: number | null} | null}
   */
  pick(pixel) {
    const hit = this.#layers.cast(this.camera, this.camera.ray(pixel), this.#cut());
    return hit && { ...hit, point: rounded(hit.point) };
  }

  groundInView() {
    return this.#layers.drawn().ground.map((chunk) => chunk.geometry);
  }

  /** Puts the camera's target on what is in the middle of the picture, and leaves the picture as it is. */
  focus() {
    const hit = this.pick(this.camera.middle);
    if (hit) this.moveTo(this.camera.focusedOn(hit.point));
  }

  /** The height above which nothing is drawn. From the outdoors, that hides the interiors that hang over the map. */
  #cut() {
    const { cut, mesh } = this.#store.state;
    const sky = (mesh.outdoors?.max[2] ?? Infinity) + SKY_MARGIN;
    return Math.min(cut ?? Infinity, this.camera.pose.target[2] < sky ? sky : Infinity);
  }

  /** The height below which no chunk is drawn. From an interior in the sky, that hides the map. */
  #floor() {
    const [{ outdoors, interiors }, z] = [this.#store.state.mesh, this.camera.pose.target[2]];
    const sky = (outdoors?.max[2] ?? Infinity) + SKY_MARGIN;
    return z >= sky && interiors.some(({ min }) => min[2] > sky && min[2] < z + SKY_MARGIN) ? sky : -Infinity;
  }

  /** @returns {Pixel} */
  #size() {
    return [Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1)];
  }

  /** @param {Pose} pose */
  #place(pose) {
    this.camera = new Camera(pose, this.#size());
    this.dispatchEvent(new Event("move"));
    this.#unsettle();
  }

  /** @param {Summary} mesh */
  #layersOf(mesh) {
    return new Layers(this.#renderer, mesh, () => {
      // The next request need not wait for a frame.
      this.#load();
      this.#unsettle();
    });
  }

  #load() {
    return this.#layers.update(this.camera, [this.#floor(), this.#cut()], this.#store.state.hidden);
  }

  #unsettle() {
    this.#isSettled = false;
    clearTimeout(this.#settling);
    byId("stage").ariaBusy = "true";
    this.#redraw();
  }

  #redraw() {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    requestAnimationFrame(() => {
      this.#isFrameDue = false;
      this.#advanceGlide();
      this.#draw();
    });
  }

  #advanceGlide() {
    if (!this.#glide) return;
    const { from, to, start } = this.#glide;
    const time = Math.min((performance.now() - start) / GLIDE_TIME, 1);
    const part = time * time * (3 - 2 * time);
    const [yaw, pitch, distance] = lerp([from.yaw, from.pitch, from.distance], [to.yaw, to.pitch, to.distance], part);
    if (time === 1) this.#glide = null;
    this.#place({ target: lerp(from.target, to.target, part), yaw, pitch, distance });
  }

  #draw() {
    const [{ camera }, { state }, share] = [this, this.#store, this.#load()];
    const [drawn, figures] = [this.#layers.drawn(), [...this.#figures.values()]];
    this.#renderer.draw({ ...drawn, camera, state, figures, cut: this.#cut(), heights: this.heights.ramp });
    this.#markers.place(camera);
    this.canvas.dataset.chunksDrawn = String(drawn.ground.length);
    Object.assign(byId("progress"), { hidden: share === 1, value: Math.max(share, 0.05) });
    if (share < 1 || this.#isSettled || this.#glide) return;
    this.#isSettled = true;
    this.#settling = setTimeout(() => this.#settle(), SETTLING_TIME);
  }

  #settle() {
    const { colour } = this.#store.state;
    this.heights = heightsInView(this.groundInView(), this.camera, this.#cut()) ?? this.heights;
    if (colour === "height") this.#redraw();
    byId("stage").ariaBusy = "false";
    this.dispatchEvent(new Event("settle"));
  }
}
