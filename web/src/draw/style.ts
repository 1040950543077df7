// What the two renderers have in common: their options, and how things look.

import type { Body } from "../body.js";
import type { Camera, Context2D } from "../camera.js";
import * as check from "../check.js";
import type { World } from "../world.js";
import { rgba } from "./color.js";
import { checkImages, type Images } from "./images.js";

/** What a renderer draws. */
export interface DrawOptions {
  /** A CSS colour, or `"transparent"` to let the page show. The default is the view's, or else dark blue. */
  background?: string;
  /** Whether bodies light up when they are hit. Off by default. */
  highlight?: boolean;
  /** Whether balls have a mark that shows their spin. On by default. */
  spin?: boolean;
  /** Whether joints are drawn. On by default. */
  joints?: boolean;
  /** Whether the bounds are outlined. On by default, except with `play`'s `walls`. */
  bounds?: boolean;
  /** The images that sprites name. More can be put in at any time. Until one has loaded, its bodies show their shapes. */
  images?: Images;
  /** Whether images keep hard edges between their pixels, for pixel art. Off by default. */
  pixelated?: boolean;
  /** Called in each frame to draw over the background and under the bodies. The context draws in world units. */
  drawUnder?: (context: Context2D, camera: Camera) => void;
}

/** Draws worlds on one canvas. */
export interface Renderer {
  /** May be changed between frames. */
  readonly options: DrawOptions;
  /** Clears the canvas and draws the world as the camera sees it. */
  draw(world: World, camera: Camera): void;
  /** Gives back what the renderer keeps between frames. */
  dispose(): void;
}

/** Widths and the least radius are in CSS pixels, the sizes of marks in radii, and a chevron's in its fluid's width. */
export const STYLE = {
  background: "#10141c",
  unreadable: "#94a3b8",
  bounds: "#334155",
  joint: "#cbd5e1",
  arm: "#cbd5e159",
  lineWidth: 2.5,
  sensorOpacity: 0.25,
  glow: 0.65,
  glowSeconds: 0.25,
  markDistance: 0.6,
  markRadius: 0.16,
  markShade: 0.3,
  leastMarkedRadius: 5,
  gasOpacity: 0.55,
  spotRadius: 0.6,
  checkShade: 0.2,
  chevron: 0.05,
};

/** The colour that a body is drawn in: its own, or else the palette's. */
export function colorOf(body: Body): string {
  return body.drawnColor;
}

/** A copy of a renderer's options. */
export function checkOptions(options: DrawOptions): DrawOptions {
  const copy = { ...options };
  check.optional(checkImages, "images", copy.images);
  check.optional(check.boolean, "pixelated", copy.pixelated);
  check.optional(check.callback, "drawUnder", copy.drawUnder);
  return copy;
}

export function backgroundOf(world: World, options: DrawOptions): string {
  const color = options.background ?? world.view.background;
  return color !== undefined && rgba(color) ? color : STYLE.background;
}
