// The WebGL2 renderer: one instanced draw for the bodies in view, or more if they use many images, and one for the
// joints and bounds. Figures are sent when those bodies or their looks change, and only poses every frame.

import { type Camera, downward } from "../camera.js";
import { refusal } from "../error.js";
import type { World } from "../world.js";
import { drawBackdrop } from "./backdrop.js";
import { Batches, type Prepared } from "./batches.js";
import { Card, type Lens, watch } from "./card.js";
import { BLACK, rgba } from "./color.js";
import { Figures } from "./figures.js";
import { Album } from "./images.js";
import { traceBounds, traceJoints } from "./lines.js";
import { TURN } from "./outline.js";
import { glowOf, Sight } from "./sight.js";
import { backgroundOf, checkOptions, type DrawOptions, type Renderer } from "./style.js";
import { filter, send } from "./textures.js";

/** When more looks than this have changed, all figures are sent in one piece. */
const MOST_PATCHES = 64;

/** Draws with instanced WebGL2, for crowds. A canvas keeps its first kind of context, so give it a fresh one. */
export class WebGLRenderer implements Renderer {
  readonly options: DrawOptions;
  readonly #gl: WebGL2RenderingContext;
  readonly #sight = new Sight<Prepared>();
  readonly #batches = new Batches();
  readonly #others = new Figures();
  #poses = new Float32Array(0);
  #card: Card | undefined;
  /** Whether the card has the figures of the sight's last update. */
  #sent = false;
  /** What `drawUnder` draws on. */
  #backdrop: OffscreenCanvasRenderingContext2D | undefined;

  /** Throws if the canvas can't give a WebGL2 context. */
  constructor(canvas: HTMLCanvasElement | OffscreenCanvas, options: DrawOptions = {}) {
    this.options = checkOptions(options);
    const gl = (canvas as HTMLCanvasElement).getContext("webgl2", { antialias: false, depth: false });
    if (!gl) throw refusal("no_webgl", "canvas");
    this.#gl = gl;
    watch(gl);
  }

  draw(world: World, camera: Camera): void {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    // This comes first, since the program's hook may do anything.
    const backdrop = this.options.drawUnder && this.#paintBackdrop(world, camera);
    if (!this.#card || this.#card.lost) [this.#card, this.#sent] = [new Card(gl), false];
    const card = this.#card;
    const [red, green, blue, alpha] = backdrop ? [0, 0, 0, 0] : (rgba(backgroundOf(world, this.options)) ?? BLACK);
    const premultiply = alpha / 255 / 255;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clearColor(red * premultiply, green * premultiply, blue * premultiply, alpha / 255);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const screen: Lens = { width: camera.width, height: camera.height, scale: 1, down: 1, spin: false };
    if (backdrop) this.#drawBackdrop(card, backdrop, screen);
    this.#drawBodies(card, world, camera);
    this.#drawLines(card, world, camera, screen);
  }

  dispose(): void {
    this.#card?.dispose();
    this.#sight.dispose();
    this.#card = this.#backdrop = undefined;
  }

  #paintBackdrop(world: World, camera: Camera): OffscreenCanvas {
    const { drawingBufferWidth: width, drawingBufferHeight: height } = this.#gl;
    const context = (this.#backdrop ??= new OffscreenCanvas(width, height).getContext("2d")!);
    const { canvas } = context;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    drawBackdrop(context, world, camera, this.options);
    return canvas;
  }

  #drawBackdrop(card: Card, backdrop: OffscreenCanvas, screen: Lens): void {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0);
    send(gl, card.backdrop, backdrop);
    filter(gl, true);
    this.#others.count = 0;
    this.#others.addSprite({ image: "", size: [screen.width, screen.height] }, backdrop, 0, true);
    this.#drawOthers(card, screen, true);
  }

