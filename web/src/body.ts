// A body in a world. Its properties are the fields of a scene file's body, read from and written to the engine.

import { BodyMeasure, BodyValue, type Engine, Push } from "../generated/carom_wasm.js";
import * as check from "./check.js";
import type { Pose, Shape, Vec2 } from "./geometry.js";
import * as json from "./json.js";
import { given, givenVec2, vec2 } from "./values.js";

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

/** @internal What a body needs of its world. */
export interface BodyOwner {
  readonly engine: Engine;
  readonly epoch: number;
  bodyId(body: Body): bigint;
  looksChanged(): void;
}

/** In the engine's order. */
const TYPES: readonly BodyType[] = ["dynamic", "static", "kinematic"];

/**
 * A body in a world: there is one object for each. Assign to change it, as in `ball.velocity = [0, -500]`.
 * What you read is a frozen copy. Using a body that was removed throws.
 */
export class Body {
  /** @internal */
  readonly id: bigint;
  readonly #owner: BodyOwner;
  /** What renderers ask for is kept, as of this epoch of the world's. */
  #epoch = 0;
  #shapes: readonly Shape[] | undefined;
  #drawnColor: string | undefined;

  private constructor(owner: BodyOwner, id: bigint) {
    this.#owner = owner;
    this.id = id;
  }

  /** @internal */
  static create(owner: BodyOwner, id: bigint): Body {
    return new Body(owner, id);
  }

  /** Unique in the world, for `world.find`. */
  get name(): string | undefined {
    return this.#owner.engine.name(this.#id);
  }
  set name(value: string | undefined) {
    this.#owner.engine.set_name(this.#id, check.optional(check.text, "name", value));
  }

  /** A CSS colour. Without one, the body is drawn in the palette's. */
  get color(): string | undefined {
    return this.#owner.engine.color(this.#id);
  }
  set color(value: string | undefined) {
    this.#owner.engine.set_color(this.#id, check.optional(check.text, "color", value));
    this.#looksChanged();
  }

