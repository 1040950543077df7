// A body in a world: what it touches, and what can be done to it. Its fields are in body/fields.ts.

import { AtPoint, BodyMeasure, Push } from "../generated/carom_wasm.js";
import type { BodyDefinition } from "./body/definition.js";
import { BodyFields } from "./body/fields.js";
import { Link, type LinkOwner } from "./body/link.js";
import * as check from "./check.js";
import { refusal } from "./error.js";
import type { Loose, Pose, Region, Shape, Vec2, Vec2Like } from "./geometry.js";
import type { Handles } from "./handles.js";
import * as json from "./json.js";
import { refuseMistakes } from "./mistakes.js";
import { numbersOf, vec2 } from "./values.js";

/** One place where a body met another in the last step, as the first of them sees it. */
export interface Contact {
  /** `null` for a wall. */
  readonly other: Body | null;
  /** One of this body's `shapes`. */
  readonly shape: Shape;
  readonly other_shape: Shape | null;
  /** The centre of pressure. */
  readonly point: Vec2;
  /** Out of the other's surface: the direction in which it pushes this body. */
  readonly normal: Vec2;
  /** What this body was given along `normal` in the step. Divide by `dt` for the force. */
  readonly normal_impulse: number;
  /** The same along `[-normal[1], normal[0]]`. */
  readonly friction_impulse: number;
  /** The two together: what it added to this body's momentum. */
  readonly impulse: Vec2;
  /** Whether the two still touch, as they don't after a bounce. */
  readonly touching: boolean;
}

/** The point of a body's surface that is nearest to something. */
export interface Nearest {
  readonly body: Body;
  readonly shape: Shape;
  /** The other end of the gap is at `point + normal × distance`. */
  readonly point: Vec2;
  /** Out of the surface. */
  readonly normal: Vec2;
  /** Negative where they overlap. */
  readonly distance: number;
}

const CONTACT_WORDS = 10;

/** @internal */
export function readNearest(words: BigUint64Array, body: Body): Nearest {
  const [, distance, x, y, normalX, normalY, place] = numbersOf(words);
  return { body, shape: Body.linkOf(body).shapes[place], point: [x, y], normal: [normalX, normalY], distance };
}

/** @internal A force through the centre of mass, and a torque. */
export interface Force {
  body: Body;
  force: Vec2;
  torque: number;
}

/** @internal What a body needs of its world. */
export interface BodyOwner extends LinkOwner {
  readonly bodies: Handles<Body>;
  readonly noted: { forces: Force[]; held: boolean } | undefined;
  bodyId(body: Body, field: string): bigint;
  shapeOf(body: Body | null, place: number): Shape | null;
}

/**
 * A body in a world: there is one object for each. Assign to change it, as in `ball.velocity = [0, -500]`.
 * What you read is a frozen copy. A body that was removed reads as it last was, and changing it throws.
 */
export class Body extends BodyFields {
  /** Anything of your own. It is never sent to the engine, saved or cloned. */
  declare data?: unknown;
  /** @internal The package never reads this, so a program may overwrite it. */
  readonly id: bigint;
  readonly #link: Link<BodyOwner>;

  static {
    refuseMistakes(
      this.prototype,
      "body",
      {
        position: ["x", "y"],
        angle: ["rotation"],
        velocity: ["linearVelocity", "linear_velocity", "vx", "vy"],
        type: ["isStatic", "is_static", "static", "isKinematic", "bodyType", "body_type"],
        sensor: ["isSensor", "is_sensor"],
        sleeping: ["isSleeping"],
        linear_damping: ["frictionAir"],
        "layers and mask": ["collisionFilter"],
        color: ["colour"],
        enabled: ["isEnabled", "isActive"],
        local_center: ["centreOfMass"],
        applyForce: ["force"],
        applyTorque: ["torque"],
      },
      ["attractor_strength"],
    );
  }

  private constructor(link: Link<BodyOwner>) {
    super(link);
    this.#link = link;
    this.id = link.handle;
  }

  // What the rest of the package needs is static, which leaves the names on a body free for the program.

  /** @internal */
  static create(owner: BodyOwner, id: bigint): Body {
    return new Body(new Link(owner, id));
  }

  /** @internal */
  static linkOf(body: Body): Link {
    return body.#link;
  }

