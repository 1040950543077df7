// A joint in a world. Its properties are the fields of a scene file's joint, read from and written to the engine.

import { type Engine, JointMeasure, JointValue } from "../generated/carom_wasm.js";
import type { Body } from "./body.js";
import * as check from "./check.js";
import type { Loose, Range, Vec2, Vec2Like } from "./geometry.js";
import { absent, type Handles } from "./handles.js";
import { keepOwn, refuseMistakes } from "./mistakes.js";
import { JointRemains } from "./remains.js";
import { given, givenVec2, vec2 } from "./values.js";

/** What a joint does. */
export type JointType =
  "hinge" | "weld" | "slider" | "wheel" | "rod" | "rope" | "spring" | "servo" | "tire" | "pulley" | "gear" | "rack";

/** Drives a joint at a speed with no more than a force, or a torque where it turns. That may be `Infinity`. */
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
  data?: unknown;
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
  | {
      type: "servo";
      anchor_a: Vec2;
      anchor_b: Vec2;
      stiffness?: number;
      damping?: number;
      angular_stiffness?: number;
      angular_damping?: number;
      max_force?: number;
      max_torque?: number;
      target?: number;
      travel?: number;
    }
  | { type: "tire"; anchor: Vec2; axis: Vec2; max_force?: number; target?: number; motor?: Motor }
  | { type: "pulley"; anchor_a: Vec2; anchor_b: Vec2; wheels: readonly [Vec2, Vec2]; ratio?: number; length?: number }
  | { type: "gear"; anchor_a: Vec2; anchor_b: Vec2; ratio: number }
  | { type: "rack"; anchor: Vec2; axis: Vec2; ratio: number }
);

/** @internal What a joint needs of its world. */
export interface JointOwner {
  readonly engine: Engine;
  readonly bodies: Handles<Body>;
  readonly editedJoints: Set<Joint>;
}

/** In the engine's order. */
export const JOINT_TYPES: readonly JointType[] = [
  "hinge",
  "weld",
  "slider",
  "wheel",
  "rod",
  "rope",
  "spring",
  "servo",
  "tire",
  "pulley",
  "gear",
  "rack",
];

/**
 * A joint in a world: there is one object for each. `b` is the base and `a` moves on it, so travel, motor speeds and
 * reactions are those of `a`. One that broke or was removed still gives its settings, its bodies and its last anchors.
 * Changing it throws, as does asking for its travel, its forces or `toJSON`.
 */
export class Joint {
  /** Anything of your own. It is never sent to the engine, saved or cloned. */
  declare data?: unknown;
  /** @internal The package never reads this, so a program may overwrite it. */
  readonly id: bigint;
  readonly #handle: bigint;
  readonly #owner: JointOwner;
  #present = false;
  #edited = false;
  #remains: JointRemains<Body> | undefined;

  static {
    refuseMistakes(
      this.prototype,
      "joint",
      {
        a: ["bodyA"],
        b: ["bodyB"],
        anchor_a: ["anchor", "pointA"],
        anchor_b: ["pointB"],
        length: ["restLength", "rest_length"],
        motor: ["motorSpeed", "motor_speed", "maxMotorForce", "maxMotorTorque", "enableMotor"],
        limits: ["limit", "lowerAngle", "upperAngle", "lowerTranslation", "upperTranslation", "enableLimit"],
        collide: ["collideConnected"],
      },
      ["wheels"],
    );
  }

  private constructor(owner: JointOwner, id: bigint) {
    this.#owner = owner;
    this.#handle = this.id = id;
  }

  /** @internal */
  static create(owner: JointOwner, id: bigint): Joint {
    return new Joint(owner, id);
  }

  /** @internal */
  static idOf(joint: Joint): bigint {
    return joint.#handle;
  }

