// What the two renderers have in common: their options, and how things look.

import type { Body } from "../body.js";
import type { Camera } from "../camera.js";
import type { World } from "../world.js";
import { rgba } from "./color.js";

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

/** Widths and the least radius are in CSS pixels, and the spin mark's sizes in radii. */
export const STYLE = {
  background: "#10141c",
  unreadable: "#94a3b8",
  bounds: "#334155",
  joint: "#cbd5e1",
  arm: "#cbd5e159",
  lineWidth: 2.5,
  sensorOpacity: 0.25,
  glow: 0.65,
  markDistance: 0.6,
  markRadius: 0.16,
  markShade: 0.3,
  leastMarkedRadius: 5,
};

/** The colour that a body is drawn in: its own, or else the palette's. */
export function colorOf(body: Body): string {
  return body.drawnColor;
}

/** The same, unless the browser can't read it. */
export function paintOf(body: Body): string {
  return rgba(body.drawnColor) ? body.drawnColor : STYLE.unreadable;
}

export function opacityOf(body: Body): number {
  return body.sensor ? STYLE.sensorOpacity : 1;
}

export function backgroundOf(world: World, options: DrawOptions): string {
  const color = options.background ?? world.view.background;
  return color !== undefined && rgba(color) ? color : STYLE.background;
}
