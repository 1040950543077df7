// Points, poses and shapes, as a scene file spells them.

/** A point or a direction. */
export type Vec2 = readonly [x: number, y: number];

/** A point or a direction as it may be given: a pair, or any object with `x` and `y`. */
export type Vec2Like = Vec2 | { readonly x: number; readonly y: number };

/** `T` as it may be given: with `{ x, y }` in place of any pair in it, and a shorthand in place of any polygon. */
export type Loose<T> = T extends Vec2
  ? Vec2Like
  : T extends { toJSON(): unknown }
    ? T
    : T extends object
      ? { [K in keyof T]: Loose<T[K]> } | (T extends { type: "polygon" } ? Loose<PolygonShorthand> : never)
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

/** What a shape may have of its own, in place of its body's. See `Body` for what each means. */
export interface ShapeProperties {
  restitution?: number;
  friction?: number;
  bumper?: number;
  /** It may be 0. */
  density?: number;
  /** A sensor beside solid shapes weighs nothing unless it has a density. */
  sensor?: boolean;
  layers?: number;
  mask?: number;
  one_way?: Vec2;
  surface_speed?: number;
  color?: string;
  user?: number;
}

/** A shape, placed in its body by `offset` and `angle`. Segments, arcs and chains are lines, with no mass. */
export type Shape = { offset?: Vec2; angle?: number } & ShapeProperties &
  (
    | { type: "circle"; radius: number }
    | { type: "box"; size: Vec2; corner_radius?: number }
    | { type: "capsule"; a: Vec2; b: Vec2; radius: number }
    | { type: "polygon"; points: readonly Vec2[]; holes?: readonly (readonly Vec2[])[]; corner_radius?: number }
    | { type: "segment"; a: Vec2; b: Vec2 }
    | { type: "arc"; radius: number; from?: number; to?: number }
    | { type: "chain"; points: readonly Vec2[]; closed?: boolean }
  );

/** Other ways to give a polygon, which is read back as one. A regular polygon's first corner is along +x. */
export type PolygonShorthand = Omit<Shape & { type: "polygon" }, "type" | "points"> &
  ({ type: "regular_polygon"; sides: number; radius: number } | { type: "convex_hull"; points: readonly Vec2[] });
