// Points, poses and shapes, as a scene file spells them.

/** A point or a direction. */
export type Vec2 = readonly [x: number, y: number];

/** The least and the most of a quantity. */
export type Range = readonly [min: number, max: number];

/** Where a body's origin is, and how it is turned. */
export interface Pose {
  position: Vec2;
  angle: number;
}

/** A rectangle, by its least and greatest corners. */
export interface Region {
  min: Vec2;
  max: Vec2;
}

/** A shape, placed in its body by `offset` and `angle`. Segments, arcs and chains are lines, with no mass. */
export type Shape = { offset?: Vec2; angle?: number } & (
  | { type: "circle"; radius: number }
  | { type: "box"; size: Vec2; corner_radius?: number }
  | { type: "capsule"; a: Vec2; b: Vec2; radius: number }
  | { type: "polygon"; points: readonly Vec2[]; corner_radius?: number }
  | { type: "segment"; a: Vec2; b: Vec2 }
  | { type: "arc"; radius: number; from?: number; to?: number }
  | { type: "chain"; points: readonly Vec2[]; closed?: boolean }
);
