// A picture that is drawn in place of a body's shapes.

import { isPlain } from "./check.js";
import type { Vec2 } from "./geometry.js";

/** A picture that is drawn in place of a body's shapes, where the renderer has an image of that name. */
export interface Sprite {
  /** A name in the renderer's `images`. It is never fetched. */
  image: string;
  /** Its width and height in the world. A negative one mirrors it. */
  size: Vec2;
  /** Where its centre is on the body. */
  offset?: Vec2;
  /** In radians, about its centre. */
  angle?: number;
  /** The part of the image to draw, in pixels. By default all of it. */
  frame?: readonly [left: number, top: number, width: number, height: number];
}

/** Whether a value is meant as a `Sprite`, and is not something of the program's own, such as another library's. */
export function isSpriteData(value: unknown): boolean {
  return isPlain(value) && typeof value.image === "string";
}
