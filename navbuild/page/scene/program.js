// A linked WebGL program whose uniforms are set by name.

/** @typedef {Record<string, number | boolean | number[]>} Uniforms */

export class Program {
  #gl;
  #program;
  #uniforms;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{vertex: string, fragment: string}} sources
   */
  constructor(gl, { vertex, fragment }) {
    const program = gl.createProgram();
    const shaders = [vertex, fragment].map((source, index) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(index === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      const logs = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
      throw new Error(`The graphics driver refuses the viewer's shaders: ${logs.join(" ")}`);
    }
    const active = Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, index) => {
      const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, index));
      return /** @type {const} */ ([name.replace("[0]", ""), { type, location: gl.getUniformLocation(program, name) }]);
    });
    this.#gl = gl;
    this.#program = program;
    this.#uniforms = new Map(active);
  }

  /**
   * Makes this the program that draws. Uniforms that it does not have are ignored.
   * @param {Uniforms} values
   */
  use(values) {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    for (const [name, value] of Object.entries(values)) {
      const uniform = this.#uniforms.get(name);
      if (!uniform) continue;
      const { type, location } = uniform;
      if (!Array.isArray(value)) gl[type === gl.FLOAT ? "uniform1f" : "uniform1i"](location, Number(value));
      else if (type === gl.FLOAT_MAT3) gl.uniformMatrix3fv(location, false, value);
      else gl[type === gl.FLOAT_VEC2 ? "uniform2fv" : "uniform3fv"](location, value);
    }
  }
}
