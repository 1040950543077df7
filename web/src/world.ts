// The world: bodies, joints, steps, events, queries, and going back or looking ahead.

import { start } from "#module";
import { Engine } from "../generated/carom_wasm.js";
import { Body, type Force, type Nearest } from "./body.js";
import type { BodyDefinition } from "./body/definition.js";
import * as check from "./check.js";
import { handOutData, withoutData } from "./data.js";
import { type Energy, type EnergyAccount, readAccount, readBodyEnergy, readEnergy } from "./energy.js";
import { refusal } from "./error.js";
import { ALL_TYPES, type EventType, Handlers, readEvents, type WorldEvent } from "./events.js";
import type { Loose, Pose, Region, Shape, Vec2, Vec2Like } from "./geometry.js";
import { Joint, type JointDefinition } from "./joint.js";
import * as json from "./json.js";
import { refuseMistakes } from "./mistakes.js";
import { type PairRule, pairRule, setPairRule } from "./pair.js";
import { predict, predictAfter, type Prediction } from "./predict.js";
import * as query from "./query.js";
import type { CastHit, Character, Filter, Slide } from "./query.js";
import type { BodyEntry, Scene } from "./scene.js";
import { WorldSettings } from "./settings.js";
import { Snapshot } from "./snapshot.js";
import { SoftBody, type SoftBodyDefinition } from "./soft-body.js";
import { vec2 } from "./values.js";

/** What the last step did. The seconds are 0 unless the world is `timed`. */
export interface Stats {
  readonly bodies: number;
  readonly awake: number;
  /** Pairs that were near enough to look at. */
  readonly pairs: number;
  /** Lasting contacts. */
  readonly contacts: number;
  readonly impacts: number;
  /** How often a budget cut exactness short. */
  readonly cut_short: number;
  readonly neighbours_seconds: number;
  readonly support_seconds: number;
  readonly impacts_seconds: number;
  readonly sleep_seconds: number;
  /** The part of those four that threads could not share in the native engine. */
  readonly serial_seconds: number;
}

/** A world of bodies and joints. A wrong call throws a `CaromError` and leaves it as it was. */
export class World extends WorldSettings {
  readonly #handlers = new Handlers();
  #events: readonly WorldEvent[] | undefined;
  #dispatching = false;

  static {
    refuseMistakes(
      this.prototype,
      "world",
      {
        dt: ["timestep", "timeStep", "time_step"],
        sleep: ["enableSleeping", "enableSleep", "allowSleep"],
        "the speed of its loop or player": ["timeScale"],
      },
      ["soft_bodies", "energy_account"],
    );
  }

  /** Takes the fields of a scene file. */
  constructor(scene: Loose<Scene> = {}) {
    super(scene instanceof Engine ? scene : open(writeScene(check.object("scene", scene)), false));
    if (scene instanceof Engine || "toJSON" in scene) return;
    handOutData(scene.bodies, () => this.bodies);
    handOutData(scene.soft_bodies as readonly { data?: unknown }[], () => this.core.softBodies.all);
    // Those of soft bodies come first.
    handOutData(scene.joints, () => this.joints.slice(-scene.joints!.length));
  }

  /** Reads a scene file, with comments, trailing commas or UTF-16 if it has them. Errors give a line and a column. */
  static parse(source: string | Uint8Array): World {
    if (typeof source !== "string" && !(source instanceof Uint8Array)) {
      throw check.wrong("source", "text_or_bytes", source);
    }
    return World.#around(open(source, true));
  }

