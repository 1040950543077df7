// A body in a world. Its properties are the fields of a scene file's body, read from and written to the engine.

import { BodyMeasure, BodyValue, type Engine, Push } from "../generated/carom_wasm.js";
import * as check from "./check.js";
import type { Loose, Pose, Shape, Vec2, Vec2Like } from "./geometry.js";
import { absent } from "./handles.js";
import * as json from "./json.js";
import { refuseMistakes } from "./mistakes.js";
import { type Address, standIn } from "./remains.js";
import { type Revisions, slotOf } from "./revisions.js";
import { isSpriteData, type Sprite } from "./sprite.js";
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
  sprite?: Sprite;
  visible?: boolean;
  draw_order?: number;
  data?: unknown;
}

/** @internal A force through the centre of mass, and a torque. */
export interface Force {
  body: Body;
  force: Vec2Like;
  torque: number;
}

/** @internal What a body needs of its world. */
export interface BodyOwner {
  readonly engine: Engine;
  readonly disposed: boolean;
  readonly inTrial: boolean;
  readonly revisions: Revisions;
  readonly forces: Force[] | undefined;
}

/** In the engine's order. */
const TYPES: readonly BodyType[] = ["dynamic", "static", "kinematic"];

/**
 * A body in a world: there is one object for each. Assign to change it, as in `ball.velocity = [0, -500]`.
 * What you read is a frozen copy. A body that was removed reads as it last was, and changing it throws.
 */
export class Body {
  /** Anything of your own. It is never sent to the engine, saved or cloned. */
  declare data?: unknown;
  /** @internal The package never reads this, so a program may overwrite it. */
  readonly id: bigint;
  readonly #handle: bigint;
  readonly #owner: BodyOwner;
  #present = false;
  /** As it was when it last left the world. */
  #remains: { description: string; color: string } | undefined;
  /** What renderers ask for is kept, as of this revision of the body. */
  #revision = 0;
  #shapes: readonly Shape[] | undefined;
  #drawnColor: string | undefined;
  /** What the program has put in `sprite` or `visible` that is its own, and means nothing to the engine. */
  #own: { sprite?: unknown; visible?: unknown } | undefined;

  static {
    refuseMistakes(this.prototype, "body", {
      position: ["x", "y"],
      angle: ["rotation"],
      velocity: ["linearVelocity", "linear_velocity", "vx", "vy"],
      type: ["isStatic", "is_static", "static", "isKinematic", "bodyType", "body_type"],
      sensor: ["isSensor", "is_sensor"],
      sleeping: ["isSleeping"],
      linear_damping: ["frictionAir"],
      "layers and mask": ["collisionFilter"],
      color: ["colour"],
      applyForce: ["force"],
      applyTorque: ["torque"],
    });
  }

  private constructor(owner: BodyOwner, id: bigint) {
    this.#owner = owner;
    this.#handle = this.id = id;
  }

  // What the rest of the package needs is static, which leaves the names on a body free for the program.

  /** @internal */
  static create(owner: BodyOwner, id: bigint): Body {
    return new Body(owner, id);
  }

  /** @internal */
  static idOf(body: Body): bigint {
    return body.#handle;
  }

  /** @internal */
  static isPresent(body: Body): boolean {
    return body.#present && !body.#owner.disposed;
  }

  /** @internal */
  static setPresent(body: Body, present: boolean): void {
    body.#present = present;
    body.#shapes = body.#drawnColor = undefined;
  }

  /** @internal Call while the engine still has it. */
  static keepRemains(body: Body): void {
    body.#remains = { description: body.#owner.engine.describe(body.#id), color: body.drawnColor };
  }

  /** @internal The engine's, whatever the program has put in `sprite`. */
  static spriteOf(body: Body): Sprite | undefined {
    const text = body.#ask((engine, id) => engine.sprite(id));
    return text === undefined ? text : json.read<Sprite>(text);
  }

  /** Unique in the world, for `world.find`. */
  get name(): string | undefined {
    return this.#ask((engine, id) => engine.name(id));
  }
  set name(value: string | undefined) {
    this.#owner.engine.set_name(this.#id, check.optional(check.text, "name", value));
  }

  /** A CSS colour. Without one, the body is drawn in the palette's. */
  get color(): string | undefined {
    return this.#ask((engine, id) => engine.color(id));
  }
  set color(value: string | undefined) {
    this.#owner.engine.set_color(this.#id, check.optional(check.text, "color", value));
    this.#repainted();
    this.#drawnColor = undefined;
  }

  /**
   * A picture to draw in place of its shapes. Anything but a plain object whose `image` is text, such as another
   * library's sprite, is just kept and given back.
   */
  get sprite(): Readonly<Sprite> | undefined {
    return this.#own?.sprite === undefined ? Body.spriteOf(this) : (this.#own.sprite as Sprite);
  }
  set sprite(value: Loose<Sprite> | null | undefined) {
    const text = isSpriteData(value) ? json.write(value, "sprite") : undefined;
    if (text !== undefined || Body.isPresent(this)) {
      this.#owner.engine.set_sprite(this.#id, text);
      this.#repainted();
    }
    this.#keep("sprite", text === undefined ? value : undefined);
  }

