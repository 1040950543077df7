// The Canvas 2D renderer.

import { type Camera, downward } from "../camera.js";
import { refusal } from "../error.js";
import type { Shape, Vec2 } from "../geometry.js";
import type { Sprite } from "../sprite.js";
import type { World } from "../world.js";
import { drawBackdrop } from "./backdrop.js";
import { Cuttings } from "./cuttings.js";
import { Album, type Picture } from "./images.js";
import { traceBounds, traceJoints } from "./lines.js";
import type { Look } from "./look.js";
import { isThin, TURN } from "./outline.js";
import { pathOf } from "./path.js";
import { glowOf, Sight } from "./sight.js";
import { SNAP, snap } from "./snap.js";
import { checkOptions, type DrawOptions, type Renderer, STYLE } from "./style.js";

/** Where a body is on the canvas, and the pixels to a unit of length: across, and down or else negative. */
interface Place {
  x: number;
  y: number;
  angle: number;
  across: number;
  down: number;
}

/** Draws with Canvas 2D, which suits up to a few thousand bodies in view and lets you draw on top. */
export class CanvasRenderer implements Renderer {
  /** The canvas's context. */
  readonly context: CanvasRenderingContext2D;
  readonly options: DrawOptions;
  readonly #sight = new Sight<never>();
  readonly #cuttings = new Cuttings();
  readonly #paths = new WeakMap<Shape, Path2D>();

  constructor(canvas: HTMLCanvasElement | OffscreenCanvas, options: DrawOptions = {}) {
    this.options = checkOptions(options);
    const context = (canvas as HTMLCanvasElement).getContext("2d");
    if (!context) throw refusal("canvas_not_2d", "canvas");
    this.context = context;
  }

  draw(world: World, camera: Camera): void {
    const { context, options } = this;
    const { width, height } = context.canvas;
    drawBackdrop(context, world, camera, options);
    context.save();
    try {
      context.lineCap = context.lineJoin = "round";
      context.imageSmoothingEnabled = !options.pixelated;
      this.#drawBodies(world, camera);

      context.globalAlpha = 1;
      context.setTransform(width / camera.width, 0, 0, height / camera.height, 0, 0);
      if (options.bounds ?? true) traceBounds(world, camera, this.#line);
      if (options.joints ?? true) traceJoints(world, camera, this.#line);
    } finally {
      context.restore();
    }
  }

  dispose(): void {
    this.#sight.dispose();
    this.#cuttings.clear();
  }

  #drawBodies(world: World, camera: Camera): void {
    const { context, options } = this;
    const { width, height } = context.canvas;
    const across = (camera.scale * width) / camera.width;
    const down = (downward(camera) * camera.scale * height) / camera.height;
    const [sight, album, [centerX, centerY]] = [this.#sight, new Album(options.images), camera.center];
    sight.update(world.core, camera, options.highlight ?? false);
    this.#cuttings.turn();
    context.lineWidth = STYLE.lineWidth / camera.scale;
    const place: Place = { x: 0, y: 0, angle: 0, across, down };
    const { looks } = sight;
    for (let index = 0; index < looks.length; index++) {
      const look = looks[index];
      const { poses, ages } = sight;
      const glow = glowOf(ages, index);
      // A context keeps single precision, so the camera's position is taken off here.
      const x = (place.x = width / 2 + across * (poses[3 * index] - centerX));
      const y = (place.y = height / 2 + down * (poses[3 * index + 1] - centerY));
      place.angle = poses[3 * index + 2];
      const picture = look.sprite && album.get(look.sprite.image);
      const reach = look.radius * Math.abs(across);
      if (picture) this.#drawSprite(look.sprite, picture, place, look.mayAbut, glow);
      else if (look.radius === 0) this.#drawParts(look, place, glow);
      else if (x >= -reach && y >= -reach && x <= width + reach && y <= height + reach) {
        const marked = (options.spin ?? true) && look.moves && look.radius * camera.scale >= STYLE.leastMarkedRadius;
        this.#drawBall(look, place, glow, marked);
      }
    }
  }

  /** Makes the context draw in a body's own frame. */
  #enter({ x, y, angle, across, down }: Place): void {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    this.context.setTransform(across * cos, down * sin, -across * sin, down * cos, x, y);
  }

  /**
   * Makes the context draw a rectangle of a body as the square of side 1 about the origin. If it is square to the
   * screen and no side has fewer pixels than `least`, its edges are put on those of pixels.
   */
  #enterRectangle(place: Place, { offset, angle = 0 }: Shape | Sprite, [width, height]: Vec2, least: number): void {
    const { across, down } = place;
    let { x, y } = place;
    if (offset) {
      const [cos, sin] = [Math.cos(place.angle), Math.sin(place.angle)];
      x += across * (cos * offset[0] - sin * offset[1]);
      y += down * (sin * offset[0] + cos * offset[1]);
    }
    const [cos, sin] = [Math.cos(place.angle + angle), Math.sin(place.angle + angle)];
    let [a, b, c, d] = [across * cos * width, down * sin * width, -across * sin * height, down * cos * height];
    if (Math.min(Math.abs(cos), Math.abs(sin)) < SNAP.tilt) {
      const upright = Math.abs(sin) < SNAP.tilt;
      const [wide, tall] = upright ? [a, d] : [c, b];
      if (Math.min(Math.abs(wide), Math.abs(tall)) >= least) {
        const [[left, columns], [top, rows]] = [snap(x, Math.abs(wide)), snap(y, Math.abs(tall))];
        const [right, lower] = [Math.sign(wide) * columns, Math.sign(tall) * rows];
        [a, b, c, d] = upright ? [right, 0, 0, lower] : [0, lower, right, 0];
        [x, y] = [left + columns / 2, top + rows / 2];
      }
    }
    this.context.setTransform(a, b, c, d, x, y);
  }

