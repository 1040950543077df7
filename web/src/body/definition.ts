// A body as a scene file spells it.

import type { Shape, Vec2 } from "../geometry.js";
import type { Sprite } from "../sprite.js";

/** What moves a body: forces, nothing, or its own velocity alone. */
export type BodyType = "dynamic" | "static" | "kinematic";

/** Water or air. It lifts and slows the part of each dynamic body that is inside. */
export interface Fluid {
  /** Mass for each unit of area. A body that is less dense floats. */
  density: number;
  /** The velocity of its current or wind, in the frame of the body that it fills. */
  flow?: Vec2;
  /** The drag coefficient: the force is ½ density × drag × width × speed². The default is 1. */
  drag?: number;
  /** The rate for each second at which it slows a body as dense as itself. This is what ends bobbing. */
  linear_drag?: number;
}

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
  inertia?: number;
  local_center?: Vec2;
  restitution?: number;
  bumper?: number;
  friction?: number;
  rolling_resistance?: number;
  linear_damping?: number;
  angular_damping?: number;
  gravity_scale?: number;
  charge?: number;
  attractor_strength?: number;
  fluid?: Fluid;
  fixed_rotation?: boolean;
  roll?: Vec2;
  sensor?: boolean;
  sees_static?: boolean;
  sees_sensors?: boolean;
  one_way?: Vec2;
  surface_speed?: number;
  layers?: number;
  mask?: number;
  group?: number;
  force_threshold?: number;
  enabled?: boolean;
  color?: string;
  user?: number;
  sprite?: Sprite;
  visible?: boolean;
  draw_order?: number;
  data?: unknown;
}
