// One object for each body, joint or soft body, so that they compare with === and work as keys.

import { type CaromError, refusal, term } from "./error.js";

/** The engine's word for no body or no joint. */
const NONE = 2n ** 64n - 1n;

type Subject = "body" | "joint" | "soft_body";

/** The error for using a body or a joint outside its world. */
export function absent(subject: Subject, field: string = subject): CaromError {
  return refusal("not_in_world", field, { subject: term(subject) });
}

interface Source<T> {
  create(id: bigint): T;
  idOf(item: T): bigint;
  /** Called when it comes into the world, or comes back. */
  arrived?(item: T): void;
  left?(item: T): void;
  exists(id: bigint): boolean;
  ids(): BigUint64Array;
}

/** The objects for one world's bodies, its joints or its soft bodies. They are made when first asked for. */
export class Handles<T> {
  #live = new Map<bigint, T>();
  #list: readonly T[] | undefined;
  /** What was removed since the last step, and what was removed just before it, which its events may mention. */
  #leaving = new Map<bigint, T>();
  #left = new Map<bigint, T>();
  readonly #source: Source<T>;

  constructor(source: Source<T>) {
    this.#source = source;
  }

  /** How many objects there are. Once `all` has been read, there is one for each in the world. */
  get size(): number {
    return this.#live.size;
  }

  /** In the order they were added. A change makes a new list, and leaves this one as it is. */
  get all(): readonly T[] {
    return (this.#list ??= Array.from(this.#source.ids(), (id) => this.get(id)));
  }

  get(id: bigint): T {
    let item = this.#live.get(id) ?? this.#leaving.get(id) ?? this.#left.get(id);
    if (!item) {
      item = this.#source.create(id);
      // The events of a clone may mention what was removed before it was made.
      if (this.#source.exists(id)) this.#admit(id, item);
      else this.#left.set(id, item);
    }
    return item;
  }

  maybe(id: bigint): T | null {
    return id === NONE ? null : this.get(id);
  }

  has(item: T): boolean {
    return this.#live.get(this.#source.idOf(item)) === item;
  }

  /** The id of something that must be in this world. */
  idOf(item: T, field: string, subject: Subject): bigint {
    if (this.has(item)) return this.#source.idOf(item);
    throw absent(subject, field);
  }

  added(id: bigint): T {
    const item = this.#source.create(id);
    this.#admit(id, item);
    this.#list = undefined;
    return item;
  }

  #admit(id: bigint, item: T): void {
    this.#live.set(id, item);
    this.#source.arrived?.(item);
  }

  removed(item: T): void {
    const id = this.#source.idOf(item);
    this.#live.delete(id);
    this.#leaving.set(id, item);
    this.#source.left?.(item);
    this.#list = undefined;
  }

  /** Finds out what the engine has removed by itself. */
  prune(): void {
    const kept = new Set(this.#source.ids());
    for (const [id, item] of this.#live) if (!kept.has(id)) this.removed(item);
  }

  stepped(): void {
    if (this.#left.size + this.#leaving.size === 0) return;
    this.#left = this.#leaving;
    this.#leaving = new Map();
  }

  /** What `restore` needs to bring back today's objects. */
  mark(): Mark<T> {
    const removed = (map: Map<bigint, T>) => (map.size > 0 ? [...map.values()] : NOTHING);
    return [this.all, removed(this.#leaving), removed(this.#left)];
  }

  /** `rewind` takes the engine back. Before it, `going` is called with each item that this removes. */
  restore([all, leaving, left]: Mark<T>, rewind?: () => void, going?: (item: T) => void): void {
    const byId = (items: readonly T[]) => new Map(items.map((item) => [this.#source.idOf(item), item]));
    const [before, after] = [this.#live, all === this.#list ? this.#live : byId(all)];
    const [gone, back] = before === after ? [NOTHING, NOTHING] : [onlyIn(before, after), onlyIn(after, before)];
    for (const item of gone) going?.(item);
    rewind?.();
    this.#live = after;
    for (const item of gone) this.#source.left?.(item);
    for (const item of back) this.#source.arrived?.(item);
    if (leaving.length + this.#leaving.size > 0) this.#leaving = byId(leaving);
    if (left.length + this.#left.size > 0) this.#left = byId(left);
    this.#list = all;
  }
}

function onlyIn<T>(these: Map<bigint, T>, those: Map<bigint, T>): T[] {
  const found: T[] = [];
  these.forEach((item, id) => those.get(id) === item || found.push(item));
  return found;
}

const NOTHING: readonly never[] = [];

export type Mark<T> = readonly [all: readonly T[], leaving: readonly T[], left: readonly T[]];
