// How a body's object reaches the engine, or what is left of the body once it has gone.

import { type BodyMeasure, type BodyValue, type Engine } from "../../generated/carom_wasm.js";
import type { Shape, Vec2 } from "../geometry.js";
import { absent } from "../handles.js";
import * as json from "../json.js";
import { type Address, standIn } from "../remains.js";
import { type Revisions, slotOf } from "../revisions.js";
import type { Sprite } from "../sprite.js";
import { vec2 } from "../values.js";
import type { Fluid } from "./definition.js";

/** What a link needs of its world. */
export interface LinkOwner {
  readonly engine: Engine;
  readonly disposed: boolean;
  readonly inTrial: boolean;
  readonly frame: number;
  readonly revisions: Revisions;
}

export class Link<Owner extends LinkOwner = LinkOwner> {
  present = false;
  /** As it was when it last left the world. */
  #remains: { description: string; color: string } | undefined;
  /** What renderers ask for is kept, as of this revision of the body. */
  #revision = 0;
  #shapes: readonly Shape[] | undefined;
  #drawnColor: string | undefined;
  /** The shapes that it had after a frame, once they have changed. That frame's events count places among these. */
  #earlier: { frame: number; shapes: readonly Shape[] } | undefined;

  constructor(
    readonly owner: Owner,
    readonly handle: bigint,
  ) {}

  /** For changing it. */
  get id(): bigint {
    if (!this.present) throw absent("body");
    return this.handle;
  }

  get isAlive(): boolean {
    return this.present && !this.owner.disposed;
  }

  setPresent(present: boolean): void {
    this.present = present;
    if (present) this.#shapes = this.#drawnColor = undefined;
  }

  /** Call while the engine still has it. */
  keepRemains(): void {
    this.#remains = { description: this.owner.engine.describe(this.id), color: this.drawnColor };
  }

  /** For reading it, whether or not it is in the world. */
  ask<T>(question: (engine: Engine, id: bigint) => T): T {
    if (this.present) return question(this.owner.engine, this.handle);
    const { engine, id } = this.#standIn;
    return question(engine, id);
  }

  /** The same as `ask`, without making a function: this is the path of `position`. */
  get(value: BodyValue, second = false): number {
    if (this.present) return this.owner.engine.body_value(this.handle, value, second);
    const { engine, id } = this.#standIn;
    return engine.body_value(id, value, second);
  }

  getVec2(value: BodyValue): Vec2 {
    return vec2(this.get(value), this.get(value, true));
  }

  measure(measure: BodyMeasure, second = false): number {
    if (this.present) return this.owner.engine.body_measure(this.handle, measure, second);
    const { engine, id } = this.#standIn;
    return engine.body_measure(id, measure, second);
  }

  set(value: BodyValue, x = NaN, y = NaN): void {
    this.owner.engine.set_body_value(this.id, value, x, y);
  }

  get drawnColor(): string {
    if (!this.present && this.#remains) return this.#remains.color;
    this.#refresh();
    return (this.#drawnColor ??= this.ask((engine, id) => engine.drawn_color(id)));
  }

  /** The engine's, whatever the program has put in the body's `sprite`. */
  get sprite(): Sprite | undefined {
    const text = this.ask((engine, id) => engine.sprite(id));
    return text === undefined ? text : json.read<Sprite>(text);
  }

  /** The same for its `fluid`. */
  get fluid(): Fluid | undefined {
    const text = this.ask((engine, id) => engine.fluid(id));
    return text === undefined ? text : json.read<Fluid>(text);
  }

  get shapes(): readonly Shape[] {
    this.#refresh();
    return (this.#shapes ??= json.read<readonly Shape[]>(this.ask((engine, id) => engine.shapes(id))));
  }

  /** The shape that was at a place after a frame, by default the one that is there now. NaN is no place. */
  shapeAt(place: number, frame = Infinity): Shape | null {
    if (Number.isNaN(place) || (!this.present && !this.#remains)) return null;
    return (this.#earlier && this.#earlier.frame >= frame ? this.#earlier.shapes : this.shapes)[place] ?? null;
  }

  /** `change` makes the change in the engine. If it gives the new list, the shapes that it kept stay the same objects. */
  reshape(change: (engine: Engine, id: bigint, shapes: readonly Shape[]) => readonly Shape[] | void): void {
    const [{ engine, frame }, { id, shapes }] = [this.owner, this];
    const changed = change(engine, id, shapes);
    if (this.#earlier?.frame !== frame && !this.owner.inTrial) this.#earlier = { frame, shapes };
    this.resized();
    this.#refresh();
    if (changed) this.#shapes = Object.freeze(changed);
  }

  /** For a change to its shapes. */
  resized(): void {
    this.owner.revisions.changed(slotOf(this.handle));
  }

  /** For a change that leaves its shapes as they were, but may alter whether or when it is drawn. */
  restyled(): void {
    this.repainted();
    this.owner.revisions.reordered();
  }

  /** For a change that leaves its shapes, and its turn to be drawn, as they were. */
  repainted(): void {
    const { revisions } = this.owner;
    this.#refresh();
    revisions.repainted(slotOf(this.handle));
    this.#revision = revisions.of(slotOf(this.handle));
    this.#drawnColor = undefined;
  }

  get #standIn(): Address {
    if (!this.#remains) throw absent("body");
    return standIn(this.#remains.description);
  }

  /** Forgets the looks from before a change or a restore. Another body may have the slot of one that has gone. */
  #refresh(): void {
    if (!this.present) return;
    const revision = this.owner.revisions.of(slotOf(this.handle));
    if (this.#revision !== revision) this.#shapes = this.#drawnColor = undefined;
    this.#revision = revision;
  }
}
