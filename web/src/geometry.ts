// Points, poses and shapes, as a scene file spells them.

/** A point or a direction. */
export type Vec2 = readonly [x: number, y: number];

/** A point or a direction as it may be given: a pair, or any object with `x` and `y`. */
export type Vec2Like = Vec2 | { readonly x: number; readonly y: number };

/** `T` as it may be given: with `{ x, y }` allowed in place of each pair in it. */
export type Loose<T> = T extends Vec2
  ? Vec2Like
  : T extends { toJSON(): unknown }
    ? T
    : T extends object
      ? { [K in keyof T]: Loose<T[K]> }
      : T;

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

/**
 * A shape, placed in its body by `offset` and `angle`. Its `color` and `sensor` are by default the body's.
 * Segments, arcs and chains are lines, with no mass.
 */
export type Shape = { offset?: Vec2; angle?: number; color?: string; sensor?: boolean } & (
  | { type: "circle"; radius: number }
  | { type: "box"; size: Vec2; corner_radius?: number }
  | { type: "capsule"; a: Vec2; b: Vec2; radius: number }
  | { type: "polygon"; points: readonly Vec2[]; holes?: readonly (readonly Vec2[])[]; corner_radius?: number }
  | { type: "segment"; a: Vec2; b: Vec2 }
  | { type: "arc"; radius: number; from?: number; to?: number }
  | { type: "chain"; points: readonly Vec2[]; closed?: boolean }
);
