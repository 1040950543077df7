// A camera's pursuit of a body or a point.
//
// The camera has a goal, which the target drags along once it leaves the dead zone. The centre c lags behind the goal g:
//
//     dc/dt = (g − c) / smoothing
//
// This is solved exactly for a goal that moves steadily through the frame, so the path is the same at any frame rate.

import { Body } from "./body.js";
import * as check from "./check.js";
import type { Loose, Region, Vec2, Vec2Like } from "./geometry.js";

/** How a camera follows. Lengths are the world's. */
export interface FollowOptions {
  /** The seconds by which it lags behind. The default, 0, keeps up exactly. */
  smoothing?: number;
  /** From the target to the point that is kept in the middle. */
  offset?: Vec2;
  /** The width and height of a box in the middle, in which the target moves without moving the camera. */
  dead_zone?: Vec2;
  /** Nothing outside this is shown. Where it is smaller than the view, it is centred. */
  limits?: Region;
}

const clamp = (value: number, min: number, max: number) => Math.min(Math.max(value, min), max);

export class Follower {
  readonly #smoothing: number;
  readonly #offset: Vec2;
  readonly #deadZone: Vec2;
  readonly #limits: Region | undefined;
  /** Where the target was last seen. */
  #seen: Vec2;
  #goal: Vec2 | undefined;

  /** `started` is whether the camera is under way, and so sets out from where it is, with no jump to the target. */
  constructor(
    readonly target: Body | Vec2Like,
    options: Loose<FollowOptions>,
    public started: boolean,
  ) {
    check.object("options", options, ["smoothing", "offset", "dead_zone", "limits"]);
    this.#smoothing = check.optional(check.number, "smoothing", options.smoothing) ?? 0;
    this.#offset = check.optional(check.vector, "offset", options.offset) ?? [0, 0];
    this.#deadZone = check.optional(check.vector, "dead_zone", options.dead_zone) ?? [0, 0];
    this.#limits = check.optional(check.region, "limits", options.limits);
    if (this.#smoothing < 0) throw check.wrong("smoothing", "not_negative", this.#smoothing);
    if (Math.min(...this.#deadZone) < 0) throw check.wrong("dead_zone", "not_negative", Math.min(...this.#deadZone));
    if (this.#limits?.min.some((least, axis) => least > this.#limits!.max[axis])) {
      throw check.wrong("limits.max", "above_min", this.#limits.max);
    }
    this.#seen = target instanceof Body ? target.position : check.vector("target", target);
  }

  /** The camera's next centre. `half` is half the size of what it shows. */
  next(center: Vec2, half: Vec2, elapsed: number): Vec2 {
    const { target } = this;
    if (!(target instanceof Body)) this.#seen = check.vector("target", target);
    else if (Body.linkOf(target).isAlive) this.#seen = target.interpolated_pose.position;

    const both = (each: (axis: number) => number): Vec2 => [each(0), each(1)];
    const limited = (value: number, axis: number) => {
      if (!this.#limits) return value;
      const [min, max] = [this.#limits.min[axis] + half[axis], this.#limits.max[axis] - half[axis]];
      return min > max ? (min + max) / 2 : clamp(value, min, max);
    };
    const before = this.#goal;
    const goal = both((axis) => {
      const [aim, slack] = [this.#seen[axis] + this.#offset[axis], this.#deadZone[axis] / 2];
      return limited(clamp(before?.[axis] ?? aim, aim - slack, aim + slack), axis);
    });
    this.#goal = goal;
    const jumps = this.#smoothing === 0 || !this.started;
    this.started = true;
    if (jumps) return goal;

    const lags = elapsed / this.#smoothing;
    // The shares that are left of the old gap, and of the goal's move.
    const [ofGap, ofMove] = [Math.exp(-lags), lags > 0 ? -Math.expm1(-lags) / lags : 1];
    return both((axis) => {
      const [from, to] = [(before ?? goal)[axis], goal[axis]];
      return limited(to + (center[axis] - from) * ofGap - (to - from) * ofMove, axis);
    });
  }
}
