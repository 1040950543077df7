// Shapes broken into the figures that the WebGL2 program draws, packed as its instance attributes.

import earcut from "earcut";
import type { Shape, Vec2 } from "../geometry.js";
import type { Sprite } from "../sprite.js";
import { placement } from "../values.js";
import type { Rgba } from "./color.js";
import { ringsOf, span } from "./outline.js";
import { Kind } from "./shaders.js";

/** Four-byte words in a figure: three vectors, a radius, a kind, a colour and a fourth vector. */
export const FIGURE_WORDS = 11;
const ORIGIN: Vec2 = [0, 0];
const ALONG_X: Vec2 = [1, 0];

const direction = (angle: number): Vec2 => [Math.cos(angle), Math.sin(angle)];

/** A growing list of figures. */
export class Figures {
  count = 0;
  readonly #color = new Uint8Array(4);
  readonly #colorWord = new Uint32Array(this.#color.buffer);
  #floats = new Float32Array(64 * FIGURE_WORDS);
  #bytes = new Uint8Array(this.#floats.buffer);
  #words = new Uint32Array(this.#floats.buffer);

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, 4 * FIGURE_WORDS * this.count);
  }

  /** The figures so far, for `append`. */
  copy(): Uint32Array {
    return this.#words.slice(0, FIGURE_WORDS * this.count);
  }

  append(figures: Uint32Array): void {
    const at = this.#extend(figures.length / FIGURE_WORDS);
    this.#words.set(figures, at);
  }

  /** Sets the colour of the figures added next. */
  paint(color: Rgba, opacity: number): void {
    for (let channel = 0; channel < 3; channel++) this.#color[channel] = color[channel];
    this.#color[3] = color[3] * opacity;
  }

  addSprite(sprite: Sprite, { width, height }: { width: number; height: number }, unit: number, tile: boolean): void {
    const { size, offset = ORIGIN, angle = 0, frame } = sprite;
    const [left, top, across, down] = frame ?? [0, 0, width, height];
    this.paint([unit, Number(tile), Number(!frame), 0], 0);
    const half: Vec2 = [size[0] / 2, size[1] / 2];
    const at = this.#add(Kind.sprite, offset, half, [left / width, top / height], angle % (2 * Math.PI));
    this.#floats[at + 9] = across / width;
    this.#floats[at + 10] = down / height;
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

  addShape(shape: Shape, tile: boolean): void {
    const { offset = ORIGIN, angle = 0 } = shape;
    const place = placement(offset, angle);
    switch (shape.type) {
      case "circle":
        return this.addCapsule(offset, offset, shape.radius);
      case "box": {
        const half: Vec2 = [shape.size[0] / 2, shape.size[1] / 2];
        this.#add(tile ? Kind.tile : Kind.box, offset, half, direction(angle), shape.corner_radius ?? 0);
        return;
      }
      case "capsule":
        return this.addCapsule(place(shape.a), place(shape.b), shape.radius);
      case "segment":
        return this.addCapsule(place(shape.a), place(shape.b), 0);
      case "arc": {
        const [start, sweep] = span(shape);
        this.#add(Kind.arc, offset, direction(sweep / 2), direction(angle + start + sweep / 2), shape.radius);
        return;
      }
      case "chain":
        return this.#addLines(shape.points.map(place), shape.closed ?? false, Kind.box);
      case "polygon": {
        const rings = ringsOf(shape).map((ring) => ring.map(place));
        const points = rings.flat();
        let passed = 0;
        const holeStarts = rings.slice(0, -1).map((ring) => (passed += ring.length));
        const corners = earcut(points.flat(), holeStarts);
        for (let at = 0; at < corners.length; at += 3) {
          this.#add(Kind.triangle, points[corners[at]], points[corners[at + 1]], points[corners[at + 2]], 0);
        }
        for (const ring of rings) this.#addLines(ring, true, Kind.edge);
      }
    }
  }

  #addLines(points: readonly Vec2[], closed: boolean, kind: number): void {
    for (let index = closed ? 0 : 1; index < points.length; index++) {
      this.addCapsule(points[(index || points.length) - 1], points[index], 0, kind);
    }
  }

  /** Makes room for more figures, and returns the word at which they start. */
  #extend(count: number): number {
    const at = FIGURE_WORDS * this.count;
    this.count += count;
    if (FIGURE_WORDS * this.count > this.#words.length) {
      const words = new Uint32Array(2 * FIGURE_WORDS * this.count);
      words.set(this.#words);
      [this.#words, this.#floats, this.#bytes] = [words, new Float32Array(words.buffer), new Uint8Array(words.buffer)];
    }
    return at;
  }

  /** Returns the word at which the figure starts. */
  #add(kind: number, a: Vec2, b: Vec2, c: Vec2, radius: number): number {
    const at = this.#extend(1);
    const floats = this.#floats;
    for (let axis = 0; axis < 2; axis++) {
      floats[at + axis] = a[axis];
      floats[at + 2 + axis] = b[axis];
      floats[at + 4 + axis] = c[axis];
    }
    floats[at + 6] = radius;
    floats[at + 7] = kind;
    this.#words[at + 8] = this.#colorWord[0];
    return at;
  }
}
