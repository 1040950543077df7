// Pictures on the graphics card.

import type { Picture } from "./images.js";

/** A texture that has not been drawn for this many frames is given back. */
const IDLE_FRAMES = 600;

interface Texture {
  /** `null` for a picture that the browser keeps from WebGL. */
  handle: WebGLTexture | null;
  /** The frame in which it was last drawn. */
  used: number;
}

export class Textures {
  readonly #kept = new Map<Picture, Texture>();
  #frame = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {}

  /** Call between one frame and the next. */
  turn(): void {
    this.#drop(this.#frame++ - IDLE_FRAMES);
  }

  /** Sends a picture, unless the card has it as it is now. Returns whether it can be drawn. */
  load(picture: Picture): boolean {
    let texture = this.#kept.get(picture);
    const isStale = !texture || (picture.live && texture.used !== this.#frame);
    if (!texture) this.#kept.set(picture, (texture = { handle: this.gl.createTexture(), used: 0 }));
    texture.used = this.#frame;
    if (!isStale || !texture.handle) return texture.handle !== null;
    try {
      send(this.gl, texture.handle, this.#asCanvas(picture));
      this.gl.generateMipmap(this.gl.TEXTURE_2D);
    } catch (error) {
      if ((error as Error).name !== "SecurityError") throw error;
      console.warn(`Carom draws shapes in place of an image from another origin, which WebGL2 refuses ${picture.file}`);
      this.gl.deleteTexture(texture.handle);
      texture.handle = null;
    }
    return texture.handle !== null;
  }

  /** Puts a picture that was loaded in this frame on a texture unit. */
  bind(picture: Picture, unit: number, pixelated: boolean): void {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, this.#kept.get(picture)?.handle ?? null);
    filter(gl, pixelated);
  }

  dispose(): void {
    this.#drop(Infinity);
  }

  /** Through a canvas, every kind of image arrives as Canvas 2D would draw it, and within the card's size. */
  #asCanvas({ source, width, height }: Picture): TexImageSource {
    const most = this.gl.getParameter(this.gl.MAX_TEXTURE_SIZE) as number;
    if ("getContext" in source && Math.max(width, height) <= most) return source;
    const canvas = new OffscreenCanvas(Math.min(width, most), Math.min(height, most));
    canvas.getContext("2d")!.drawImage(source, 0, 0, canvas.width, canvas.height);
    return canvas;
  }

  /** Drops those last drawn before this frame. */
  #drop(frame: number): void {
    for (const [picture, { handle, used }] of this.#kept) {
      if (used < frame && this.#kept.delete(picture)) this.gl.deleteTexture(handle);
    }
  }
}

/** Fills a texture, and leaves it on the active unit. */
export function send(gl: WebGL2RenderingContext, texture: WebGLTexture, source: TexImageSource): void {
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
  for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
}

/** Sets how the texture on the active unit is read between its texels. */
export function filter(gl: WebGL2RenderingContext, pixelated: boolean): void {
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, pixelated ? gl.NEAREST : gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, pixelated ? gl.NEAREST : gl.LINEAR_MIPMAP_LINEAR);
}
