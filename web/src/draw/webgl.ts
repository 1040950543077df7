// The WebGL2 renderer: one instanced draw for all bodies, and one for the joints and bounds. Figures are sent when
// the bodies or their looks change, and only poses every frame.

import { type Camera, downward } from "../camera.js";
import { CaromError } from "../error.js";
import type { World } from "../world.js";
import { rgba, type Rgba } from "./color.js";
import { FIGURE_WORDS, Figures } from "./figures.js";
import { Glow } from "./glow.js";
import { traceBounds, traceJoints } from "./lines.js";
import { FRAGMENT, VERTEX } from "./shaders.js";
import { backgroundOf, paintOf, type DrawOptions, opacityOf, type Renderer } from "./style.js";

const BLACK: Rgba = [0, 0, 0, 255];

/** What lives on the graphics card, and goes when the context is lost. */
interface Resources {
  program: WebGLProgram;
  uniforms: Record<"projection" | "pixel" | "spin", WebGLUniformLocation | null>;
  poses: WebGLBuffer;
  bodies: WebGLBuffer;
  lines: WebGLBuffer;
}

/** Draws with instanced WebGL2, for crowds. A canvas keeps its first kind of context, so give it a fresh one. */
export class WebGLRenderer implements Renderer {
  readonly options: DrawOptions;
  readonly #gl: WebGL2RenderingContext;
  readonly #glow = new Glow();
  readonly #bodies = new Figures();
  readonly #lines = new Figures();
  /** For each body, the place after its last figure. */
  #ends = new Uint32Array(0);
  #poses = new Float32Array(0);
  #resources: Resources | undefined;
  #revision = -1;

  /** Throws if the canvas can't give a WebGL2 context. */
  constructor(canvas: HTMLCanvasElement | OffscreenCanvas, options: DrawOptions = {}) {
    const gl = (canvas as HTMLCanvasElement).getContext("webgl2", { antialias: false, depth: false });
    if (!gl) throw new CaromError("canvas has no WebGL2: the browser lacks it, or the canvas is already 2D", "canvas");
    this.#gl = gl;
    this.options = { ...options };
  }

