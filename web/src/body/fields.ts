// The part of a body that is the fields of a scene file's body, read from and written to the engine.

import { BodyValue } from "../../generated/carom_wasm.js";
import * as check from "../check.js";
import type { Loose, Shape, Vec2, Vec2Like } from "../geometry.js";
import * as json from "../json.js";
import { isSpriteData, type Sprite } from "../sprite.js";
import { given, givenVec2 } from "../values.js";
import type { BodyType, Fluid } from "./definition.js";
import type { Link } from "./link.js";

/** In the engine's order. */
const TYPES: readonly BodyType[] = ["dynamic", "static", "kinematic"];

/** The fields whose names programs also use for things of their own. */
type Shared = "sprite" | "visible" | "charge" | "fluid";

/** A body's fields. Assign to change one while it runs. What you read is a frozen copy. */
export class BodyFields {
  readonly #link: Link;
  /** What the program has put in these that is its own, and means nothing to the engine. */
  #own: Partial<Record<Shared, unknown>> | undefined;

  /** @internal */
  constructor(link: Link) {
    this.#link = link;
  }

  /** Unique in the world, for `world.find`. */
  get name(): string | undefined {
    return this.#link.ask((engine, id) => engine.name(id));
  }
  set name(value: string | undefined) {
    this.#link.owner.engine.set_name(this.#link.id, check.optional(check.text, "name", value));
  }

  /** A CSS colour. Without one, the body is drawn in the palette's. */
  get color(): string | undefined {
    return this.#link.ask((engine, id) => engine.color(id));
  }
  set color(value: string | undefined) {
    this.#link.owner.engine.set_color(this.#link.id, check.optional(check.text, "color", value));
    this.#link.repainted();
  }

  /**
   * A picture to draw in place of its shapes. Anything but a plain object whose `image` is text, such as another
   * library's sprite, is just kept and given back.
   */
  get sprite(): Readonly<Sprite> | undefined {
    return this.#own?.sprite === undefined ? this.#link.sprite : (this.#own.sprite as Sprite);
  }
  set sprite(value: Loose<Sprite> | null | undefined) {
    const text = isSpriteData(value) ? json.write(value, "sprite") : undefined;
    if (text !== undefined || this.#link.isAlive) {
      this.#link.owner.engine.set_sprite(this.#link.id, text);
      this.#link.repainted();
    }
    this.#keep("sprite", text === undefined ? value : undefined);
  }

