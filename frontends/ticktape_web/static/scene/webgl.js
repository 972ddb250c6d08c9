// Draws a viewport's passes. Programs, meshes and textures are uploaded when they are first used.

/** @typedef {import("./space.js").Program} Program */
/** @typedef {import("./space.js").Mesh} Mesh */
/** @typedef {import("./space.js").Texture} Texture */
/**
 * @typedef {object} Linked
 * @property {WebGLProgram} program
 * @property {Map<string, number>} attributes
 * @property {Map<string, {at: WebGLUniformLocation | null, type: number, unit: number}>} uniforms
 */

const DRAWINGS_PER_TIMING = 10;
const POLL_MS = 2;

/** Compiling is slow, so one context outlives its viewport. @type {Context | null} */
let spare = null;
let drawingS = 0;

/** How long the last picture that was timed took to draw. */
export function drawingSeconds() {
  return drawingS;
}

export function available() {
  const context = Context.take(() => {});
  context?.release();
  return context !== null;
}

export class Context {
  /** @type {Map<string, Linked>} */
  #programs = new Map();
  /** Spares each frame the joining and hashing of sources. @type {WeakMap<Program, Linked>} */
  #lastLinked = new WeakMap();
  /** @type {Map<Mesh, WebGLBuffer[]>} */
  #meshes = new Map();
  /** @type {Map<Texture, WebGLTexture>} */
  #textures = new Map();
  #drawings = 0;
  #lost = () => {};

  /** @param {() => void} lost */
  static take(lost) {
    let context = spare && !spare.gl.isContextLost() ? spare : null;
    spare = null;
    if (!context) {
      const canvas = document.createElement("canvas");
      canvas.ariaHidden = "true";
      /** @type {WebGLContextAttributes} */
      const options = { alpha: false, antialias: false };
      const gl = canvas.getContext("webgl2", options) ?? canvas.getContext("webgl", options);
      if (!gl) return null;
      context = new Context(canvas, gl);
    }
    context.#lost = lost;
    return context;
  }

