// What the painters share. Each paints one frame, with a tile as its unit and the frame's middle as its origin.
import type { Context2D } from "carom";
import { stroke } from "../../paint";

export type Painter = (context: Context2D, frame: number) => void;
/** Left, top, width and height. */
type Rectangle = readonly [number, number, number, number];

export function box(
  context: Context2D,
  place: Rectangle,
  paint: string | CanvasGradient,
  round: number | number[] = 0,
) {
  context.beginPath();
  context.roundRect(...place, round);
  context.fillStyle = paint;
  context.fill();
}

export function oval(context: Context2D, x: number, y: number, across: number, down: number, paint: string): void {
  context.beginPath();
  context.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  context.fillStyle = paint;
  context.fill();
}

/** Fills SVG path data. */
export function fill(context: Context2D, path: string, paint: string): void {
  context.fillStyle = paint;
  context.fill(new Path2D(path));
}

/** Strokes SVG path data. */
export function pen(context: Context2D, path: string, paint: string, width: number): void {
  stroke(context, paint, width, new Path2D(path));
}

/** Paints with the origin moved, and perhaps turned and scaled. */
export function placed(context: Context2D, x: number, y: number, angle: number, size: number, paint: () => void): void {
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  context.scale(size, size);
  paint();
  context.restore();
}