  /** @internal */
  get drawnColor(): string {
    const id = this.#refresh();
    return (this.#drawnColor ??= this.#owner.engine.drawn_color(id));
  }

  /** What moves it: forces, nothing, or its own velocity alone. */
  get type(): BodyType {
    return TYPES[this.#get(BodyValue.Type)];
  }
  set type(value: BodyType) {
    this.#set(BodyValue.Type, TYPES.indexOf(check.oneOf("type", value, TYPES)));
    this.#looksChanged();
  }

  /** Its shapes, around its origin. The same list each time until they change, so it can key a cache. */
  get shapes(): readonly Shape[] {
    const id = this.#refresh();
    return (this.#shapes ??= json.read<readonly Shape[]>(this.#owner.engine.shapes(id)));
  }
  set shapes(value: readonly Shape[]) {
    this.#owner.engine.set_shapes(this.#id, json.write(check.list("shapes", value), "shapes"));
    this.#looksChanged();
  }

  /** The radius of a ball, which is one circle with no offset, and otherwise `undefined`. Assigning resizes it. */
  get radius(): number | undefined {
    return given(this.#get(BodyValue.Radius));
  }
  set radius(value: number) {
    this.#set(BodyValue.Radius, check.number("radius", value));
    this.#looksChanged();
  }

  /** Of its origin. Assigning moves it there at once. */
  get position(): Vec2 {
    return vec2(this.#get(BodyValue.Position), this.#get(BodyValue.Position, true));
  }
  set position(value: Vec2) {
    this.#set(BodyValue.Position, ...check.vector("position", value));
  }

  /** In radians, from +x toward +y. */
  get angle(): number {
    return this.#get(BodyValue.Angle);
  }
  set angle(value: number) {
    this.#set(BodyValue.Angle, check.number("angle", value));
  }

  /** Of its centre of mass. */
  get velocity(): Vec2 {
    return vec2(this.#get(BodyValue.Velocity), this.#get(BodyValue.Velocity, true));
  }
  set velocity(value: Vec2) {
    this.#set(BodyValue.Velocity, ...check.vector("velocity", value));
  }

  /** In radians a second. */
  get angular_velocity(): number {
    return this.#get(BodyValue.AngularVelocity);
  }
  set angular_velocity(value: number) {
    this.#set(BodyValue.AngularVelocity, check.number("angular_velocity", value));
  }

  /** Its own, added to gravity. */
  get acceleration(): Vec2 {
    return vec2(this.#get(BodyValue.Acceleration), this.#get(BodyValue.Acceleration, true));
  }
  set acceleration(value: Vec2) {
    this.#set(BodyValue.Acceleration, ...check.vector("acceleration", value));
  }

  /** Inertia is that of a uniform plate with this mass. */
  get mass(): number {
    return this.#get(BodyValue.Mass);
  }
  set mass(value: number) {
    this.#set(BodyValue.Mass, check.number("mass", value));
  }

  /** Mass for each unit of area. */
  get density(): number {
    return this.#get(BodyValue.Density);
  }
  set density(value: number) {
    this.#set(BodyValue.Density, check.number("density", value));
  }

  /** From 0 to 1. A pair takes the smaller of those that are set. */
  get restitution(): number | undefined {
    return given(this.#get(BodyValue.Restitution));
  }
  set restitution(value: number | undefined) {
    this.#set(BodyValue.Restitution, check.optional(check.number, "restitution", value));
  }

  /** A pair takes the geometric mean of those that are set. */
  get friction(): number | undefined {
    return given(this.#get(BodyValue.Friction));
  }
  set friction(value: number | undefined) {
    this.#set(BodyValue.Friction, check.optional(check.number, "friction", value));
  }

  /** What slows it as it rolls. */
  get rolling_resistance(): number {
    return this.#get(BodyValue.RollingResistance);
  }
  set rolling_resistance(value: number) {
    this.#set(BodyValue.RollingResistance, check.number("rolling_resistance", value));
  }

  /** Per second: speed decays as e^(−damping × t). */
  get linear_damping(): number {
    return this.#get(BodyValue.LinearDamping);
  }
  set linear_damping(value: number) {
    this.#set(BodyValue.LinearDamping, check.number("linear_damping", value));
  }

  /** Per second: spin decays as e^(−damping × t). */
  get angular_damping(): number {
    return this.#get(BodyValue.AngularDamping);
  }
  set angular_damping(value: number) {
    this.#set(BodyValue.AngularDamping, check.number("angular_damping", value));
  }

  /** How much of the world's gravity it feels. */
  get gravity_scale(): number {
    return this.#get(BodyValue.GravityScale);
  }
  set gravity_scale(value: number) {
    this.#set(BodyValue.GravityScale, check.number("gravity_scale", value));
  }

  /** Whether nothing can turn it. */
  get fixed_rotation(): boolean {
    return this.#get(BodyValue.FixedRotation) === 1;
  }
  set fixed_rotation(value: boolean) {
    this.#set(BodyValue.FixedRotation, Number(check.boolean("fixed_rotation", value)));
  }

  /** On a table: top or back spin, as the velocity at which that spin would roll. */
  get roll(): Vec2 {
    return vec2(this.#get(BodyValue.Roll), this.#get(BodyValue.Roll, true));
  }
  set roll(value: Vec2) {
    this.#set(BodyValue.Roll, ...check.vector("roll", value));
  }

  /** Whether it only reports what enters and leaves it. */
  get sensor(): boolean {
    return this.#get(BodyValue.Sensor) === 1;
  }
  set sensor(value: boolean) {
    this.#set(BodyValue.Sensor, Number(check.boolean("sensor", value)));
    this.#looksChanged();
  }

  /** Bodies pass through it along this direction, and are stopped against it. */
  get one_way(): Vec2 | undefined {
    return givenVec2(this.#get(BodyValue.OneWay), this.#get(BodyValue.OneWay, true));
  }
  set one_way(value: Vec2 | undefined) {
    this.#set(BodyValue.OneWay, ...(check.optional(check.vector, "one_way", value) ?? []));
  }

  /** The speed of its surface along itself, as on a conveyor. */
  get surface_speed(): number {
    return this.#get(BodyValue.SurfaceSpeed);
  }
  set surface_speed(value: number) {
    this.#set(BodyValue.SurfaceSpeed, check.number("surface_speed", value));
  }

  /** The layers that it is on, as 32 bits. */
  get layers(): number {
    return this.#get(BodyValue.Layers);
  }
  set layers(value: number) {
    this.#set(BodyValue.Layers, check.bits("layers", value));
  }

  /** The layers that it collides with, as 32 bits. */
  get mask(): number {
    return this.#get(BodyValue.Mask);
  }
  set mask(value: number) {
    this.#set(BodyValue.Mask, check.bits("mask", value));
  }

  /** A whole number of your own, which is saved with the scene. */
  get user(): number {
    return this.#get(BodyValue.User);
  }
  set user(value: number) {
    this.#set(BodyValue.User, check.whole("user", value, Number.MAX_SAFE_INTEGER));
  }

  /** Where to draw it: between the last two steps, after `world.advance`. */
  get interpolated_pose(): Pose {
    const [x, y] = [false, true].map((second) => this.#measure(BodyMeasure.InterpolatedPosition, second));
    return { position: vec2(x, y), angle: this.#measure(BodyMeasure.InterpolatedAngle) };
  }

  /** In the world. */
  get center_of_mass(): Vec2 {
    return vec2(this.#measure(BodyMeasure.CenterOfMass), this.#measure(BodyMeasure.CenterOfMass, true));
  }

  /** About its centre of mass. */
  get inertia(): number {
    return this.#measure(BodyMeasure.Inertia);
  }

  /** Whether it is at rest and costs nothing. */
  get sleeping(): boolean {
    return this.#measure(BodyMeasure.Sleeping) === 1;
  }

  /** Whether it touched anything in the last step. */
  get touched(): boolean {
    return this.#measure(BodyMeasure.Touched) === 1;
  }

  /** Whether it had an impact in the last step. */
  get was_hit(): boolean {
    return this.#measure(BodyMeasure.WasHit) === 1;
  }

  /**
   * Pushes through the next `step`, or for the time that the next `advance` covers, so it is as strong at any frame rate.
   * It acts at a point of the world, or else at the centre of mass.
   */
  applyForce(force: Vec2, point?: Vec2): void {
    this.#push(Push.Force, check.vector("force", force), point);
  }

  /** Turns it for as long as `applyForce` pushes. */
  applyTorque(torque: number): void {
    this.#push(Push.Torque, [check.number("torque", torque), 0]);
  }

  /** Changes its momentum at once, at a point of the world or else at the centre of mass. */
  applyImpulse(impulse: Vec2, point?: Vec2): void {
    this.#push(Push.Impulse, check.vector("impulse", impulse), point);
  }

  /** Changes its angular momentum at once. */
  applyAngularImpulse(impulse: number): void {
    this.#push(Push.AngularImpulse, [check.number("impulse", impulse), 0]);
  }

  /** Wakes it, and all that rests on it. Any change to a body does this too. */
  wake(): void {
    this.#owner.engine.wake(this.#id);
  }

  /** The body as it is now, in the form that `world.add` takes. */
  toJSON(): BodyDefinition {
    return JSON.parse(this.#owner.engine.describe(this.#id)) as BodyDefinition;
  }

  get #id(): bigint {
    return this.#owner.bodyId(this);
  }

  #get(value: BodyValue, second = false): number {
    return this.#owner.engine.body_value(this.#id, value, second);
  }

  #measure(measure: BodyMeasure, second = false): number {
    return this.#owner.engine.body_measure(this.#id, measure, second);
  }

  #set(value: BodyValue, x = NaN, y = NaN): void {
    this.#owner.engine.set_body_value(this.#id, value, x, y);
  }

  #push(push: Push, [x, y]: Vec2, point?: Vec2): void {
    const [atX, atY] = check.optional(check.vector, "point", point) ?? [NaN, NaN];
    this.#owner.engine.push(this.#id, push, x, y, atX, atY);
  }

  #looksChanged(): void {
    this.#shapes = this.#drawnColor = undefined;
    this.#owner.looksChanged();
  }

  /** Forgets looks from before a restore, and returns the id. */
  #refresh(): bigint {
    if (this.#epoch !== this.#owner.epoch) this.#shapes = this.#drawnColor = undefined;
    this.#epoch = this.#owner.epoch;
    return this.#id;
  }
}
