// Canvas strokes that the games share. All of them take the world's units.
import type { Context2D, Vec2 } from "carom";
import { add, angleOf, length, polar } from "../vector";

type Paint = string | CanvasGradient;

export const FONT = 'system-ui, "Noto Sans", "Liberation Sans", sans-serif';

export function disc(context: Context2D, [x, y]: Vec2, radius: number, paint: Paint): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = paint;
  context.fill();
}

export function ring(context: Context2D, [x, y]: Vec2, radius: number, paint: Paint, width: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  stroke(context, paint, width);
}

export function line(context: Context2D, points: readonly Vec2[], paint: Paint, width: number): void {
  trace(context, points);
  stroke(context, paint, width);
}

export function polygon(context: Context2D, points: readonly Vec2[], paint: Paint): void {
  trace(context, points);
  context.fillStyle = paint;
  context.fill();
}

/** Adds an arrow to the current path. `pixel` is the size of a CSS pixel, which sets that of its head. */
export function traceArrow(context: Context2D, from: Vec2, reach: Vec2, pixel: number): void {
  const tip = add(from, reach);
  const barb = (turn: number) => add(tip, polar(angleOf(reach) + turn, Math.min(length(reach) / 2, 9 * pixel)));
  context.moveTo(...from);
  context.lineTo(...tip);
  context.moveTo(...barb(2.65));
  context.lineTo(...tip);
  context.lineTo(...barb(-2.65));
}

export function stroke(context: Context2D, paint: Paint, width: number, path?: Path2D): void {
  context.strokeStyle = paint;
  context.lineWidth = width;
  context.lineCap = context.lineJoin = "round";
  if (path) context.stroke(path);
  else context.stroke();
}

/** Light and shade over a disc, to make it a sphere. */
export function shade(context: Context2D, [x, y]: Vec2, radius: number, strength = 1): void {
  const gradient = context.createRadialGradient(x - 0.35 * radius, y - 0.4 * radius, 0, x, y, radius);
  gradient.addColorStop(0, `rgb(255 255 255 / ${0.55 * strength})`);
  gradient.addColorStop(0.35, "rgb(255 255 255 / 0)");
  gradient.addColorStop(0.6, "rgb(0 0 0 / 0)");
  gradient.addColorStop(1, `rgb(0 0 0 / ${0.35 * strength})`);
  disc(context, [x, y], radius, gradient);
}

/** Centred text that stays upright however the picture is turned, and sharp however small the world's unit is. */
export function label(context: Context2D, text: string, [x, y]: Vec2, size: number, paint: Paint): void {
  const matrix = context.getTransform();
  const at = matrix.transformPoint({ x, y });
  context.save();
  context.resetTransform();
  context.font = `700 ${size * Math.hypot(matrix.a, matrix.b)}px ${FONT}`;
  context.textAlign = "center";
  context.fillStyle = paint;
  context.fillText(text, at.x, at.y + context.measureText("0").actualBoundingBoxAscent / 2);
  context.restore();
}

/** Points that float up from where they were won, and fade. */
export class Popups {
  private static readonly SECONDS = 0.8;
  private shown: { points: number; at: Vec2; time: number }[] = [];

  add(points: number, at: Vec2, time: number): void {
    this.shown.push({ points, at, time });
  }

  draw(context: Context2D, now: number, size: number): void {
    this.shown = this.shown.filter(({ time }) => now - time < Popups.SECONDS);
    for (const { points, at, time } of this.shown) {
      const age = (now - time) / Popups.SECONDS;
      label(context, `+${points}`, [at[0], at[1] - size * (1 + 2 * age)], size, `rgb(255 255 255 / ${1 - age * age})`);
    }
  }
}

function trace(context: Context2D, points: readonly Vec2[]): void {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}
