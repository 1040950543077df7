// A scene file as types. Those of one shape, one body and one joint are in geometry.ts, body/definition.ts and joint.ts.

import type { BodyDefinition } from "./body/definition.js";
import type { Range, Region, Vec2 } from "./geometry.js";
import type { JointDefinition } from "./joint.js";
import type { PairRule } from "./pair.js";
import type { SoftBodyDefinition, SoftBodyType } from "./soft-body.js";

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

/** A soft body as it is saved: its `parts` are among the scene's `bodies`, with `null` for each that is gone. */
export interface SavedSoftBody extends Pick<SoftBodyDefinition, "name" | "pressure" | "stiffness" | "damping"> {
  type: SoftBodyType;
  parts: readonly (string | number | null)[];
  columns?: number;
  rest?: readonly Vec2[];
}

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

/**
 * A group of events that a world can record. With `"impulses"`, the `contacts` of bodies have every impact too. With
 * `"energy"`, it keeps its `energy_account`.
 */
export type EventGroup = "hits" | "touches" | "sensors" | "sleep" | "breaks" | "impulses" | "energy";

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
  gravitation?: number;
  coulomb?: number;
  sleep?: boolean;
  record?: readonly EventGroup[];
  steps?: number;
  time?: number;
  bodies?: readonly BodyEntry[];
  soft_bodies?: readonly (SoftBodyDefinition | SavedSoftBody)[];
  joints?: readonly JointDefinition[];
  /** `a` and `b` are names, or places in `bodies`. */
  pair_rules?: readonly (PairRule & { a: string | number; b: string | number })[];
  /** Written by `world.save`, so that the scene resumes bit for bit. */
  cache?: unknown;
}
