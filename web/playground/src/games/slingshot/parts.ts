// The kit that levels are built from. Each piece is placed by its middle `x`, and the height `y` that it stands on.
import type { BodyDefinition, Loose, Shape, Vec2 } from "carom";
import { HELMET, LAYERS, MATERIALS, newPart, type Breakable } from "./materials";

export type Piece = Loose<BodyDefinition>;

/** The thickness of a plank, and the height of a post with a plank on it. */
export const PLANK = 0.35;
export const STOREY = 2.35;

const TERRAIN = { type: "static", layers: LAYERS.terrain, friction: 0.8 } as const;

export const GROUND: Piece = {
  ...TERRAIN,
  shape: { type: "box", size: [400, 80] },
  position: [0, -40],
  color: "#3d2c2a",
};

function breakable(kind: Breakable, thickness: number, position: Vec2, shapes: Loose<Shape>[]): Piece {
  const { density, friction, strength } = MATERIALS[kind];
  return { shapes, position, density, friction, force_threshold: strength * thickness, data: newPart(kind) };
}

export function block(kind: Breakable, x: number, y: number, width: number, height = width): Piece {
  return breakable(kind, Math.min(width, height), [x, y + height / 2], [{ type: "box", size: [width, height] }]);
}

/** Two posts with a plank across them. */
export function frame(posts: Breakable, top: Breakable, x: number, y: number, width = 2.6): Piece[] {
  const [reach, height] = [width / 2 - 0.3, STOREY - PLANK];
  return [
    block(posts, x - reach, y, PLANK, height),
    block(posts, x + reach, y, PLANK, height),
    block(top, x, y + height, width, PLANK),
  ];
}

export function roof(x: number, y: number, width = 2.6): Piece {
  const points = outline(-width / 2, -0.4, width / 2, -0.4, 0, 0.7);
  return breakable("clay", 0.5, [x, y + 0.4], [{ type: "polygon", points }]);
}

/** A target. */
export function robot(x: number, y: number, ...worn: Loose<Shape>[]): Piece {
  return breakable("tin", 1, [x, y + 0.5], [{ type: "box", size: [1, 1], corner_radius: 0.14 }, ...worn]);
}

/** A robot whose helmet is heavier and more slippery than the rest of it, and takes one blow in its place. */
export function guard(x: number, y: number): Piece {
  const points = outline(-0.58, 0.26, 0.58, 0.26, 0.5, 0.58, 0.22, 0.8, -0.22, 0.8, -0.5, 0.58);
  return robot(x, y, { type: "polygon", points, density: 3, friction: 0.2, user: HELMET });
}

/** Granite is very heavy, and nothing breaks it. */
export function boulder(x: number, y: number, radius: number): Piece {
  return { ...granite(x, y + radius), shape: { type: "circle", radius }, rolling_resistance: 0.03 };
}

export function capstone(x: number, y: number, width: number, height: number): Piece {
  const corners = outline(-0.5, 0, 0.5, 0, 0.49, 0.55, 0.33, 0.92, 0.02, 1, -0.3, 0.88, -0.48, 0.5);
  const points = corners.map(([across, up]): Vec2 => [across * width, up * height]);
  return { ...granite(x, y), shape: { type: "convex_hull", points } };
}

function granite(x: number, y: number): Piece {
  return { position: [x, y], density: 12, friction: 0.8, data: newPart("granite") };
}

/** Terrain, from the x and y of each corner in turn, anticlockwise and measured from `x`. */
export function cliff(x: number, ...corners: number[]): Piece {
  const shape = { type: "polygon", points: outline(...corners) } as const;
  return { ...TERRAIN, shape, position: [x, 0], draw_order: -1, data: newPart("cliff") };
}

/** A mast at `x`, with an arm that reaches to the left. */
export function crane(x: number, height: number, reach: number): Piece {
  const shapes: Shape[] = [
    { type: "box", size: [0.6, height], offset: [0, height / 2] },
    { type: "box", size: [reach + 1, 0.6], offset: [(1 - reach) / 2, height + 0.3] },
  ];
  return { ...TERRAIN, shapes, position: [x, 0], draw_order: -1, data: newPart("iron") };
}

/** Its cap throws back what lands on it, and its stalk doesn't. */
export function toadstool(x: number, y: number, angle: number): Piece {
  const cap = outline(-2, 1.3, 2, 1.3, 2, 1.8, 1.7, 2.2, 0, 2.33, -1.7, 2.2, -2, 1.8);
  const shapes: Shape[] = [
    { type: "capsule", a: [0, -0.4], b: [0, 1.4], radius: 0.5 },
    { type: "polygon", points: cap, corner_radius: 0.15, bumper: 11, friction: 0 },
  ];
  return { ...TERRAIN, shapes, position: [x, y], angle, draw_order: -2, data: newPart("toadstool") };
}

/** Points, from the x and y of each in turn. */
export function outline(...numbers: number[]): Vec2[] {
  return Array.from({ length: numbers.length / 2 }, (_, at) => [numbers[2 * at], numbers[2 * at + 1]]);
}
