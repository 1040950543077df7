// The body that each tool adds.
import type { BodyDefinition, Vec2 } from "carom";
import { polar } from "../vector";
import type { Tool } from "./settings";

const between = (min: number, max: number) => min + (max - min) * Math.random();

/** Larger than a ball, so that its wobble shows. */
export const jellyRadius = (size: number) => size * between(1.5, 2.5);

/** A body about `size` in radius, a little different each time. */
export function bodyFor(tool: Exclude<Tool, "jelly">, size: number, y: "up" | "down"): BodyDefinition {
  const radius = size * between(0.75, 1.25);
  const angle = between(-0.4, 0.4);
  const down = y === "up" ? -1 : 1;
  const around = (corners: number, radiusAt: (corner: number) => number): Vec2[] =>
    Array.from({ length: corners }, (_, corner) => polar((2 * Math.PI * corner) / corners, radiusAt(corner)));

  switch (tool) {
    case "ball":
      return { shape: { type: "circle", radius } };
    case "box":
      return { angle, shape: { type: "box", size: [2 * radius, 1.7 * size], corner_radius: size / 8 } };
    case "capsule":
      return { angle, shape: { type: "capsule", a: [-radius, 0], b: [radius, 0], radius: 0.55 * size } };
    case "polygon":
      return { angle, shape: { type: "polygon", points: around(Math.floor(between(3, 8)), () => 1.2 * radius) } };
    case "star":
      return { angle, shape: { type: "polygon", points: around(10, (corner) => (corner % 2 ? 0.7 : 1.5) * radius) } };
    case "bowl": {
      const [from, to] = [(down * Math.PI) / 2 - 1.4, (down * Math.PI) / 2 + 1.4];
      return { type: "static", shape: { type: "arc", radius: 4 * size, from, to } };
    }
    case "ramp":
      return { type: "static", angle: 0.35 * down, shape: { type: "segment", a: [-5 * size, 0], b: [5 * size, 0] } };
  }
}