  /** @internal */
  static idOf(body: Body): bigint {
    return body.#link.handle;
  }

  /** Where to draw it: between the last two steps, after `world.advance`. */
  get interpolated_pose(): Pose {
    const [x, y] = [false, true].map((second) => this.#link.measure(BodyMeasure.InterpolatedPosition, second));
    return { position: vec2(x, y), angle: this.#link.measure(BodyMeasure.InterpolatedAngle) };
  }

  /** In the world. To move it, set `local_center`. */
  get center_of_mass(): Vec2 {
    return vec2(this.#link.measure(BodyMeasure.CenterOfMass), this.#link.measure(BodyMeasure.CenterOfMass, true));
  }

  /** Whether it is at rest and costs nothing. */
  get sleeping(): boolean {
    return this.#link.measure(BodyMeasure.Sleeping) === 1;
  }

  /** Whether it touched anything in the last step. */
  get touched(): boolean {
    return this.#link.measure(BodyMeasure.Touched) === 1;
  }

  /** Whether it had an impact in the last step. */
  get was_hit(): boolean {
    return this.#link.measure(BodyMeasure.WasHit) === 1;
  }

  /** Of its shapes. Where they overlap, each counts. */
  get area(): number {
    return this.#link.measure(BodyMeasure.Area);
  }

  /** The smallest upright rectangle that holds its shapes. */
  get bounding_box(): Readonly<Region> {
    const [left, bottom, right, top] = this.#link.ask((engine, id) => engine.bounding_box(id));
    return Object.freeze({ min: vec2(left, bottom), max: vec2(right, top) });
  }

  /** Where a point of its own frame is in the world. */
  worldPoint(local: Vec2Like): Vec2 {
    return this.#at(AtPoint.World, check.vector("local", local));
  }

  /** Where a point of the world is in its own frame. */
  localPoint(point: Vec2Like): Vec2 {
    return this.#at(AtPoint.Local, check.vector("point", point));
  }

  /** The velocity of the part of it that is at a point of the world. */
  velocityAt(point: Vec2Like): Vec2 {
    return this.#at(AtPoint.Velocity, check.vector("point", point));
  }

  /** The point of its surface that is nearest to a point of the world, or to another body. */
  nearest(to: Vec2Like | Body): Nearest {
    const link = this.#link;
    const words =
      to instanceof Body
        ? link.owner.engine.nearest_to_body(link.id, link.owner.bodyId(to, "to"))
        : link.ask((engine, id) => engine.nearest_to_point(id, ...check.vector("to", to)));
    return readNearest(words, this);
  }

  /**
   * What it touched in the last step and how hard, also if it sleeps. In a world that records `"impulses"` the list has
   * every impact too, and adds up to all that contacts did to its momentum. Otherwise it has the lasting contacts alone.
   */
  get contacts(): readonly Contact[] {
    return Object.freeze(this.#readContacts(this.#link.ask((engine, id) => engine.contacts(id))));
  }

  /**
   * The contact that it stands on: the flattest, if that is no steeper than `max_slope`, by default 45°, or if two steeper
   * ones hold it between them. `up` is the direction against gravity.
   */
  ground(up: Vec2Like, max_slope = Math.PI / 4): Contact | null {
    const [[x, y], slope] = [check.vector("up", up), check.number("max_slope", max_slope)];
    return this.#readContacts(this.#link.ask((engine, id) => engine.ground(id, x, y, slope))).at(0) ?? null;
  }

  /** Adds a shape after the others, and returns it as `shapes` has it. The others stay the same objects. */
  addShape(shape: Loose<Shape>): Shape {
    return this.#putShape(undefined, shape);
  }

  /** Replaces one of its `shapes`, or the one at a place among them, and returns the new one. */
  replaceShape(old: Shape | number, shape: Loose<Shape>): Shape {
    return this.#putShape(this.#placeOf(old), shape);
  }

  /** Removes one of its `shapes`, or the one at a place among them. It must not be the only one. */
  removeShape(shape: Shape | number): void {
    const place = this.#placeOf(shape);
    this.#link.reshape((engine, id, shapes) => {
      engine.remove_shape(id, place);
      return shapes.filter((_, index) => index !== place);
    });
  }

  /**
   * Pushes through the next `step`, or for the time that the next `advance` covers, so it is as strong at any frame rate.
   * It acts at a point of the world, or else at the centre of mass.
   */
  applyForce(force: Vec2Like, point?: Vec2Like): void {
    this.#push(Push.Force, check.vector("force", force), point);
  }

  /** Turns it for as long as `applyForce` pushes. */
  applyTorque(torque: number): void {
    this.#push(Push.Torque, [check.number("torque", torque), 0]);
  }

  /** Changes its momentum at once, at a point of the world or else at the centre of mass. */
  applyImpulse(impulse: Vec2Like, point?: Vec2Like): void {
    this.#push(Push.Impulse, check.vector("impulse", impulse), point);
  }

  /** Changes its angular momentum at once. */
  applyAngularImpulse(impulse: number): void {
    this.#push(Push.AngularImpulse, [check.number("impulse", impulse), 0]);
  }

  /**
   * Takes a kinematic body to a pose over the next `step`, or the steps of the next `advance`, and stops it there. It
   * carries its riders and pushes what is in its way. What the pose leaves out stays as it is.
   */
  moveTo(pose: Partial<Loose<Pose>>): void {
    const { position, angle = this.angle } = check.object("pose", pose);
    if (check.hasXY(pose)) throw check.wrong("pose", "pose", pose);
    const [x, y] = check.vector("position", position ?? this.position);
    this.#link.owner.engine.move_to(this.#link.id, x, y, check.number("angle", angle));
  }

  /** Wakes it, and all that rests on it. Any change to a body does this too. */
  wake(): void {
    this.#link.owner.engine.wake(this.#link.id);
  }

  /** The body as it is now, in the form that `world.add` takes. */
  toJSON(): BodyDefinition {
    return JSON.parse(this.#link.ask((engine, id) => engine.describe(id))) as BodyDefinition;
  }

  #push(push: Push, [x, y]: Vec2, point?: Vec2Like): void {
    const at = check.optional(check.vector, "point", point);
    const { owner, id } = this.#link;
    const noted = (push === Push.Force || push === Push.Torque) && !owner.inTrial ? owner.noted : undefined;
    if (!noted?.held) owner.engine.push(id, push, x, y, at?.[0] ?? NaN, at?.[1] ?? NaN);
    if (!noted) return;
    // A point of the world would be left behind by the body, so its leverage is noted instead.
    const center = at && this.center_of_mass;
    const torque = center ? (at[0] - center[0]) * y - (at[1] - center[1]) * x : 0;
    noted.forces.push(
      push === Push.Torque ? { body: this, force: [0, 0], torque: x } : { body: this, force: [x, y], torque },
    );
  }

  #putShape(place: number | undefined, shape: Loose<Shape>): Shape {
    const index = place ?? this.shapes.length;
    this.#link.reshape((engine, id, shapes) => {
      const changed = [...shapes];
      [changed[index]] = json.read<Shape[]>(engine.put_shape(id, place, json.write(shape, "shape")));
      return changed;
    });
    return this.shapes[index];
  }

  #placeOf(shape: Shape | number): number {
    if (typeof shape === "number") return check.whole("shape", shape, this.shapes.length - 1);
    const place = this.shapes.indexOf(check.object("shape", shape));
    if (place < 0) throw refusal("foreign_shape", "shape");
    return place;
  }

  #at(what: AtPoint, [x, y]: Vec2): Vec2 {
    return this.#link.ask((engine, id) =>
      vec2(engine.at_point(id, what, x, y, false), engine.at_point(id, what, x, y, true)),
    );
  }

  #readContacts(words: BigUint64Array): Contact[] {
    const [link, numbers] = [this.#link, numbersOf(words)];
    return Array.from({ length: words.length / CONTACT_WORDS }, (_, index) => {
      const at = index * CONTACT_WORDS;
      const [place, otherPlace, pressing, rubbing, touching, x, y, across, up] = numbers.subarray(at + 1);
      const other = link.owner.bodies.maybe(words[at]);
      return {
        other,
        shape: link.shapes[place],
        other_shape: link.owner.shapeOf(other, otherPlace),
        point: [x, y],
        normal: [across, up],
        normal_impulse: pressing,
        friction_impulse: rubbing,
        impulse: [across * pressing - up * rubbing, up * pressing + across * rubbing],
        touching: touching === 1,
      };
    });
  }
}
