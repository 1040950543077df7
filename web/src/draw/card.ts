// What one WebGL2 renderer keeps on the graphics card, all of which goes when the context is lost.

import { refusal } from "../error.js";
import { FIGURE_WORDS } from "./figures.js";
import { fragmentShader, TEXTURE_UNITS, vertexShader } from "./shaders.js";
import { Textures } from "./textures.js";

const losses = new WeakMap<WebGL2RenderingContext, { count: number }>();

/**
 * Counts how often a context is lost, and asks for it back each time. This lasts as long as the canvas does, not the
 * renderer: a context that is lost while nobody asks never returns, and the canvas can't be given another.
 */
export function watch(gl: WebGL2RenderingContext): { readonly count: number } {
  const known = losses.get(gl);
  if (known) return known;
  const lost = { count: 0 };
  losses.set(gl, lost);
  gl.canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    lost.count++;
  });
  return lost;
}

/** How figures are seen. `scale` is CSS pixels to one of their units, and `down` is 1 if their +y points down. */
export interface Lens {
  width: number;
  height: number;
  scale: number;
  down: number;
  spin: boolean;
}

interface Program {
  handle: WebGLProgram;
  uniforms: Record<string, WebGLUniformLocation | null>;
}

export class Card {
  readonly textures: Textures;
  /** For what `drawUnder` drew. */
  readonly backdrop: WebGLTexture;
  /** The figures of the bodies, which stay between frames, and any others. */
  readonly figures: Record<"bodies" | "others", WebGLBuffer>;
  readonly #poses: WebGLBuffer;
  readonly #losses: number;
  /** Without sprites and with them, each made when it is first needed. */
  readonly #programs = new Map<boolean, Program>();

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#losses = watch(gl).count;
    this.textures = new Textures(gl);
    this.backdrop = gl.createTexture();
    this.figures = { bodies: gl.createBuffer(), others: gl.createBuffer() };
    this.#poses = gl.createBuffer();
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    for (const attribute of [0, 1, 2, 3, 4]) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribDivisor(attribute, 1);
    }
  }

  get lost(): boolean {
    return this.#losses !== watch(this.gl).count;
  }

  /** Sets up the draws that follow. `poses` has four numbers for each figure. */
  prepare(poses: Float32Array, { width, height, scale, down, spin }: Lens, sprites: boolean): void {
    const { gl } = this;
    if (!this.#programs.has(sprites)) this.#programs.set(sprites, link(gl, sprites));
    const { handle, uniforms } = this.#programs.get(sprites)!;
    gl.useProgram(handle);
    gl.uniform1i(uniforms.spin, Number(spin));
    gl.uniform2f(uniforms.projection, (2 * scale) / width, (-2 * down * scale) / height);
    gl.uniform2f(uniforms.pixel, width / gl.drawingBufferWidth / scale, 1 / scale);
    gl.uniform2f(uniforms.viewport, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#poses);
    gl.bufferData(gl.ARRAY_BUFFER, poses, gl.STREAM_DRAW);
  }

  draw(figures: WebGLBuffer, start: number, end: number): void {
    const { gl } = this;
    const [stride, first] = [4 * FIGURE_WORDS, 4 * FIGURE_WORDS * start];
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#poses);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 16 * start);
    gl.bindBuffer(gl.ARRAY_BUFFER, figures);
    gl.vertexAttribPointer(1, 4, gl.FLOAT, false, stride, first);
    gl.vertexAttribPointer(2, 4, gl.FLOAT, false, stride, first + 16);
    gl.vertexAttribPointer(3, 4, gl.UNSIGNED_BYTE, true, stride, first + 32);
    gl.vertexAttribPointer(4, 2, gl.FLOAT, false, stride, first + 36);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, end - start);
  }

  dispose(): void {
    const { gl } = this;
    if (this.lost) return;
    this.textures.dispose();
    gl.deleteTexture(this.backdrop);
    for (const { handle } of this.#programs.values()) gl.deleteProgram(handle);
    for (const buffer of [this.#poses, ...Object.values(this.figures)]) gl.deleteBuffer(buffer);
  }
}

function link(gl: WebGL2RenderingContext, sprites: boolean): Program {
  const handle = gl.createProgram();
  for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
    // There is none if the context has just been lost.
    const shader = gl.createShader(type);
    if (!shader) continue;
    gl.shaderSource(shader, (type === gl.VERTEX_SHADER ? vertexShader : fragmentShader)(sprites));
    gl.compileShader(shader);
    gl.attachShader(handle, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(handle);
  if (!gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw refusal("shader_refused", undefined, { detail: String(gl.getProgramInfoLog(handle)) });
  }
  const names = ["projection", "pixel", "viewport", "spin", "images"];
  const uniforms = Object.fromEntries(names.map((name) => [name, gl.getUniformLocation(handle, name)]));
  gl.useProgram(handle);
  gl.uniform1iv(uniforms.images, [...Array(TEXTURE_UNITS).keys()]);
  return { handle, uniforms };
}