  /** Whether it is drawn. It never changes the physics. */
  get visible(): boolean {
    return this.#own?.visible === undefined ? this.#get(BodyValue.Visible) === 1 : (this.#own.visible as boolean);
  }
  set visible(value: boolean) {
    // Programs keep flags of their own under this name, so no value is refused, even once the body has gone.
    const [present, shown] = [Body.isPresent(this), value === undefined || Boolean(value)];
    if (present && shown !== (this.#get(BodyValue.Visible) === 1)) {
      this.#set(BodyValue.Visible, Number(shown));
      this.#owner.revisions.reordered();
    }
    this.#keep("visible", present && typeof value === "boolean" ? undefined : value);
  }

  /** Bodies are drawn from the least of these to the greatest, and then in the order that they were added. */
  get draw_order(): number {
    return this.#get(BodyValue.DrawOrder);
  }
  set draw_order(value: number) {
    this.#set(BodyValue.DrawOrder, check.number("draw_order", value));
    this.#owner.revisions.reordered();
  }

  /** @internal */
  get drawnColor(): string {
    if (!this.#present && this.#remains) return this.#remains.color;
    this.#refresh();
    return (this.#drawnColor ??= this.#ask((engine, id) => engine.drawn_color(id)));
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
    this.#refresh();
    return (this.#shapes ??= json.read<readonly Shape[]>(this.#ask((engine, id) => engine.shapes(id))));
  }
  set shapes(value: readonly Loose<Shape>[]) {
    this.#owner.engine.set_shapes(this.#id, json.write(check.list("shapes", value), "shapes"));
    this.#looksChanged();
  }

  /** Its one shape, or `undefined` if it has several. Assigning replaces them all. */
  get shape(): Shape | undefined {
    return this.shapes.length === 1 ? this.shapes[0] : undefined;
  }
  set shape(value: Loose<Shape>) {
    this.#owner.engine.set_shape(this.#id, json.write(value, "shape"));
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
  set position(value: Vec2Like) {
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
  set velocity(value: Vec2Like) {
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
  set acceleration(value: Vec2Like) {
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
  set roll(value: Vec2Like) {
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
  set one_way(value: Vec2Like | undefined) {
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

  /** Wakes it, and all that rests on it. Any change to a body does this too. */
  wake(): void {
    this.#owner.engine.wake(this.#id);
  }

  /** The body as it is now, in the form that `world.add` takes. */
  toJSON(): BodyDefinition {
    return JSON.parse(this.#ask((engine, id) => engine.describe(id))) as BodyDefinition;
  }

  /** For changing it. */
  get #id(): bigint {
    if (!this.#present) throw absent("body");
    return this.#handle;
  }

  get #standIn(): Address {
    if (!this.#remains) throw absent("body");
    return standIn(this.#remains.description);
  }

  /** For reading it, whether or not it is in the world. */
  #ask<T>(question: (engine: Engine, id: bigint) => T): T {
    if (this.#present) return question(this.#owner.engine, this.#handle);
    const { engine, id } = this.#standIn;
    return question(engine, id);
  }

  /** The same as `#ask`, without making a function: this is the path of `position`. */
  #get(value: BodyValue, second = false): number {
    if (this.#present) return this.#owner.engine.body_value(this.#handle, value, second);
    const { engine, id } = this.#standIn;
    return engine.body_value(id, value, second);
  }

  #measure(measure: BodyMeasure, second = false): number {
    if (this.#present) return this.#owner.engine.body_measure(this.#handle, measure, second);
    const { engine, id } = this.#standIn;
    return engine.body_measure(id, measure, second);
  }

  #set(value: BodyValue, x = NaN, y = NaN): void {
    this.#owner.engine.set_body_value(this.#id, value, x, y);
  }

  #push(push: Push, [x, y]: Vec2, point?: Vec2Like): void {
    const at = check.optional(check.vector, "point", point);
    const { engine, forces, inTrial } = this.#owner;
    engine.push(this.#id, push, x, y, at?.[0] ?? NaN, at?.[1] ?? NaN);
    if (!forces || inTrial) return;
    if (push === Push.Torque) forces.push({ body: this, force: [0, 0], torque: x });
    if (push !== Push.Force) return;
    // A point of the world would be left behind by the body, so its leverage is noted instead.
    const center = at && this.center_of_mass;
    forces.push({ body: this, force: [x, y], torque: center ? (at[0] - center[0]) * y - (at[1] - center[1]) * x : 0 });
  }

  #keep(name: "sprite" | "visible", value: unknown): void {
    if (this.#own || value !== undefined) (this.#own ??= {})[name] = value;
  }

  #looksChanged(): void {
    this.#owner.revisions.changed(slotOf(this.#handle));
  }

  /** For a change that leaves its shapes, and its turn to be drawn, as they were. */
  #repainted(): void {
    const { revisions } = this.#owner;
    this.#refresh();
    revisions.repainted(slotOf(this.#handle));
    this.#revision = revisions.latest;
  }

  /** Forgets the looks from before a change or a restore. */
  #refresh(): void {
    // Another body may have the slot of one that has gone.
    const revision = this.#present ? this.#owner.revisions.of(slotOf(this.#handle)) : -1;
    if (this.#revision !== revision) this.#shapes = this.#drawnColor = undefined;
    this.#revision = revision;
  }
}