  /** The constructor's type keeps quiet about engines, since users have none. */
  static #around(engine: Engine): World {
    return new World(engine as unknown as Scene);
  }

  /** Adds one body. */
  add(body: Loose<BodyDefinition>): Body {
    for (const field of ["fill", "repeat"] as const) {
      if ((check.object("body", body) as BodyEntry)[field]) {
        throw refusal("many_bodies", field);
      }
    }
    return this.#add(body, [body])[0];
  }

  /** Adds entries of a scene's `bodies`, which may have `fill` or `repeat`. If one is refused, none is added. */
  addAll(bodies: readonly Loose<BodyEntry>[]): Body[] {
    return this.#add(bodies, check.list("bodies", bodies));
  }

  /** `given` is the list or its one entry, which errors spell differently. */
  #add(given: unknown, entries: readonly Loose<BodyEntry>[]): Body[] {
    const bodies = Array.from(this.core.engine.add(json.write(withoutData(given))), (id) => this.core.addedBody(id));
    handOutData(entries, () => bodies);
    return bodies;
  }

  /** Removes a body, and its joints. They can still be read. */
  remove(body: Body): void {
    this.core.removeBodies([body]);
  }

  /** Whether a body, a joint or a soft body is in this world. */
  contains(item: Body | Joint | SoftBody): boolean {
    if (this.core.disposed) return false;
    if (item instanceof SoftBody) return this.core.softBodies.has(item);
    return item instanceof Body ? this.core.bodies.has(item) : item instanceof Joint && this.core.joints.has(item);
  }

  /** The body with this name. */
  find(name: string): Body | undefined {
    const id = this.core.engine.find(check.text("name", name));
    return id === undefined ? id : this.core.bodies.get(id);
  }

  /** In the order they were added. The list never changes, so it is safe to add and remove while looping over it. */
  get bodies(): readonly Body[] {
    return this.core.bodies.all;
  }

  /** Joins two bodies, or one to the world. */
  addJoint(joint: Loose<JointDefinition>): Joint {
    const { a, b, data, ...fields } = check.object("joint", joint);
    const base = b === undefined || b === null ? undefined : this.#refer(b, "b");
    const added = this.core.joints.added(this.core.engine.add_joint(json.write(fields), this.#refer(a, "a"), base));
    if (data !== undefined) added.data = data;
    return added;
  }

  #refer(to: Body | string | number, field: string): bigint {
    if (typeof to !== "string" && typeof to !== "number") return this.core.bodyId(to, field);
    const body = typeof to === "string" ? this.find(to) : (this.bodies[to] as Body | undefined);
    if (!body) throw refusal("no_such_body", field, { given: JSON.stringify(to) });
    return Body.idOf(body);
  }

  /** Removes a joint. */
  removeJoint(joint: Joint): void {
    this.core.engine.remove_joint(this.core.jointId(joint));
    this.core.joints.removed(joint);
  }

  /** The joint with this name. */
  findJoint(name: string): Joint | undefined {
    const id = this.core.engine.find_joint(check.text("name", name));
    return id === undefined ? id : this.core.joints.get(id);
  }

  /** In the order they were added. Like `bodies`, the list never changes. */
  get joints(): readonly Joint[] {
    return this.core.joints.all;
  }

  /** Adds a blob, a rope or a cloth, with its parts and their joints. */
  addSoftBody(soft: Loose<SoftBodyDefinition>): SoftBody {
    const { data, ...fields } = check.object("soft_body", soft);
    if ("parts" in fields) throw check.wrong("parts", "left_out", fields.parts);
    // The engine is given each pin's body by its place in this list.
    const pinned: bigint[] = [];
    const pins = check.optional(check.list, "pins", fields.pins)?.map((pin, place) => {
      const { body } = check.object(`pins[${place}]`, pin);
      const isToWorld = body === undefined || body === null;
      return { ...pin, body: isToWorld ? undefined : pinned.push(this.#refer(body, `pins[${place}].body`)) - 1 };
    });
    const id = this.core.engine.add_soft(json.write({ ...fields, pins }), BigUint64Array.from(pinned));
    const added = this.core.addedSoftBody(id);
    if (data !== undefined) added.data = data;
    return added;
  }

  /** Removes a soft body with all of its parts. To cut or to tear one, remove some of those or of their joints instead. */
  removeSoftBody(soft: SoftBody): void {
    if (!(soft instanceof SoftBody)) throw check.notA("soft_body", "SoftBody", soft);
    this.core.softBodies.idOf(soft, "soft_body", "soft_body");
    this.core.removeBodies(soft.parts);
  }

  /** The soft body with this name. */
  findSoftBody(name: string): SoftBody | undefined {
    check.text("name", name);
    return this.core.softBodies.all.find((soft) => soft.name === name);
  }

  /** The soft body that a body is a part of. */
  softBodyOf(body: Body): SoftBody | undefined {
    this.core.bodyId(body);
    return this.core.softBodyOf(body);
  }

  /** In the order they were added. Like `bodies`, the list never changes. */
  get soft_bodies(): readonly SoftBody[] {
    return this.core.softBodies.all;
  }

  /** Gives two bodies a rule in place of any that they had, or takes it away. It goes when either of them is removed. */
  setPairRule(a: Body, b: Body, rule: PairRule | null): void {
    setPairRule(this.core, a, b, rule);
  }

  /** The rule that two bodies have, with the `seconds` that it has left. */
  pairRule(a: Body, b: Body): Readonly<PairRule> | null {
    return pairRule(this.core, a, b);
  }

  /** Takes one step of `dt`. */
  step(): void {
    this.#beforeSteps();
    this.core.engine.step();
    this.#afterSteps(1);
  }

  /** Takes the whole steps that fit in this much real time, and returns how many. A long pause is dropped. */
  advance(elapsed: number): number {
    this.#beforeSteps();
    return this.#afterSteps(this.core.engine.advance(check.number("elapsed", elapsed)));
  }

  /** As `advance`, but for all of the time however long it is. */
  run(seconds: number): number {
    this.#beforeSteps();
    return this.#afterSteps(this.core.engine.run(check.number("seconds", seconds)));
  }

  /** @internal As `advance`, with forces that act through the whole of each step that it takes. */
  static advancePushing(world: World, elapsed: number, forces: readonly Force[]): number {
    world.#beforeSteps();
    const acting = forces.filter(({ body }) => world.contains(body));
    const ids = BigUint64Array.from(acting, ({ body }) => Body.idOf(body));
    const pushes = Float64Array.from(acting.flatMap(({ force, torque }) => [...force, torque]));
    return world.#afterSteps(world.core.engine.advance_pushing(elapsed, ids, pushes));
  }

  #beforeSteps(): void {
    if (this.#dispatching && !this.core.inTrial) throw refusal("step_in_handler");
    this.#handlers.record(this.core);
    this.core.forcesSpent();
  }

  #afterSteps(steps: number): number {
    const { core } = this;
    this.#events = undefined;
    if (steps === 0) return steps;
    core.checkJoints();
    core.bodies.stepped();
    core.joints.stepped();
    core.softBodies.stepped();
    if (core.inTrial) return steps;
    core.frame++;
    this.#dispatching = true;
    try {
      this.#handlers.dispatch(core);
    } finally {
      this.#dispatching = false;
    }
    return steps;
  }

  /** Steps taken so far. */
  get steps(): number {
    return this.core.engine.steps();
  }

  /** Seconds simulated so far. */
  get time(): number {
    return this.core.engine.time();
  }

  /** What happened in the last `step`, `advance` or `run`, in time order. `record` chooses the kinds. */
  get events(): readonly WorldEvent[] {
    return (this.#events ??= readEvents(this.core, this.core.engine.events(ALL_TYPES)));
  }

  /**
   * Calls `handler` for each event of this type, in time order, after the `step` or `advance` that had it.
   * Handlers may add, change and remove bodies. Once a body is removed, only its `end`, `leave` and `break` events
   * are still handed out. Returns a function that stops the calls.
   */
  on(type: EventType, handler: (event: WorldEvent) => void): () => void {
    return this.#handlers.add(this.core, type, handler);
  }

  /**
   * The x, y and angle of `bodies[i]` at `3 * i`, between the last two steps after `advance`. This is the engine's own
   * memory, not a copy, so read the property again after any other call.
   */
  get poses(): Float64Array {
    return this.core.poses();
  }

  /** The velocity and angular velocity of `bodies[i]` at `3 * i`, in the same way as `poses`. */
  get velocities(): Float64Array {
    return this.core.velocities();
  }

  /** Kinetic and potential energy. */
  get energy(): Energy {
    return readEnergy(this.core.engine);
  }

  /** A body's part of `energy`. Springs, soft bodies, buoyancy and the fields between bodies belong to no one body. */
  energyOf(body: Body): Energy {
    this.core.bodyId(body);
    return readBodyEnergy(Body.linkOf(body));
  }

  /** Where the energy has come from and gone to, since `"energy"` was put in `record`. Without that it is `null`. */
  get energy_account(): EnergyAccount | null {
    return readAccount(this.core.engine);
  }

  /** The sum over dynamic bodies. */
  get momentum(): Vec2 {
    const [x, y] = this.core.engine.momentum();
    return vec2(x, y);
  }

  /** The sum over dynamic bodies, about the origin. */
  get angular_momentum(): number {
    return this.core.engine.angular_momentum();
  }

  /** Sixteen hexadecimal digits that cover every body's state. They are the same in the native engine. */
  get hash(): string {
    return this.core.engine.hash().toString(16).padStart(16, "0");
  }

  /** Counts and times of the last step. */
  get stats(): Stats {
    const [bodies, awake, pairs, contacts, impacts, cut_short, ...seconds] = this.core.engine.stats();
    const [neighbours_seconds, support_seconds, impacts_seconds, sleep_seconds, serial_seconds] = seconds;
    const counts = { bodies, awake, pairs, contacts, impacts, cut_short };
    return { ...counts, neighbours_seconds, support_seconds, impacts_seconds, sleep_seconds, serial_seconds };
  }

  /** Takes hold of a body at a point of the world. */
  grab(body: Body, point: Vec2Like): void {
    this.core.engine.grab(this.core.bodyId(body), ...check.vector("point", point));
  }

  /** Pulls a held body toward a target. Walls and other bodies still stop it. */
  drag(body: Body, target: Vec2Like): void {
    this.core.engine.drag(this.core.bodyId(body), ...check.vector("target", target));
  }

  /** Lets go of a body. It keeps its speed, which is the throw. */
  release(body: Body): void {
    this.core.engine.release(this.core.bodyId(body));
  }

  /** Pushes away every dynamic body within `radius`, the nearest hardest. */
  explode(center: Vec2Like, radius: number, impulse: number): void {
    const [x, y] = check.vector("center", center);
    this.core.engine.explode(x, y, check.number("radius", radius), check.number("impulse", impulse));
  }

  /** The bodies that cover a point. */
  bodiesAt(point: Vec2Like, filter?: Filter): Body[] {
    return query.bodiesAt(this.core, point, filter);
  }

  /** The bodies that reach into a rectangle. */
  bodiesIn(region: Loose<Region>, filter?: Filter): Body[] {
    return query.bodiesIn(this.core, region, filter);
  }

  /** The bodies that a shape would overlap at this pose. */
  overlapping(shape: Loose<Shape>, pose: Partial<Loose<Pose>>, filter?: Filter): Body[] {
    return query.overlapping(this.core, shape, pose, filter);
  }

  /** The first thing on the way from `origin` to `origin + translation`. */
  castRay(origin: Vec2Like, translation: Vec2Like, filter?: Filter): CastHit | null {
    return query.castRay(this.core, origin, translation, filter);
  }

  /** Where the same line first meets each shape, nearest first. */
  castRayAll(origin: Vec2Like, translation: Vec2Like, filter?: Filter): CastHit[] {
    return query.castRayAll(this.core, origin, translation, filter);
  }

  /** The point of any body that is nearest to a point, if it is within a distance. */
  nearest(point: Vec2Like, within: number, filter?: Filter): Nearest | null {
    return query.nearest(this.core, point, within, filter);
  }

  /** The first thing that a shape would hit if it moved by `translation`. */
  castShape(shape: Loose<Shape>, pose: Partial<Loose<Pose>>, translation: Vec2Like, filter?: Filter): CastHit | null {
    return query.castShape(this.core, shape, pose, translation, filter);
  }

  /** Where a character ends up if it moves by `translation` and slides along what it meets. Nothing is changed. */
  moveAndSlide(
    shape: Loose<Shape>,
    pose: Partial<Loose<Pose>>,
    translation: Vec2Like,
    character: Loose<Character>,
    filter?: Filter,
  ): Slide {
    return query.moveAndSlide(this.core, shape, pose, translation, character, filter);
  }

  /**
   * Walks a kinematic body for the next step, and returns where that will leave it. Call it before each step. `velocity`
   * is its own, gravity included: what it stands on carries it besides.
   */
  moveCharacter(body: Body, velocity: Vec2Like, character: Loose<Character>): Slide {
    return query.moveCharacter(this.core, body, velocity, character);
  }

  /** This moment, for `restore`. Pass an old snapshot to reuse its memory. */
  snapshot(into?: Snapshot): Snapshot {
    return Snapshot.take(this.core, into);
  }

  /** Goes back to a snapshot. Bodies and joints removed since are valid again, and those added since are gone. */
  restore(snapshot: Snapshot): void {
    Snapshot.restore(this.core, snapshot);
    this.#events = undefined;
  }

  /** A separate world in the same state, with bodies of its own and no handlers. */
  clone(): World {
    const copy = World.#around(this.core.engine.duplicate());
    copy.timed = this.timed;
    return copy;
  }

  /**
   * The paths of `bodies`, and the events, over the next seconds. The world is left as it was.
   * To try a shot, make it in `trial`: whatever that does is undone, and any bodies that it adds are followed too.
   * `beforeStep` is called before each step, to do what the game would, and is undone as well. It can end the
   * prediction by returning `false`, say once `events` has a hit.
   */
  predict(seconds: number, bodies: readonly Body[], trial?: () => void, beforeStep?: () => boolean | void): Prediction {
    check.list("bodies", bodies);
    if (trial === undefined && beforeStep === undefined) return predict(this.core, seconds, bodies);
    const hook = check.optional(check.callback, "beforeStep", beforeStep);
    const step =
      hook &&
      (() => {
        if (hook() === false) return false;
        this.step();
        return true;
      });
    const events = this.#events;
    try {
      return predictAfter(this.core, seconds, bodies, check.optional(check.callback, "trial", trial), step);
    } finally {
      this.#events = events;
    }
  }

  /** The text of a scene file that carries on from here, bit for bit. */
  save(): string {
    return this.core.engine.save(true);
  }

  /** The world as it is now, as a plain scene without the solver's cache. */
  toJSON(): Scene {
    return JSON.parse(this.core.engine.save(false)) as Scene;
  }

  /** Gives the memory back now. Without this, the garbage collector does it some time after the last use. */
  dispose(): void {
    this.core.dispose();
  }
}

function writeScene(scene: Loose<Scene>): string {
  // A `World` can stand for its own scene.
  if ("toJSON" in scene) return json.write(scene);
  const [bodies, soft_bodies, joints] = [scene.bodies, scene.soft_bodies, scene.joints].map(withoutData);
  return json.write({ ...scene, bodies, soft_bodies, joints });
}

function open(source: string | Uint8Array, written: boolean): Engine {
  start();
  return new Engine(typeof source === "string" ? new TextEncoder().encode(source) : source, written);
}
