// The scene format as types. Every plain object that the package takes or gives uses these words.

import type { Body } from "./body.js";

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

/** What moves a body: forces, nothing, or its own velocity alone. */
export type BodyType = "dynamic" | "static" | "kinematic";

/** A body to add. It needs `shape` or `shapes`. See `Body` for what each field means. */
export interface BodyDefinition {
  name?: string;
  type?: BodyType;
  shape?: Shape;
  shapes?: readonly Shape[];
  position?: Vec2;
  angle?: number;
  velocity?: Vec2;
  angular_velocity?: number;
  acceleration?: Vec2;
  mass?: number;
  density?: number;
  restitution?: number;
  friction?: number;
  rolling_resistance?: number;
  linear_damping?: number;
  angular_damping?: number;
  gravity_scale?: number;
  fixed_rotation?: boolean;
  roll?: Vec2;
  sensor?: boolean;
  one_way?: Vec2;
  surface_speed?: number;
  layers?: number;
  mask?: number;
  color?: string;
  user?: number;
}

/** Seeded random copies of a body in a rectangle, which by default is the bounds. */
export interface Fill extends Partial<Region> {
  count: number;
  seed?: number;
  scale?: Range;
  mass?: Range;
  speed?: Range;
  acceleration?: Range;
  angle?: Range;
  angular_velocity?: Range;
  colors?: readonly string[];
}

/** Copies of a body in rows, the first at its position. */
export interface Repeat {
  count: number;
  step: Vec2;
  rows?: number;
  row_step?: Vec2;
  row_growth?: number;
  colors?: readonly string[];
}

/** An entry of a scene's `bodies`: one body, or many with `fill` or `repeat`. */
export interface BodyEntry extends BodyDefinition {
  fill?: Fill;
  repeat?: Repeat;
}

/** What a joint does. */
export type JointType = "hinge" | "weld" | "slider" | "wheel" | "rod" | "rope" | "spring";

/** Drives a joint at a speed with no more than a force, or a torque where it turns. */
export interface Motor {
  speed: number;
  max_force: number;
}

/** What acts on the free motion of a hinge, a slider or a wheel. */
export interface Drive {
  limits?: Range;
  motor?: Motor;
  stiffness?: number;
  damping?: number;
  target?: number;
  travel?: number;
}

/**
 * A joint to add. `a` and `b` are bodies, their names or their places in `bodies`, and no `b` means the world.
 * Anchors and axes are in the world, with the bodies where they are now. See `Joint` for the other fields.
 */
export type JointDefinition = {
  a: Body | string | number;
  b?: Body | string | number | null;
  name?: string;
  break_force?: number;
  break_torque?: number;
  collide?: boolean;
} & (
  | ({ type: "hinge"; anchor: Vec2 } & Drive)
  | { type: "weld"; anchor: Vec2 }
  | ({ type: "slider" | "wheel"; anchor: Vec2; axis: Vec2 } & Drive)
  | { type: "rod"; anchor_a: Vec2; anchor_b: Vec2; length?: number }
  | { type: "rope"; anchor_a: Vec2; anchor_b: Vec2; length: number }
  | {
      type: "spring";
      anchor_a: Vec2;
      anchor_b: Vec2;
      length: number;
      stiffness: number;
      damping?: number;
      limits?: Range;
    }
);

/** Four walls of infinite thickness. */
export interface Bounds extends Region {
  restitution?: number;
  friction?: number;
  /** Each hit also flips a body's own acceleration along the wall's normal. */
  reflect_acceleration?: boolean;
}

/** Makes the world a table seen from above, where balls skid, roll and stop. */
export interface Table {
  gravity: number;
  friction?: number;
  rolling_resistance?: number;
}

/** A point that pulls with `strength` / distance², fading inside `radius`. */
export interface Attractor {
  position: Vec2;
  strength: number;
  radius?: number;
}

/** How a scene is shown. It never changes the physics. */
export interface View extends Partial<Region> {
  y?: "up" | "down";
  background?: string;
}

/** A group of events that a world can record. */
export type EventGroup = "hits" | "touches" | "sensors" | "sleep" | "breaks";

/** The fields of a scene file. */
export interface Scene {
  $schema?: string;
  version?: number;
  title?: string;
  view?: View;
  gravity?: Vec2;
  dt?: number;
  bounds?: Bounds;
  table?: Table;
  attractors?: readonly Attractor[];
  sleep?: boolean;
  record?: readonly EventGroup[];
  steps?: number;
  time?: number;
  bodies?: readonly BodyEntry[];
  joints?: readonly JointDefinition[];
  /** Written by `world.save`, so that the scene resumes bit for bit. */
  cache?: unknown;
}