  draw(world: World, camera: Camera): void {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const resources = (this.#resources ??= this.#setUp());
    const [red, green, blue, alpha] = rgba(backgroundOf(world, this.options)) ?? BLACK;
    const premultiply = alpha / 255 / 255;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clearColor(red * premultiply, green * premultiply, blue * premultiply, alpha / 255);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.useProgram(resources.program);
    gl.uniform1i(resources.uniforms.spin, Number(this.options.spin ?? true));
    this.#drawBodies(resources, world, camera);
    this.#drawLines(resources, world, camera);
  }

  dispose(): void {
    const gl = this.#gl;
    if (!this.#resources) return;
    const { program, poses, bodies, lines } = this.#resources;
    gl.canvas.removeEventListener("webglcontextlost", this.#lose);
    gl.deleteProgram(program);
    for (const buffer of [poses, bodies, lines]) gl.deleteBuffer(buffer);
    this.#resources = undefined;
  }

  readonly #lose = (event: Event): void => {
    // This asks the browser to bring the context back.
    event.preventDefault();
    this.dispose();
  };

  #setUp(): Resources {
    const gl = this.#gl;
    const program = gl.createProgram();
    for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, type === gl.VERTEX_SHADER ? VERTEX : FRAGMENT);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new CaromError(`WebGL2 refused the renderer's program: ${gl.getProgramInfoLog(program)}`);
    }
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    for (const attribute of [0, 1, 2, 3]) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribDivisor(attribute, 1);
    }
    gl.canvas.addEventListener("webglcontextlost", this.#lose);
    this.#revision = -1;
    const uniform = (name: string) => gl.getUniformLocation(program, name);
    const uniforms = { projection: uniform("projection"), pixel: uniform("pixel"), spin: uniform("spin") };
    return { program, uniforms, poses: gl.createBuffer(), bodies: gl.createBuffer(), lines: gl.createBuffer() };
  }

  #gatherFigures(world: World): void {
    const figures = this.#bodies;
    figures.count = 0;
    this.#ends = Uint32Array.from(world.bodies, (body) => {
      const [red, green, blue, alpha] = rgba(paintOf(body)) ?? BLACK;
      figures.color = [red, green, blue, alpha * opacityOf(body)];
      const { radius } = body;
      if (radius !== undefined) figures.addBall(radius, body.type !== "static");
      else for (const shape of body.shapes) figures.addShape(shape);
      return figures.count;
    });
    this.#revision = world.core.revision;
  }

  #drawBodies(resources: Resources, world: World, camera: Camera): void {
    const gl = this.#gl;
    if (this.#revision !== world.core.revision) {
      this.#gatherFigures(world);
      gl.bindBuffer(gl.ARRAY_BUFFER, resources.bodies);
      gl.bufferData(gl.ARRAY_BUFFER, this.#bodies.bytes, gl.STATIC_DRAW);
    }
    const { count } = this.#bodies;
    const glow = this.options.highlight ? this.#glow.update(world) : undefined;
    const { poses } = world;
    const [ends, placed, [x, y]] = [this.#ends, this.#reserve(count), camera.center];
    for (let body = 0, figure = 0; body < ends.length; body++) {
      for (; figure < ends[body]; figure++) {
        // The camera's position and whole turns come off while there is still double precision.
        placed[4 * figure] = poses[3 * body] - x;
        placed[4 * figure + 1] = poses[3 * body + 1] - y;
        placed[4 * figure + 2] = poses[3 * body + 2] % (2 * Math.PI);
        placed[4 * figure + 3] = glow ? glow[body] : 0;
      }
    }
    this.#drawFigures(resources, resources.bodies, count, camera, camera.scale, downward(camera));
  }

  #drawLines(resources: Resources, world: World, camera: Camera): void {
    const gl = this.#gl;
    const lines = this.#lines;
    lines.count = 0;
    const [x, y] = [camera.width / 2, camera.height / 2];
    const line = (x0: number, y0: number, x1: number, y1: number, width: number, color: string) => {
      lines.color = rgba(color) ?? BLACK;
      lines.addCapsule([x0 - x, y0 - y], [x1 - x, y1 - y], width / 2);
    };
    if (this.options.bounds ?? true) traceBounds(world, camera, line);
    if (this.options.joints ?? true) traceJoints(world, camera, line);
    gl.bindBuffer(gl.ARRAY_BUFFER, resources.lines);
    gl.bufferData(gl.ARRAY_BUFFER, lines.bytes, gl.STREAM_DRAW);
    this.#reserve(lines.count).fill(0, 0, 4 * lines.count);
    this.#drawFigures(resources, resources.lines, lines.count, camera, 1, 1);
  }

  /** The array of poses to send, with room for this many. */
  #reserve(count: number): Float32Array {
    if (this.#poses.length < 4 * count) this.#poses = new Float32Array(8 * count);
    return this.#poses;
  }

  /** `scale` is CSS pixels to one of the figures' units, and `down` is 1 if their +y points down. */
  #drawFigures(resources: Resources, figures: WebGLBuffer, count: number, camera: Camera, scale: number, down: number) {
    const gl = this.#gl;
    if (count === 0) return;
    gl.uniform2f(resources.uniforms.projection, (2 * scale) / camera.width, (-2 * down * scale) / camera.height);
    gl.uniform2f(resources.uniforms.pixel, camera.width / gl.drawingBufferWidth / scale, 1 / scale);
    gl.bindBuffer(gl.ARRAY_BUFFER, resources.poses);
    gl.bufferData(gl.ARRAY_BUFFER, this.#poses, gl.STREAM_DRAW, 0, 4 * count);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
    gl.bindBuffer(gl.ARRAY_BUFFER, figures);
    gl.vertexAttribPointer(1, 4, gl.FLOAT, false, 4 * FIGURE_WORDS, 0);
    gl.vertexAttribPointer(2, 4, gl.FLOAT, false, 4 * FIGURE_WORDS, 16);
    gl.vertexAttribPointer(3, 4, gl.UNSIGNED_BYTE, true, 4 * FIGURE_WORDS, 32);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
  }
}
