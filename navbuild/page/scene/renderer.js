// Draws a frame with WebGL 2.

import { COLOUR_SCHEMES } from "../address.js";
import { LINK_KINDS, MOVES } from "../link-kinds.js";
import { FLOATS_PER_VERTEX } from "./figures.js";
import { Program } from "./program.js";
import { COLLISION, FIGURES, GROUND, MOVE_RIBBONS } from "./shaders.js";

/** @import { Colour, State } from "../types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Figures } from "./figures.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { Loaded } from "./layer.js" */
/** @import { Uniforms } from "./program.js" */

/** @typedef {{vertexArray: WebGLVertexArrayObject, dispose: () => void}} Model */
/** @typedef {Model & {solids: number, strokes: number, isTranslucent: boolean}} FigureModel Counts vertices. */

/**
 * @typedef {object} Frame
 * @property {Camera} camera
 * @property {State} state
 * @property {number} cut
 * @property {[number, number]} heights Those of the ends of the colour ramp.
 * @property {Loaded[]} ground
 * @property {Loaded[]} collision
 * @property {Loaded[]} moves
 * @property {FigureModel[]} figures
 */

/** @type {Colour} The same as in `style.css`. */
const SKY = [24, 34, 48];
/** How much of a figure shows through what is in front of it. */
const HIDDEN_OPACITY = 0.3;

/** @param {Colour[]} colours */
const fractions = (...colours) => colours.flat().map((channel) => channel / 255);