  /** Whether it is drawn. It never changes the physics. */
  get visible(): boolean {
    return this.#own?.visible === undefined ? this.#link.get(BodyValue.Visible) === 1 : (this.#own.visible as boolean);
  }
  set visible(value: boolean) {
    // Programs keep flags of their own under this name, so no value is refused, even once the body has gone.
    const [present, shown] = [this.#link.isAlive, value === undefined || Boolean(value)];
    if (present && shown !== (this.#link.get(BodyValue.Visible) === 1)) {
      this.#link.set(BodyValue.Visible, Number(shown));
      this.#link.owner.revisions.reordered();
    }
    this.#keep("visible", present && typeof value === "boolean" ? undefined : value);
  }

  /** Bodies are drawn from the least of these to the greatest, and then in the order that they were added. */
  get draw_order(): number {
    return this.#link.get(BodyValue.DrawOrder);
  }
  set draw_order(value: number) {
    this.#link.set(BodyValue.DrawOrder, check.number("draw_order", value));
    this.#link.owner.revisions.reordered();
  }

  /** @internal */
  get drawnColor(): string {
    return this.#link.drawnColor;
  }

  /** What moves it: forces, nothing, or its own velocity alone. */
  get type(): BodyType {
    return TYPES[this.#link.get(BodyValue.Type)];
  }
  set type(value: BodyType) {
    this.#link.set(BodyValue.Type, TYPES.indexOf(check.oneOf("type", value, TYPES)));
    this.#link.restyled();
  }

  /** Its shapes, around its origin. The same list each time until they change, so it can key a cache. */
  get shapes(): readonly Shape[] {
    return this.#link.shapes;
  }
  set shapes(value: readonly Loose<Shape>[]) {
    this.#link.reshape((engine, id) => engine.set_shapes(id, json.write(check.list("shapes", value), "shapes")));
  }

  /** Its one shape, or `undefined` if it has several. Assigning replaces them all. */
  get shape(): Shape | undefined {
    return this.shapes.length === 1 ? this.shapes[0] : undefined;
  }
  set shape(value: Loose<Shape>) {
    this.#link.reshape((engine, id) => engine.set_only_shape(id, json.write(value, "shape")));
  }

  /** The radius of a ball, which is one circle with no offset, and otherwise `undefined`. Assigning resizes it. */
  get radius(): number | undefined {
    return given(this.#link.get(BodyValue.Radius));
  }
  set radius(value: number) {
    this.#link.set(BodyValue.Radius, check.number("radius", value));
    this.#link.resized();
  }

  /** Of its origin. Assigning moves it there at once. */
  get position(): Vec2 {
    return this.#link.getVec2(BodyValue.Position);
  }
  set position(value: Vec2Like) {
    this.#link.set(BodyValue.Position, ...check.vector("position", value));
  }

  /** In radians, from +x toward +y. */
  get angle(): number {
    return this.#link.get(BodyValue.Angle);
  }
  set angle(value: number) {
    this.#link.set(BodyValue.Angle, check.number("angle", value));
  }

  /** Of its centre of mass. */
  get velocity(): Vec2 {
    return this.#link.getVec2(BodyValue.Velocity);
  }
  set velocity(value: Vec2Like) {
    this.#link.set(BodyValue.Velocity, ...check.vector("velocity", value));
  }

  /** In radians a second. */
  get angular_velocity(): number {
    return this.#link.get(BodyValue.AngularVelocity);
  }
  set angular_velocity(value: number) {
    this.#link.set(BodyValue.AngularVelocity, check.number("angular_velocity", value));
  }

  /** Its own, added to gravity. */
  get acceleration(): Vec2 {
    return this.#link.getVec2(BodyValue.Acceleration);
  }
  set acceleration(value: Vec2Like) {
    this.#link.set(BodyValue.Acceleration, ...check.vector("acceleration", value));
  }

  /** Unless `inertia` is set, that is a uniform plate's with this mass. */
  get mass(): number {
    return this.#link.get(BodyValue.Mass);
  }
  set mass(value: number) {
    this.#link.set(BodyValue.Mass, check.number("mass", value));
  }

  /** Mass for each unit of area. */
  get density(): number {
    return this.#link.get(BodyValue.Density);
  }
  set density(value: number) {
    this.#link.set(BodyValue.Density, check.number("density", value));
  }

  /** About its centre of mass. Assigning `undefined` goes back to that of its shapes. */
  get inertia(): number {
    return this.#link.get(BodyValue.Inertia);
  }
  set inertia(value: number | undefined) {
    this.#link.set(BodyValue.Inertia, check.optional(check.number, "inertia", value));
  }

  /** Its centre of mass, in its own frame. Assigning `undefined` goes back to that of its shapes. */
  get local_center(): Vec2 {
    return this.#link.getVec2(BodyValue.LocalCenter);
  }
  set local_center(value: Vec2Like | undefined) {
    this.#link.set(BodyValue.LocalCenter, ...(check.optional(check.vector, "local_center", value) ?? []));
  }

  /** The speed that it adds to the rebound of whatever touches it. */
  get bumper(): number {
    return this.#link.get(BodyValue.Bumper);
  }
  set bumper(value: number) {
    this.#link.set(BodyValue.Bumper, check.number("bumper", value));
  }

  /** From 0 to 1. A pair takes the smaller of those that are set. */
  get restitution(): number | undefined {
    return given(this.#link.get(BodyValue.Restitution));
  }
  set restitution(value: number | undefined) {
    this.#link.set(BodyValue.Restitution, check.optional(check.number, "restitution", value));
  }

  /** A pair takes the geometric mean of those that are set. */
  get friction(): number | undefined {
    return given(this.#link.get(BodyValue.Friction));
  }
  set friction(value: number | undefined) {
    this.#link.set(BodyValue.Friction, check.optional(check.number, "friction", value));
  }

  /** What slows it as it rolls. */
  get rolling_resistance(): number {
    return this.#link.get(BodyValue.RollingResistance);
  }
  set rolling_resistance(value: number) {
    this.#link.set(BodyValue.RollingResistance, check.number("rolling_resistance", value));
  }

  /** Per second: speed decays as e^(−damping × t). */
  get linear_damping(): number {
    return this.#link.get(BodyValue.LinearDamping);
  }
  set linear_damping(value: number) {
    this.#link.set(BodyValue.LinearDamping, check.number("linear_damping", value));
  }

  /** Per second: spin decays as e^(−damping × t). */
  get angular_damping(): number {
    return this.#link.get(BodyValue.AngularDamping);
  }
  set angular_damping(value: number) {
    this.#link.set(BodyValue.AngularDamping, check.number("angular_damping", value));
  }

  /** How much of the world's gravity it feels. */
  get gravity_scale(): number {
    return this.#link.get(BodyValue.GravityScale);
  }
  set gravity_scale(value: number) {
    this.#link.set(BodyValue.GravityScale, check.number("gravity_scale", value));
  }

  /** Its electric charge, which counts once the world has a `coulomb`. Anything but a number is just kept. */
  get charge(): number | undefined {
    const own = this.#own?.charge as number | undefined;
    return own === undefined || own === 0 ? this.#link.get(BodyValue.Charge) || own : own;
  }
  set charge(value: number | undefined) {
    const isCharge = Number.isFinite(value);
    if (this.#link.isAlive) this.#link.set(BodyValue.Charge, isCharge ? value : 0);
    this.#keep("charge", isCharge && this.#link.isAlive ? 0 : value);
  }

  /** It pulls every other dynamic body with an acceleration of this / distance². */
  get attractor_strength(): number {
    return this.#link.get(BodyValue.AttractorStrength);
  }
  set attractor_strength(value: number) {
    this.#link.set(BodyValue.AttractorStrength, check.number("attractor_strength", value));
  }

  /**
   * The water or air that fills its sensors. Assigning one makes it a sensor, if it has none. Anything but a plain object
   * with a `density` is just kept.
   */
  get fluid(): Readonly<Fluid> | undefined {
    return this.#link.fluid ?? (this.#own?.fluid as Fluid | undefined);
  }
  set fluid(value: Loose<Fluid> | null | undefined) {
    const text = check.isPlain(value) && "density" in value ? json.write(value, "fluid") : undefined;
    if (text !== undefined || this.#link.isAlive) {
      this.#link.owner.engine.set_fluid(this.#link.id, text);
      this.#link.restyled();
    }
    this.#keep("fluid", text === undefined ? value : undefined);
  }

  /** Whether nothing can turn it. */
  get fixed_rotation(): boolean {
    return this.#link.get(BodyValue.FixedRotation) === 1;
  }
  set fixed_rotation(value: boolean) {
    this.#link.set(BodyValue.FixedRotation, Number(check.boolean("fixed_rotation", value)));
  }

  /** On a table: top or back spin, as the velocity at which that spin would roll. */
  get roll(): Vec2 {
    return this.#link.getVec2(BodyValue.Roll);
  }
  set roll(value: Vec2Like) {
    this.#link.set(BodyValue.Roll, ...check.vector("roll", value));
  }

  /** Whether it only reports what enters and leaves it. */
  get sensor(): boolean {
    return this.#link.get(BodyValue.Sensor) === 1;
  }
  set sensor(value: boolean) {
    this.#link.set(BodyValue.Sensor, Number(check.boolean("sensor", value)));
    this.#link.restyled();
  }

  /** Whether its sensors report static bodies and walls too. */
  get sees_static(): boolean {
    return this.#link.get(BodyValue.SeesStatic) === 1;
  }
  set sees_static(value: boolean) {
    this.#link.set(BodyValue.SeesStatic, Number(check.boolean("sees_static", value)));
  }

  /** Whether its sensors report other sensors too. */
  get sees_sensors(): boolean {
    return this.#link.get(BodyValue.SeesSensors) === 1;
  }
  set sees_sensors(value: boolean) {
    this.#link.set(BodyValue.SeesSensors, Number(check.boolean("sees_sensors", value)));
  }

  /** Bodies pass through it along this direction, and are stopped against it. */
  get one_way(): Vec2 | undefined {
    return givenVec2(this.#link.get(BodyValue.OneWay), this.#link.get(BodyValue.OneWay, true));
  }
  set one_way(value: Vec2Like | undefined) {
    this.#link.set(BodyValue.OneWay, ...(check.optional(check.vector, "one_way", value) ?? []));
  }

  /** The speed of its surface along itself, as on a conveyor. */
  get surface_speed(): number {
    return this.#link.get(BodyValue.SurfaceSpeed);
  }
  set surface_speed(value: number) {
    this.#link.set(BodyValue.SurfaceSpeed, check.number("surface_speed", value));
  }

  /** The layers that it is on, as 32 bits. */
  get layers(): number {
    return this.#link.get(BodyValue.Layers);
  }
  set layers(value: number) {
    this.#link.set(BodyValue.Layers, check.bits("layers", value));
  }

  /** The layers that it collides with, as 32 bits. */
  get mask(): number {
    return this.#link.get(BodyValue.Mask);
  }
  set mask(value: number) {
    this.#link.set(BodyValue.Mask, check.bits("mask", value));
  }

  /** Bodies of one group neither collide with nor sense each other. 0 is no group. */
  get group(): number {
    return this.#link.get(BodyValue.Group);
  }
  set group(value: number) {
    this.#link.set(BodyValue.Group, check.whole("group", value, 0xffffffff));
  }

  /** A contact that presses on it harder than this gives a `force` event. */
  get force_threshold(): number | undefined {
    return given(this.#link.get(BodyValue.ForceThreshold));
  }
  set force_threshold(value: number | undefined) {
    this.#link.set(BodyValue.ForceThreshold, check.optional(check.number, "force_threshold", value));
  }

  /** A disabled body costs a step nothing, no query finds it, it isn't drawn, and its joints are idle. */
  get enabled(): boolean {
    return this.#link.get(BodyValue.Enabled) === 1;
  }
  set enabled(value: boolean) {
    this.#link.set(BodyValue.Enabled, Number(check.boolean("enabled", value)));
    this.#link.owner.revisions.reordered();
  }

  /** A whole number of your own, which is saved with the scene. */
  get user(): number {
    return this.#link.get(BodyValue.User);
  }
  set user(value: number) {
    this.#link.set(BodyValue.User, check.whole("user", value, Number.MAX_SAFE_INTEGER));
  }

  #keep(name: Shared, value: unknown): void {
    if (this.#own || value !== undefined) (this.#own ??= {})[name] = value;
  }
}
