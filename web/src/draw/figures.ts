// Shapes broken into the figures that the WebGL2 program draws, packed as its instance attributes.

import earcut from "earcut";
import type { Shape, Vec2 } from "../geometry.js";
import type { Rgba } from "./color.js";
import { placement, roundedOutline, span } from "./outline.js";
import { Kind } from "./shaders.js";

/** Four-byte words in a figure: three vectors, a radius, a kind and a colour. */
export const FIGURE_WORDS = 9;
const ORIGIN: Vec2 = [0, 0];
const ALONG_X: Vec2 = [1, 0];

const direction = (angle: number): Vec2 => [Math.cos(angle), Math.sin(angle)];

/** A growing list of figures. */
export class Figures {
  count = 0;
  /** The colour of the figures added next. */
  color: Rgba = [0, 0, 0, 0];
  #floats = new Float32Array(64 * FIGURE_WORDS);
  #bytes = new Uint8Array(this.#floats.buffer);

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, 4 * FIGURE_WORDS * this.count);
  }

  addBall(radius: number, marked: boolean): void {
    this.#add(marked ? Kind.ball : Kind.box, ORIGIN, [radius, radius], ALONG_X, radius);
  }

  /** With a radius of 0, this is a line as wide as the style says. */
  addCapsule(a: Vec2, b: Vec2, radius: number, kind: number = Kind.box): void {
    const [x, y] = [b[0] - a[0], b[1] - a[1]];
    const centre: Vec2 = [a[0] + x / 2, a[1] + y / 2];
    this.#add(kind, centre, [Math.hypot(x, y) / 2 + radius, radius], direction(Math.atan2(y, x)), radius);
  }

  addShape(shape: Shape): void {
    const { offset = ORIGIN, angle = 0 } = shape;
    const place = placement(offset, angle);
    switch (shape.type) {
      case "circle":
        return this.addCapsule(offset, offset, shape.radius);
      case "box": {
        const half: Vec2 = [shape.size[0] / 2, shape.size[1] / 2];
        return this.#add(Kind.box, offset, half, direction(angle), shape.corner_radius ?? 0);
      }
      case "capsule":
        return this.addCapsule(place(shape.a), place(shape.b), shape.radius);
      case "segment":
        return this.addCapsule(place(shape.a), place(shape.b), 0);
      case "arc": {
        const [start, sweep] = span(shape);
        return this.#add(Kind.arc, offset, direction(sweep / 2), direction(angle + start + sweep / 2), shape.radius);
      }
      case "chain":
        return this.#addLines(shape.points.map(place), shape.closed ?? false, Kind.box);
      case "polygon": {
        const points = roundedOutline(shape.points, shape.corner_radius).map(place);
        const corners = earcut(points.flat());
        for (let at = 0; at < corners.length; at += 3) {
          this.#add(Kind.triangle, points[corners[at]], points[corners[at + 1]], points[corners[at + 2]], 0);
        }
        return this.#addLines(points, true, Kind.edge);
      }
    }
  }

  #addLines(points: readonly Vec2[], closed: boolean, kind: number): void {
    for (let index = closed ? 0 : 1; index < points.length; index++) {
      this.addCapsule(points[(index || points.length) - 1], points[index], 0, kind);
    }
  }

  #add(kind: number, a: Vec2, b: Vec2, c: Vec2, radius: number): void {
    const at = FIGURE_WORDS * this.count++;
    if (at === this.#floats.length) {
      const bytes = new Uint8Array(2 * this.#bytes.length);
      bytes.set(this.#bytes);
      this.#bytes = bytes;
      this.#floats = new Float32Array(bytes.buffer);
    }
    const floats = this.#floats;
    for (let axis = 0; axis < 2; axis++) {
      floats[at + axis] = a[axis];
      floats[at + 2 + axis] = b[axis];
      floats[at + 4 + axis] = c[axis];
    }
    floats[at + 6] = radius;
    floats[at + 7] = kind;
    for (let channel = 0; channel < 4; channel++) this.#bytes[4 * (at + 8) + channel] = this.color[channel];
  }
}