  /** @param {HTMLCanvasElement} canvas @param {WebGLRenderingContext | WebGL2RenderingContext} gl */
  constructor(canvas, gl) {
    this.canvas = canvas;
    this.gl = gl;
    canvas.addEventListener("webglcontextlost", () => this.#lost());
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  }

  release() {
    this.#lost = () => {};
    for (const thing of [...this.#meshes.keys(), ...this.#textures.keys()]) this.free(thing);
    this.canvas.remove();
    Object.assign(this.canvas, { width: 1, height: 1 });
    if (spare) this.gl.getExtension("WEBGL_lose_context")?.loseContext();
    else spare = this;
  }

  /** @param {any} thing */
  free(thing) {
    for (const buffer of this.#meshes.get(thing) ?? []) this.gl.deleteBuffer(buffer);
    this.gl.deleteTexture(this.#textures.get(thing) ?? null);
    this.#meshes.delete(thing);
    this.#textures.delete(thing);
  }

  /** @param {import("./space.js").Viewport} viewport @param {Uint8Array} bytes
   * @param {Map<number, any>} things */
  draw({ pixels: [width, height], background: [red, green, blue], passes }, bytes, things) {
    const { gl, canvas } = this;
    if (gl.isContextLost()) return;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clearColor(red, green, blue, 1);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    for (const [program, translucent, shared, calls] of passes) {
      const linked = this.#linked(things.get(program));
      if (!calls.length) continue;
      gl.useProgram(linked.program);
      gl.depthMask(!translucent);
      gl[translucent ? "enable" : "disable"](gl.BLEND);
      this.#set(linked, shared, bytes, things);
      for (const at of linked.attributes.values()) gl.enableVertexAttribArray(at);
      for (const [mesh, uniforms] of calls) {
        this.#set(linked, uniforms, bytes, things);
        this.#drawMesh(linked, things.get(mesh));
      }
      for (const at of linked.attributes.values()) gl.disableVertexAttribArray(at);
    }
    if (this.#drawings++ % DRAWINGS_PER_TIMING === 0) this.#time();
  }

  /** @param {Linked} linked @param {import("./space.js").Uniforms} uniforms @param {Uint8Array} bytes
   * @param {Map<number, any>} things */
  #set(linked, uniforms, bytes, things) {
    const { gl } = this;
    for (const [name, value] of Object.entries(uniforms)) {
      const uniform = linked.uniforms.get(name);
      if (!uniform) continue; // The compiler has found that it is not used.
      const { at, type, unit } = uniform;
      if (typeof value === "number") {
        gl.activeTexture(gl.TEXTURE0 + unit);
        this.#bindTexture(things.get(value));
        gl.uniform1i(at, unit);
        continue;
      }
      const numbers = new Float32Array(bytes.buffer, bytes.byteOffset + value[0], value[1] / 4);
      if (type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(at, false, numbers);
      else if (type === gl.FLOAT_VEC4) gl.uniform4fv(at, numbers);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(at, numbers);
      else if (type === gl.FLOAT_VEC2) gl.uniform2fv(at, numbers);
      else gl.uniform1fv(at, numbers);
    }
  }

  /** @param {Linked} linked @param {Mesh} mesh */
  #drawMesh(linked, mesh) {
    const { gl } = this;
    const known = this.#meshes.get(mesh);
    const buffers = known ?? [gl.createBuffer(), gl.createBuffer()];
    gl.bindBuffer(gl.ARRAY_BUFFER, buffers[0]);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffers[1]);
    if (!known) {
      gl.bufferData(gl.ARRAY_BUFFER, mesh.vertices, gl.STATIC_DRAW);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, mesh.triangles, gl.STATIC_DRAW);
      this.#meshes.set(mesh, buffers);
    }
    const stride = mesh.layout.reduce((sum, [, size]) => sum + 4 * size, 0);
    let offset = 0;
    for (const [name, size] of mesh.layout) {
      const at = linked.attributes.get(name);
      if (at !== undefined) gl.vertexAttribPointer(at, size, gl.FLOAT, false, stride, offset);
      offset += 4 * size;
    }
    gl.drawElements(gl.TRIANGLES, mesh.triangles.length / 2, gl.UNSIGNED_SHORT, 0);
  }

  /** @param {Texture} texture */
  #bindTexture(texture) {
    const { gl } = this;
    const known = this.#textures.get(texture);
    const made = known ?? gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, made);
    if (known) return;
    const { width, height, rgba, repeats } = texture;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const side of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) {
      gl.texParameteri(gl.TEXTURE_2D, side, repeats ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    }
    this.#textures.set(texture, made);
  }

  /** @param {Program} program */
  #linked(program) {
    const known = this.#lastLinked.get(program);
    if (known) return known;
    const key = program.sources.join();
    const linked = this.#programs.get(key) ?? link(this.gl, program);
    this.#programs.set(key, linked);
    this.#lastLinked.set(program, linked);
    return linked;
  }

  /** A fence says when the picture is done, without making the page wait for it. */
  #time() {
    const { gl } = this;
    const fence = "fenceSync" in gl && gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!fence) {
      drawingS = Infinity;
      return;
    }
    const began = performance.now();
    const poll = () => {
      if (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED)
        return void setTimeout(poll, POLL_MS);
      drawingS = (performance.now() - began) / 1000;
      gl.deleteSync(fence);
    };
    setTimeout(poll, POLL_MS);
  }
}

/** @param {WebGLRenderingContext} gl @param {Program} source @returns {Linked} */
function link(gl, { name, sources }) {
  const program = gl.createProgram();
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].flatMap(
    (stage) => gl.createShader(stage) ?? [],
  );
  shaders.forEach((shader, at) => {
    gl.shaderSource(shader, sources[at]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = [
      ...shaders.map((shader) => gl.getShaderInfoLog(shader)),
      gl.getProgramInfoLog(program),
    ];
    throw new SyntaxError(`the program '${name}' does not compile: ${logs.join("\n").trim()}`);
  }
  /** @type {Linked} */
  const linked = { program, attributes: new Map(), uniforms: new Map() };
  for (let at = 0; at < gl.getProgramParameter(program, gl.ACTIVE_ATTRIBUTES); at++) {
    const found = gl.getActiveAttrib(program, at);
    if (found) linked.attributes.set(found.name, gl.getAttribLocation(program, found.name));
  }
  for (let at = 0, units = 0; at < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); at++) {
    const found = gl.getActiveUniform(program, at);
    if (!found) continue;
    const unit = found.type === gl.SAMPLER_2D ? units++ : 0;
    const uniform = { at: gl.getUniformLocation(program, found.name), type: found.type, unit };
    linked.uniforms.set(found.name.replace("[0]", ""), uniform);
  }
  return linked;
}