  /** @internal Call again if a restore may have changed it. */
  static arrived(joint: Joint): void {
    joint.#present = true;
    if (joint.#edited) joint.#owner.editedJoints.add(joint);
    joint.#remains = new JointRemains(
      { engine: joint.#owner.engine, id: joint.#handle },
      joint.a,
      joint.b,
      joint.type === "tire",
    );
  }

  /** @internal */
  static left(joint: Joint): void {
    joint.#present = false;
    joint.#remains?.letGo();
    joint.#owner.editedJoints.delete(joint);
  }

  /** What it does. */
  get type(): JointType {
    return JOINT_TYPES[this.#measure(JointMeasure.Type)];
  }

  /** Unique in the world, for `world.findJoint`. */
  get name(): string | undefined {
    return this.#gone ? this.#gone.name : this.#owner.engine.joint_name(this.#id);
  }

  /** The body that moves on the base. */
  get a(): Body {
    if (this.#gone) return this.#gone.a;
    return this.#owner.bodies.get(this.#owner.engine.joint_body(this.#id, false));
  }

  /** The base, or `null` for the world. */
  get b(): Body | null {
    if (this.#gone) return this.#gone.b;
    return this.#owner.bodies.maybe(this.#owner.engine.joint_body(this.#id, true));
  }

  /** Of a rod, a rope, a pulley's rope, or a spring at rest. */
  get length(): number | undefined {
    return given(this.#get(JointValue.Length));
  }
  set length(value: number) {
    this.#set(JointValue.Length, check.number("length", value));
  }

  /** Of a pulley, a gear or a rack. Any other joint just keeps what it is given. */
  get ratio(): number | undefined {
    return given(this.#get(JointValue.Ratio));
  }
  set ratio(value: number) {
    if (this.ratio === undefined) keepOwn(this, "ratio", value);
    else this.#set(JointValue.Ratio, check.number("ratio", value));
  }

  /** Where a pulley's rope runs over its two wheels. */
  get wheels(): readonly [Vec2, Vec2] | undefined {
    if (this.type !== "pulley") return undefined;
    const wheel = (measure: JointMeasure) => vec2(this.#measure(measure), this.#measure(measure, true));
    return Object.freeze([wheel(JointMeasure.WheelA), wheel(JointMeasure.WheelB)] as const);
  }

  /** What drives a hinge, a slider, a wheel or a tire. */
  get motor(): Readonly<Motor> | undefined {
    const speed = given(this.#get(JointValue.Motor));
    return speed === undefined ? speed : Object.freeze({ speed, max_force: this.#get(JointValue.Motor, true) });
  }
  set motor(value: Motor | Pick<Motor, "speed"> | undefined) {
    if (value === undefined || value === null) {
      this.#set(JointValue.Motor);
    } else {
      const { speed, max_force = Infinity } = check.object("motor", value as Partial<Motor>, ["speed", "max_force"]);
      this.#set(JointValue.Motor, check.number("motor.speed", speed), check.limit("motor.max_force", max_force));
    }
  }

  /** The least and the most travel, or length of a spring. Either may be infinite. */
  get limits(): Range | undefined {
    return givenVec2(this.#get(JointValue.Limits), this.#get(JointValue.Limits, true));
  }
  set limits(value: Loose<Range> | undefined) {
    const range = (field: string, given: unknown) => check.vector(field, given, check.limit);
    this.#set(JointValue.Limits, ...(check.optional(range, "limits", value) ?? []));
  }

  /** Force for each unit of stretch, or torque for each radian. */
  get stiffness(): number {
    return this.#get(JointValue.Stiffness);
  }
  set stiffness(value: number) {
    this.#set(JointValue.Stiffness, check.number("stiffness", value));
  }

  /** Force or torque for each unit of speed. */
  get damping(): number {
    return this.#get(JointValue.Damping);
  }
  set damping(value: number) {
    this.#set(JointValue.Damping, check.number("damping", value));
  }

  /** A servo's torque for each radian. */
  get angular_stiffness(): number {
    return this.#get(JointValue.AngularStiffness);
  }
  set angular_stiffness(value: number) {
    this.#set(JointValue.AngularStiffness, check.number("angular_stiffness", value));
  }

  /** A servo's torque for each radian a second. */
  get angular_damping(): number {
    return this.#get(JointValue.AngularDamping);
  }
  set angular_damping(value: number) {
    this.#set(JointValue.AngularDamping, check.number("angular_damping", value));
  }

  /** The most force of a servo, or a tire's sideways grip. It may be `Infinity`. */
  get max_force(): number {
    return this.#get(JointValue.MaxForce);
  }
  set max_force(value: number) {
    this.#set(JointValue.MaxForce, check.limit("max_force", value));
  }

  /** The most torque of a servo. It may be `Infinity`. */
  get max_torque(): number {
    return this.#get(JointValue.MaxTorque);
  }
  set max_torque(value: number) {
    this.#set(JointValue.MaxTorque, check.limit("max_torque", value));
  }

  /** The travel at which its spring is at rest, or the angle that a tire is steered by. */
  get target(): number {
    return this.#get(JointValue.Target);
  }
  set target(value: number) {
    this.#set(JointValue.Target, check.number("target", value));
  }

  /** It breaks after a step in which its reaction force is above this. */
  get break_force(): number | undefined {
    return given(this.#get(JointValue.BreakForce));
  }
  set break_force(value: number | undefined) {
    this.#set(JointValue.BreakForce, check.optional(check.number, "break_force", value));
  }

  /** It breaks after a step in which its reaction torque is above this. */
  get break_torque(): number | undefined {
    return given(this.#get(JointValue.BreakTorque));
  }
  set break_torque(value: number | undefined) {
    this.#set(JointValue.BreakTorque, check.optional(check.number, "break_torque", value));
  }

  /** Whether its two bodies collide with each other. */
  get collide(): boolean {
    return this.#get(JointValue.Collide) === 1;
  }
  set collide(value: boolean) {
    this.#set(JointValue.Collide, Number(check.boolean("collide", value)));
  }

  /** Where it holds `a`, in the world. Assigning moves its hold to the part of `a` that is now at that point. */
  get anchor_a(): Vec2 {
    return vec2(this.#measure(JointMeasure.AnchorA), this.#measure(JointMeasure.AnchorA, true));
  }
  set anchor_a(value: Vec2Like) {
    this.#moveAnchor(false, check.vector("anchor_a", value));
  }

  /** The same for `b`. */
  get anchor_b(): Vec2 {
    return vec2(this.#measure(JointMeasure.AnchorB), this.#measure(JointMeasure.AnchorB, true));
  }
  set anchor_b(value: Vec2Like) {
    this.#moveAnchor(true, check.vector("anchor_b", value));
  }

  /** The direction in which a slider or a wheel slides, or a tire rolls before it is steered, in the world. */
  get axis(): Vec2 | undefined {
    return givenVec2(this.#measure(JointMeasure.Axis), this.#measure(JointMeasure.Axis, true));
  }

  /** How far it has turned or slid. */
  get travel(): number {
    return this.#measure(JointMeasure.Travel);
  }

  /** How fast `travel` changes. */
  get travel_speed(): number {
    return this.#measure(JointMeasure.TravelSpeed);
  }

  /** The force on `a` in the last step. */
  get reaction_force(): Vec2 {
    return vec2(this.#measure(JointMeasure.ReactionForce), this.#measure(JointMeasure.ReactionForce, true));
  }

  /** The torque on `a` in the last step. */
  get reaction_torque(): number {
    return this.#measure(JointMeasure.ReactionTorque);
  }

  /** The motor's force or torque in the last step. */
  get motor_force(): number {
    return this.#measure(JointMeasure.MotorForce);
  }

  /** The joint as it is now, as an entry of a scene's `joints`. */
  toJSON(): JointDefinition {
    return JSON.parse(this.#owner.engine.describe_joint(this.#id)) as JointDefinition;
  }

  get #id(): bigint {
    if (!this.#present) throw absent("joint");
    return this.#handle;
  }

  get #gone(): JointRemains<Body> | undefined {
    return this.#present ? undefined : this.#remains;
  }

  #get(value: JointValue, second = false): number {
    return this.#gone?.value(value, second) ?? this.#owner.engine.joint_value(this.#id, value, second);
  }

  #measure(measure: JointMeasure, second = false): number {
    return this.#gone?.measure(measure, second) ?? this.#owner.engine.joint_measure(this.#id, measure, second);
  }

  #set(value: JointValue, x = NaN, y = NaN): void {
    const { engine, editedJoints } = this.#owner;
    engine.set_joint_value(this.#id, value, x, y);
    this.#remains?.update({ engine, id: this.#handle }, value);
    this.#edited = true;
    editedJoints.add(this);
  }

  #moveAnchor(second: boolean, [x, y]: Vec2): void {
    this.#owner.engine.set_anchor(this.#id, second, x, y);
    this.#edited = true;
    Joint.arrived(this);
  }
}