  #drawSprite(sprite: Sprite, picture: Picture, place: Place, mayAbut: boolean, glow: number): void {
    const { context } = this;
    const { size, frame } = sprite;
    // The top of the image is at the top of the screen, whichever way +y points.
    this.#enterRectangle(place, sprite, [size[0], size[1] * Math.sign(place.down)], mayAbut ? 0 : Infinity);
    const image = frame ? this.#cuttings.get(picture, frame) : picture.source;
    // As in WebGL2, where the smaller copies of a sheet would mix its frames.
    context.imageSmoothingQuality = frame ? "low" : "medium";
    context.globalAlpha = 1;
    context.drawImage(image, -0.5, -0.5, 1, 1);
    if (glow === 0) return;
    const { globalCompositeOperation } = context;
    context.globalAlpha = glow;
    context.globalCompositeOperation = "lighter";
    context.drawImage(image, -0.5, -0.5, 1, 1);
    context.globalCompositeOperation = globalCompositeOperation;
  }

  #drawParts(look: Look, place: Place, glow: number): void {
    const { context } = this;
    for (const { shape, color, opacity } of look.parts) {
      const tile = look.tileSize(shape);
      if (tile) this.#enterRectangle(place, shape, tile, SNAP.leastBox);
      else this.#enter(place);
      for (let coat = 0; coat < (glow > 0 ? 2 : 1); coat++) {
        context.globalAlpha = coat ? STYLE.glow * glow * opacity : opacity;
        context[isThin(shape) ? "strokeStyle" : "fillStyle"] = coat ? "white" : color;
        if (tile) context.fillRect(-0.5, -0.5, 1, 1);
        else if (isThin(shape)) context.stroke(this.#path(shape));
        else context.fill(this.#path(shape));
      }
    }
  }

  #path(shape: Shape): Path2D {
    let path = this.#paths.get(shape);
    if (!path) this.#paths.set(shape, (path = pathOf(shape)));
    return path;
  }

  #drawBall({ radius, color, opacity }: Look, place: Place, glow: number, marked: boolean): void {
    this.#enter(place);
    this.#disc(0, radius, color, opacity);
    if (glow > 0) this.#disc(0, radius, "white", STYLE.glow * glow * opacity);
    if (marked) this.#disc(STYLE.markDistance * radius, STYLE.markRadius * radius, "black", STYLE.markShade * opacity);
  }

  #disc(x: number, radius: number, color: string, opacity: number): void {
    const { context } = this;
    context.globalAlpha = opacity;
    context.fillStyle = color;
    context.beginPath();
    context.arc(x, 0, radius, 0, TURN);
    context.fill();
  }

  readonly #line = (x0: number, y0: number, x1: number, y1: number, width: number, color: string): void => {
    const { context } = this;
    context.strokeStyle = color;
    context.lineWidth = width;
    context.beginPath();
    context.moveTo(x0, y0);
    // A line of no length is a dot, which browsers would otherwise leave out.
    context.lineTo(x1 + 1e-3, y1);
    context.stroke();
  };
}
