// The part of a world that is its settings: the top-level fields of a scene.

import type { Engine } from "../generated/carom_wasm.js";
import * as check from "./check.js";
import { Core } from "./core.js";
import { GROUPS } from "./events.js";
import type { Loose, Vec2, Vec2Like } from "./geometry.js";
import * as json from "./json.js";
import type { Attractor, Bounds, EventGroup, Table, View } from "./scene.js";
import { vec2 } from "./values.js";

/** A world's settings. Assign to change one while it runs. What you read is a frozen copy. */
export class WorldSettings {
  /** @internal */
  readonly core: Core;
  #timed = false;
  /** Renderers read these every frame, so the last text of each is kept with its meaning. */
  readonly #view = new json.Reader<View>();
  readonly #bounds = new json.Reader<Bounds>();

  /** @internal */
  constructor(engine: Engine) {
    this.core = new Core(engine);
  }

  /** Text that is saved with the scene. */
  get title(): string | undefined {
    return this.core.engine.title();
  }
  set title(value: string | undefined) {
    this.core.engine.set_title(check.optional(check.text, "title", value));
  }

  /** How the scene asks to be shown. */
  get view(): Readonly<View> {
    return this.#view.read(this.core.engine.view());
  }
  set view(value: Loose<View>) {
    this.core.engine.set_view(json.write(value, "view"));
  }

  /** The acceleration of every dynamic body. */
  get gravity(): Vec2 {
    const [x, y] = this.core.engine.gravity();
    return vec2(x, y);
  }
  set gravity(value: Vec2Like) {
    this.core.engine.set_gravity(...check.vector("gravity", value));
  }

  /** The fixed step, in seconds. */
  get dt(): number {
    return this.core.engine.dt();
  }
  set dt(value: number) {
    this.core.engine.set_dt(check.number("dt", value));
  }

  /** The four walls. Bodies that a change leaves outside are brought back in. */
  get bounds(): Readonly<Bounds> | null {
    const text = this.core.engine.bounds();
    return text === undefined ? null : this.#bounds.read(text);
  }
  set bounds(value: Loose<Bounds> | null) {
    this.core.engine.set_bounds(check.optional(writeField, "bounds", value));
  }

  /** Set when the world is a table seen from above. */
  get table(): Readonly<Table> | null {
    return json.read(this.core.engine.table() ?? "null");
  }
  set table(value: Table | null) {
    this.core.engine.set_table(check.optional(writeField, "table", value));
  }

  /** Points that pull on every dynamic body. */
  get attractors(): readonly Readonly<Attractor>[] {
    return json.read(this.core.engine.attractors());
  }
  set attractors(value: readonly Loose<Attractor>[]) {
    this.core.engine.set_attractors(json.write(value, "attractors"));
  }

  /** Dynamic bodies pull each other with a force of this × their masses / distance². The default is 0. */
  get gravitation(): number {
    return this.core.engine.gravitation();
  }
  set gravitation(value: number) {
    this.core.engine.set_gravitation(check.number("gravitation", value));
  }

  /** Bodies push each other with a force of this × their charges / distance². The default is 0. */
  get coulomb(): number {
    return this.core.engine.coulomb();
  }
  set coulomb(value: number) {
    this.core.engine.set_coulomb(check.number("coulomb", value));
  }

  /** Whether resting bodies may sleep. */
  get sleep(): boolean {
    return this.core.engine.sleep();
  }
  set sleep(value: boolean) {
    this.core.engine.set_sleep(check.boolean("sleep", value));
  }

  /** What is kept in `events`: hits, sensors and breaks by default. `on` adds what its handlers need. */
  get record(): readonly EventGroup[] {
    const groups = this.core.engine.recorded();
    return Object.freeze(GROUPS.filter((_, bit) => groups & (1 << bit)));
  }
  set record(value: readonly EventGroup[]) {
    const bits = check.list("record", value).map((group) => 1 << GROUPS.indexOf(check.oneOf("record", group, GROUPS)));
    this.core.engine.record(bits.reduce((all, bit) => all | bit, 0));
  }

  /** Whether the seconds in `stats` are measured. Off by default. */
  get timed(): boolean {
    return this.#timed;
  }
  set timed(value: boolean) {
    this.core.engine.set_timed(check.boolean("timed", value));
    this.#timed = value;
  }
}

const writeField = (field: string, value: unknown) => json.write(value, field);
