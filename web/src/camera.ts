// Where the world appears on a canvas.

import * as check from "./check.js";
import { extent } from "./draw/outline.js";
import type { Region, Vec2 } from "./geometry.js";
import type { World } from "./world.js";

/** A Canvas 2D context, on a page or off it. */
export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Maps the world to a canvas. Screen coordinates are CSS pixels from the canvas's top left corner. */
export class Camera {
  /** The point of the world in the middle of the canvas. */
  center: Vec2 = [150, 75];
  /** CSS pixels to one unit of length. */
  scale = 1;
  /** Which way +y points on screen. */
  y: "up" | "down" = "down";
  /** The canvas's width in CSS pixels. */
  width = 300;
  /** The canvas's height in CSS pixels. */
  height = 150;

  /** The part of the world on show. */
  get visible(): Region {
    const [x, y] = this.center;
    const [across, down] = [this.width / 2 / this.scale, this.height / 2 / this.scale];
    return { min: [x - across, y - down], max: [x + across, y + down] };
  }

  /** Shows the whole region, centred, with at least `padding` CSS pixels around it. */
  fit(region: Region, padding = 0): void {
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
  toWorld([x, y]: Vec2): Vec2 {
    return [
      this.center[0] + (x - this.width / 2) / this.scale,
      this.center[1] + (downward(this) * (y - this.height / 2)) / this.scale,
    ];
  }

  /** The point of the canvas that shows this point of the world. */
  toScreen([x, y]: Vec2): Vec2 {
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
 * Returns whether the camera's size changed.
 */
export function fitCanvas(canvas: HTMLCanvasElement, camera: Camera): boolean {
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
  if (camera.width === width && camera.height === height) return false;
  camera.width = width;
  camera.height = height;
  return true;
}

function pin(canvas: HTMLCanvasElement, side: "width" | "height", pixels: number): void {
  canvas.style.boxSizing = "border-box";
  const border = side === "width" ? canvas.offsetWidth - canvas.clientWidth : canvas.offsetHeight - canvas.clientHeight;
  canvas.style[side] = `${pixels + border}px`;
}