export class Renderer {
  #canvas;
  #gl;
  /** @type {Map<object, Program>} */
  #programs = new Map();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2", { alpha: false });
    if (!gl)
      throw new Error("The viewer needs WebGL 2. Turn on the browser's graphics acceleration, or try another browser.");
    gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(SKY[0] / 255, SKY[1] / 255, SKY[2] / 255, 1);
    this.#canvas = canvas;
    this.#gl = gl;
  }

  /** @param {Geometry} geometry */
  upload({ tags, indices }) {
    const gl = this.#gl;
    const model = this.#model(
      [
        [gl.ARRAY_BUFFER, tags],
        [gl.ELEMENT_ARRAY_BUFFER, indices],
      ],
      2,
    );
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 16, 0);
    gl.vertexAttribIPointer(1, 1, gl.UNSIGNED_INT, 16, 12);
    return model;
  }

  /**
   * @param {Figures} figures
   * @returns {FigureModel}
   */
  uploadFigures({ solids, strokes, isTranslucent }) {
    const gl = this.#gl;
    const model = this.#model([[gl.ARRAY_BUFFER, new Float32Array(solids.concat(strokes))]], 4);
    let offset = 0;
    for (const [location, floats] of [3, 3, 1, 4].entries()) {
      gl.vertexAttribPointer(location, floats, gl.FLOAT, false, 4 * FLOATS_PER_VERTEX, offset);
      offset += 4 * floats;
    }
    return {
      ...model,
      isTranslucent,
      solids: solids.length / FLOATS_PER_VERTEX,
      strokes: strokes.length / FLOATS_PER_VERTEX,
    };
  }

  /** @param {Frame} frame */
  draw(frame) {
    const [gl, canvas, { camera }] = [this.#gl, this.#canvas, frame];
    const [width, height] = camera.size.map((pixels) => Math.max(1, Math.round(pixels * devicePixelRatio)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.depthFunc(gl.LEQUAL);
    gl.disable(gl.BLEND);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const common = {
      eye: camera.eye,
      axes: [camera.right, camera.up, camera.forward].flat(),
      focus: camera.middle.map((pixels) => camera.focus / pixels),
      halfSize: camera.middle,
      near: camera.near,
      cut: Math.min(frame.cut, 1e9),
      sky: fractions(SKY),
      haze: Math.max(1.5 * camera.pose.distance, 100),
    };
    if (frame.collision.length > 0) this.#drawCollision(frame, common);
    if (frame.ground.length > 0) this.#drawGround(frame, common);
    if (frame.moves.length > 0) this.#drawMoves(frame, common);
    if (frame.figures.length > 0) this.#drawFigures(frame, common);
  }

  /**
   * The mesh strays a little from the true floors. So those are drawn where they are, and then their depths are drawn
   * again lower down, which keeps them from poking through the mesh.
   * @param {Frame} frame
   * @param {Uniforms} common
   */
  #drawCollision({ collision }, common) {
    const [gl, program] = [this.#gl, this.#program(COLLISION)];
    for (const sinks of [false, true]) {
      program.use({ ...common, sinks });
      gl.colorMask(!sinks, !sinks, !sinks, !sinks);
      if (sinks) gl.clear(gl.DEPTH_BUFFER_BIT);
      for (const chunk of collision) this.#drawPart(chunk, "triangles");
    }
    gl.colorMask(true, true, true, true);
  }

  /**
   * @param {Frame} frame
   * @param {Uniforms} common
   */
  #drawGround({ ground, heights, state: { mesh, colour, hidden } }, common) {
    const [gl, program] = [this.#gl, this.#program(GROUND)];
    program.use({
      ...common,
      heights,
      scheme: COLOUR_SCHEMES.indexOf(colour),
      areaColours: fractions(...mesh.areas.map((area) => area.colour)),
      islandColours: fractions(...mesh.islandColours),
      heightColours: fractions(...mesh.heightColours),
      lineOpacity: 0,
    });
    for (const chunk of ground) {
      program.use({ marksReach: chunk.source.marksReach ?? false });
      this.#drawPart(chunk, "triangles");
    }
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    for (const [part, lineOpacity, lineRange] of /** @type {const} */ ([
      ["edges", 0.2, 0.5],
      ["walls", 0.95, 1],
    ])) {
      program.use({ lineOpacity, lineRange });
      if (!hidden.includes(part)) for (const chunk of ground) this.#drawPart(chunk, part);
    }
  }

  /**
   * @param {Frame} frame
   * @param {Uniforms} common
   */
  #drawMoves({ moves, state: { hidden } }, common) {
    const [gl, program] = [this.#gl, this.#program(MOVE_RIBBONS)];
    const shownKinds = MOVES.reduce((bits, kind, bit) => (hidden.includes(kind) ? bits : bits | (1 << bit)), 0);
    program.use({ ...common, shownKinds, kindColours: fractions(...MOVES.map((kind) => LINK_KINDS[kind].colour)) });
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    for (const [part, opacity] of /** @type {const} */ ([
      ["triangles", 0.4],
      ["walls", 1],
    ])) {
      program.use({ opacity });
      for (const chunk of moves) this.#drawPart(chunk, part);
    }
  }

  /**
   * @param {Frame} frame
   * @param {Uniforms} common
   */
  #drawFigures({ figures }, common) {
    const [gl, program] = [this.#gl, this.#program(FIGURES)];
    // Translucent solids come last, so that agents show through obstacles.
    const ordered = figures.toSorted((a, b) => Number(a.isTranslucent) - Number(b.isTranslucent));
    /** @param {"solids" | "strokes"} part */
    const drawAll = (part) => {
      for (const model of ordered) {
        gl.bindVertexArray(model.vertexArray);
        gl.drawArrays(gl.TRIANGLES, part === "solids" ? 0 : model.solids, model[part]);
      }
    };
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    gl.depthFunc(gl.GREATER);
    program.use({ ...common, opacity: HIDDEN_OPACITY });
    drawAll("strokes");
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(true);
    program.use({ opacity: 1 });
    drawAll("solids");
    gl.depthMask(false);
    drawAll("strokes");
  }

  /**
   * @param {Loaded} chunk
   * @param {keyof Geometry["counts"]} part
   */
  #drawPart({ model, geometry: { counts } }, part) {
    const gl = this.#gl;
    if (counts[part] === 0) return;
    const first = { triangles: 0, walls: counts.triangles, edges: counts.triangles + counts.walls }[part];
    gl.bindVertexArray(model.vertexArray);
    gl.drawElements(part === "triangles" ? gl.TRIANGLES : gl.LINES, counts[part], gl.UNSIGNED_INT, 4 * first);
  }

  /**
   * A program is compiled when it is first needed, which keeps most of them out of the wait for the first picture.
   * @param {{vertex: string, fragment: string}} sources
   */
  #program(sources) {
    const program = this.#programs.get(sources) ?? new Program(this.#gl, sources);
    this.#programs.set(sources, program);
    return program;
  }

  /**
   * Makes a vertex array of some buffers, and leaves it bound.
   * @param {[number, ArrayBufferView][]} contents The target and the data of each buffer.
   * @param {number} attributes
   * @returns {Model}
   */
  #model(contents, attributes) {
    const gl = this.#gl;
    const vertexArray = gl.createVertexArray();
    gl.bindVertexArray(vertexArray);
    const buffers = contents.map(([target, data]) => {
      const buffer = gl.createBuffer();
      gl.bindBuffer(target, buffer);
      gl.bufferData(target, data, gl.STATIC_DRAW);
      return buffer;
    });
    for (let location = 0; location < attributes; location++) gl.enableVertexAttribArray(location);
    const dispose = () => {
      gl.deleteVertexArray(vertexArray);
      buffers.forEach((buffer) => gl.deleteBuffer(buffer));
    };
    return { vertexArray, dispose };
  }
}
