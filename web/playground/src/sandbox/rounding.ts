// Rounds what the pointer and chance have made, so that it reads well in the scene's text.
import type { BodyDefinition, Vec2 } from "carom";

const ANGLES = ["angle", "from", "to"];

/** To a power of ten that is no more than half a pixel. `pixel` is in the world's units. */
function round(value: number, pixel: number): number {
  const power = Math.floor(Math.log10(pixel / 2));
  return Number(`${Math.round(value / 10 ** power)}e${power}`);
}

export const roundPoint = ([x, y]: Vec2, pixel: number): Vec2 => [round(x, pixel), round(y, pixel)];

export function roundBody(body: BodyDefinition, pixel: number): BodyDefinition {
  const rounded = (name: string, value: unknown) =>
    typeof value !== "number" ? value : round(value, ANGLES.includes(name) ? 0.002 : pixel);
  return JSON.parse(JSON.stringify(body, rounded)) as BodyDefinition;
}
