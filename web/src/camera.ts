// Where the world appears on a canvas.

import type { Body } from "./body.js";
import * as check from "./check.js";
import { extent } from "./draw/outline.js";
import { Follower, type FollowOptions } from "./follow.js";
import type { Loose, Region, Vec2, Vec2Like } from "./geometry.js";
import { pairOf } from "./values.js";
import type { World } from "./world.js";

/** A Canvas 2D context, on a page or off it. */
export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** In place of private fields, which fail in a camera that a UI framework has wrapped in a proxy. */
const STATE = Symbol("state");

/** Maps the world to a canvas. Screen coordinates are CSS pixels from the canvas's top left corner. */
export class Camera {
  /** @internal */
  declare readonly [STATE]: { center: Vec2; follower?: Follower };
  /** CSS pixels to one unit of length. */
  scale = 1;
  /** Which way +y points on screen. */
  y: "up" | "down" = "down";
  /** The canvas's width in CSS pixels. */
  width = 300;
  /** The canvas's height in CSS pixels. */
  height = 150;

  constructor() {
    Object.defineProperty(this, STATE, { value: { center: [150, 75] }, writable: true });
    // Like the other fields, so that a camera can be copied with `Object.assign` or posted to a worker.
    const center = Object.getOwnPropertyDescriptor(Camera.prototype, "center");
    Object.defineProperty(this, "center", { ...center, enumerable: true });
  }

  /** The point of the world in the middle of the canvas. */
  get center(): Vec2 {
    return this[STATE].center;
  }
  set center(value: Vec2Like) {
    this[STATE].center = check.hasXY(value) ? check.vector("center", value) : value;
  }

  /** What it follows. */
  get target(): Body | Vec2Like | null {
    return this[STATE].follower?.target ?? null;
  }

  /**
   * Follows a body, or a point that you move, until called with `null`. The next `update` jumps to a first target, and
   * glides to a later one. While a body is out of the world, the camera follows the place where it last saw it.
   */
  follow(target: Body | Vec2Like | null, options: Loose<FollowOptions> = {}): void {
    this[STATE].follower =
      target === null ? undefined : new Follower(target, options, this[STATE].follower?.started ?? false);
  }

  /** Moves toward what it follows, by this many seconds. `play` calls this before it draws each frame. */
  update(elapsed: number): void {
    if (check.number("elapsed", elapsed) < 0) throw check.wrong("elapsed", "not_negative", elapsed);
    const half: Vec2 = [this.width / 2 / this.scale, this.height / 2 / this.scale];
    if (this[STATE].follower) this.center = this[STATE].follower.next(this.center, half, elapsed);
  }

  /** The part of the world on show. */
  get visible(): Region {
    return shownWith(this, 0);
  }

  /** Shows the whole region, centred, with at least `padding` CSS pixels around it. */
  fit(region: Loose<Region>, padding = 0): void {
    const { min, max } = check.region("region", region);
    const inside = (pixels: number) => Math.max(pixels - 2 * check.number("padding", padding), 1);
    const scale = Math.min(inside(this.width) / (max[0] - min[0]), inside(this.height) / (max[1] - min[1]));
    this.center = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
    if (scale > 0 && scale < Infinity) this.scale = scale;
  }

  /** Fits the world's `view`, else its bounds, else its bodies. Takes `y` from the view. */
  frame(world: World, padding = 0): void {
    const { y = "down", min, max } = world.view;
    this.y = y;
    const region = min && max ? { min, max } : (world.bounds ?? aroundBodies(world));
    this.fit(region ?? { min: [0, 0], max: [this.width, this.height] }, padding);
  }

  /** The point of the world at this point of the canvas. */
  toWorld(point: Vec2Like): Vec2 {
    const [x, y] = pairOf(point);
    return [
      this.center[0] + (x - this.width / 2) / this.scale,
      this.center[1] + (downward(this) * (y - this.height / 2)) / this.scale,
    ];
  }

  /** The point of the canvas that shows this point of the world. */
  toScreen(point: Vec2Like): Vec2 {
    const [x, y] = pairOf(point);
    return [
      this.width / 2 + (x - this.center[0]) * this.scale,
      this.height / 2 + downward(this) * (y - this.center[1]) * this.scale,
    ];
  }

  /** Makes a context draw in world units. It may belong to any canvas that covers the same area. */
  apply(context: Context2D): void {
    const { width, height } = context.canvas;
    const across = (this.scale * width) / this.width;
    const down = (downward(this) * this.scale * height) / this.height;
    context.setTransform(across, 0, 0, down, width / 2 - across * this.center[0], height / 2 - down * this.center[1]);
  }
}

/** 1 if +y points down the screen, else -1. */
export function downward(camera: Camera): number {
  return camera.y === "up" ? -1 : 1;
}

/** The part of the world on show, and this many CSS pixels around it. */
export function shownWith({ center: [x, y], width, height, scale }: Camera, margin: number): Region {
  const [across, down] = [width, height].map((pixels) => Math.abs((pixels / 2 + margin) / scale));
  return { min: [x - across, y - down], max: [x + across, y + down] };
}

/** A region that holds every body, with a margin of a tenth. */
function aroundBodies(world: World): Region | null {
  if (world.bodies.length === 0) return null;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const body of world.bodies) {
    extent(body, (x, y, radius) => {
      left = Math.min(left, x - radius);
      top = Math.min(top, y - radius);
      right = Math.max(right, x + radius);
      bottom = Math.max(bottom, y + radius);
    });
  }
  const margin = Math.max(right - left, bottom - top) / 10;
  return { min: [left - margin, top - margin], max: [right + margin, bottom + margin] };
}

/**
 * Gives a canvas one pixel for each of the screen's, and the camera the canvas's size. Cheap to call each frame.
 * Returns whether the camera's size changed. An `OffscreenCanvas` is left as it is, and gives its size in pixels.
 */
export function fitCanvas(canvas: HTMLCanvasElement | OffscreenCanvas, camera: Camera): boolean {
  if (!("clientWidth" in canvas)) return resize(camera, canvas.width, canvas.height);
  const { clientWidth: width, clientHeight: height } = canvas;
  if (width === 0 || height === 0) return false;
  const across = Math.max(1, Math.round(width * devicePixelRatio));
  const down = Math.max(1, Math.round(height * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) {
    canvas.width = across;
    canvas.height = down;
    // A canvas that CSS doesn't size is as large as its pixels, so it would grow on every call.
    if (Math.abs(canvas.clientWidth - width) > 1) pin(canvas, "width", width);
    if (Math.abs(canvas.clientHeight - height) > 1) pin(canvas, "height", height);
  }
  return resize(camera, width, height);
}

/** Gives the camera a size in CSS pixels, unless that is empty. Returns whether it changed. */
export function resize(camera: Camera, width: number, height: number): boolean {
  if (width === 0 || height === 0 || (camera.width === width && camera.height === height)) return false;
  camera.width = width;
  camera.height = height;
  return true;
}

function pin(canvas: HTMLCanvasElement, side: "width" | "height", pixels: number): void {
  canvas.style.boxSizing = "border-box";
  const border = side === "width" ? canvas.offsetWidth - canvas.clientWidth : canvas.offsetHeight - canvas.clientHeight;
  canvas.style[side] = `${pixels + border}px`;
}