  /** Brings the card's figures and textures up to date with the sight. */
  #sendFigures(card: Card, wereSent: boolean): void {
    const [gl, batches, { looks, changed }] = [this.#gl, this.#batches, this.#sight];
    const album = new Album(this.options.images);
    const find = (name: string) => {
      const picture = album.get(name);
      return picture && card.textures.load(picture) ? picture : undefined;
    };
    const patch = (index: number) => {
      const range = batches.replace(index, looks[index], find);
      if (range) gl.bufferSubData(gl.ARRAY_BUFFER, range[0], batches.figures.bytes.subarray(...range));
      return range !== null;
    };
    card.textures.turn();
    gl.bindBuffer(gl.ARRAY_BUFFER, card.figures.bodies);
    if (wereSent && changed && changed.length <= MOST_PATCHES && batches.holdsFor(find) && changed.every(patch)) return;
    batches.rebuild(looks, find);
    gl.bufferData(gl.ARRAY_BUFFER, batches.figures.bytes, gl.DYNAMIC_DRAW);
  }

  #drawBodies(card: Card, world: World, camera: Camera): void {
    const [sight, { options }, wereSent] = [this.#sight, this, this.#sent];
    // An image may be refused halfway.
    this.#sent = false;
    sight.update(world.core, camera, options.highlight ?? false);
    this.#sendFigures(card, wereSent);
    this.#sent = true;

    const { figures, ends, list } = this.#batches;
    if (figures.count === 0) return;
    const [{ poses, ages, looks }, placed, [x, y]] = [sight, this.#reserve(figures.count), camera.center];
    for (let body = 0, figure = 0; body < looks.length; body++) {
      for (; figure < ends[body]; figure++) {
        // The camera's position and whole turns come off while there is still double precision.
        placed[4 * figure] = poses[3 * body] - x;
        placed[4 * figure + 1] = poses[3 * body + 1] - y;
        placed[4 * figure + 2] = poses[3 * body + 2] - TURN * Math.floor(poses[3 * body + 2] / TURN + 0.5);
        placed[4 * figure + 3] = glowOf(ages, body);
      }
    }
    const { width, height, scale } = camera;
    const lens = { width, height, scale, down: downward(camera), spin: options.spin ?? true };
    card.prepare(placed, lens, list[0].pictures.length > 0);
    list.forEach(({ end, pictures }, index) => {
      pictures.forEach((picture, unit) => card.textures.bind(picture, unit, options.pixelated ?? false));
      card.draw(card.figures.bodies, index > 0 ? list[index - 1].end : 0, end);
    });
  }

  #drawLines(card: Card, world: World, camera: Camera, screen: Lens): void {
    const lines = this.#others;
    lines.count = 0;
    const [x, y] = [camera.width / 2, camera.height / 2];
    const line = (x0: number, y0: number, x1: number, y1: number, width: number, color: string) => {
      lines.paint(rgba(color) ?? BLACK, 1);
      lines.addCapsule([x0 - x, y0 - y], [x1 - x, y1 - y], width / 2);
    };
    if (this.options.bounds ?? true) traceBounds(world, camera, line);
    if (this.options.joints ?? true) traceJoints(world, camera, line);
    this.#drawOthers(card, screen, false);
  }

  /** Draws figures that are given in CSS pixels from the middle of the canvas. */
  #drawOthers(card: Card, screen: Lens, sprites: boolean): void {
    const [gl, { count, bytes }] = [this.#gl, this.#others];
    if (count === 0) return;
    gl.bindBuffer(gl.ARRAY_BUFFER, card.figures.others);
    gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STREAM_DRAW);
    card.prepare(this.#reserve(count).fill(0), screen, sprites);
    card.draw(card.figures.others, 0, count);
  }

  /** An array for the poses of this many figures. */
  #reserve(count: number): Float32Array {
    if (this.#poses.length < 4 * count) this.#poses = new Float32Array(8 * count);
    return this.#poses.subarray(0, 4 * count);
  }
}
