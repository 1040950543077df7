// A soft body in a world: a blob, a rope or a cloth, which is made of bodies and joints.

import { type Engine, SoftValue } from "../generated/carom_wasm.js";
import type { Body } from "./body.js";
import type { BodyDefinition } from "./body/definition.js";
import * as check from "./check.js";
import type { Vec2, Vec2Like } from "./geometry.js";
import { absent, type Handles } from "./handles.js";
import type { Joint } from "./joint.js";
import { refuseMistakes } from "./mistakes.js";
import { vec2 } from "./values.js";

/** A closed ring of beads with a gas inside, a row of hinged links, or a grid of beads on threads. */
export type SoftBodyType = "skin" | "rope" | "cloth";

/** A soft body to add. See `SoftBody` for the fields that it keeps. */
export interface SoftBodyDefinition {
  type: SoftBodyType;
  /** What it is the soft form of: its one shape, its place, its motion, its mass, its material and its colour. */
  body: BodyDefinition;
  name?: string;
  /** The pieces of a skin or a rope, or of a cloth's longer side. */
  segments?: number;
  thickness?: number;
  pressure?: number;
  stiffness?: number;
  damping?: number;
  /** Each hinges the nearest bead, or end of a link, to a body or else to the world. */
  pins?: readonly { point: Vec2; body?: Body | string | number | null }[];
  data?: unknown;
}

/** A line of a soft body's picture, in the world. */
export interface SoftOutline {
  readonly points: readonly Vec2[];
  /** Whether it has an inside to fill. */
  readonly closed: boolean;
  /** For a square of a cloth, its row plus its column. */
  readonly shape: number;
}

/** @internal What a soft body needs of its world. */
export interface SoftBodyOwner {
  readonly engine: Engine;
  readonly bodies: Handles<Body>;
  readonly joints: Handles<Joint>;
  readonly softBodies: Handles<SoftBody>;
}

/** A soft body in a world: there is one object for each. Once it is removed it has only its `type`, `name` and `data`. */
export class SoftBody {
  /** Anything of your own. It is never sent to the engine, saved or cloned. */
  declare data?: unknown;
  readonly #handle: bigint;
  readonly #owner: SoftBodyOwner;
  readonly #type: SoftBodyType;
  readonly #name: string | undefined;

  static {
    refuseMistakes(this.prototype, "soft_body", { parts: ["bodies", "particles"], joints: ["constraints"] });
  }

  private constructor(owner: SoftBodyOwner, id: bigint) {
    [this.#owner, this.#handle] = [owner, id];
    [this.#type, this.#name] = [owner.engine.soft_type(id) as SoftBodyType, owner.engine.soft_name(id)];
  }

  /** @internal */
  static create(owner: SoftBodyOwner, id: bigint): SoftBody {
    return new SoftBody(owner, id);
  }

  /** @internal */
  static idOf(soft: SoftBody): bigint {
    return soft.#handle;
  }

  /** What it is. */
  get type(): SoftBodyType {
    return this.#type;
  }

  /** Unique among the soft bodies, for `world.findSoftBody`. Its parts are `name-0`, `name-1` and so on. */
  get name(): string | undefined {
    return this.#name;
  }

  /** The beads or links that it still has: round a skin, along a rope, or row by row of a cloth. */
  get parts(): readonly Body[] {
    return Array.from(this.#owner.engine.soft_parts(this.#id), (id) => this.#owner.bodies.get(id));
  }

  /** The joints that it still has between them. Remove one to cut it, or in a skin both of a pair. */
  get joints(): readonly Joint[] {
    return Array.from(this.#owner.engine.soft_joints(this.#id), (id) => this.#owner.joints.get(id));
  }

  /** Of a skin's gas, as force for each unit of length. The default is 2,000 times its mass. */
  get pressure(): number {
    return this.#get(SoftValue.Pressure);
  }
  set pressure(value: number) {
    this.#owner.engine.set_soft_value(this.#id, SoftValue.Pressure, check.number("pressure", value));
  }

  /** The force that draws a skin back to its shape, for each unit that it is out of it. The default is 200 times its mass. */
  get stiffness(): number {
    return this.#get(SoftValue.Stiffness);
  }
  set stiffness(value: number) {
    this.#owner.engine.set_soft_value(this.#id, SoftValue.Stiffness, check.number("stiffness", value));
  }

  /** The force that calms a skin, for each unit of the speed of its wobbling. The default is 4 times its mass. */
  get damping(): number {
    return this.#get(SoftValue.Damping);
  }
  set damping(value: number) {
    this.#owner.engine.set_soft_value(this.#id, SoftValue.Damping, check.number("damping", value));
  }

  /** How thick its beads or its links are. */
  get thickness(): number {
    return this.#get(SoftValue.Thickness);
  }

  /** That of all its parts. */
  get mass(): number {
    return this.#get(SoftValue.Mass);
  }

  /** The area within the centres of a skin's beads. It is 0 once the skin is cut, and for a rope or a cloth. */
  get area(): number {
    return this.#get(SoftValue.Area);
  }

  /** Its centre of mass. */
  get position(): Vec2 {
    return vec2(this.#get(SoftValue.Position), this.#get(SoftValue.Position, true));
  }

  /** Of its centre of mass. */
  get velocity(): Vec2 {
    return vec2(this.#get(SoftValue.Velocity), this.#get(SoftValue.Velocity, true));
  }

  /** Its picture, between the last two steps. Draw each with a round pen of its `thickness`, and fill the closed ones. */
  get outlines(): SoftOutline[] {
    const [numbers, outlines] = [this.#owner.engine.soft_outlines(this.#id), [] as SoftOutline[]];
    for (let at = 0; at < numbers.length; at += 3 + 2 * numbers[at + 2]) {
      const [shape, closed, length] = numbers.subarray(at, at + 3);
      const points = Array.from({ length }, (_, i): Vec2 => [numbers[at + 3 + 2 * i], numbers[at + 4 + 2 * i]]);
      outlines.push({ points, closed: closed === 1, shape });
    }
    return outlines;
  }

  /** Whether a point is inside a skin or on a cloth. Queries find only the beads. */
  covers(point: Vec2Like): boolean {
    return this.#owner.engine.soft_covers(this.#id, ...check.vector("point", point));
  }

  /** Kicks it as a whole: each part's velocity changes by the same. */
  applyImpulse(impulse: Vec2Like): void {
    this.#owner.engine.kick_soft(this.#id, ...check.vector("impulse", impulse));
  }

  get #id(): bigint {
    if (!this.#owner.softBodies.has(this)) throw absent("soft_body");
    return this.#handle;
  }

  #get(value: SoftValue, second = false): number {
    return this.#owner.engine.soft_value(this.#id, value, second);
  }
}
