// One object for each body or joint, so that they compare with === and work as keys.

import { CaromError } from "./error.js";

/** The engine's word for no body or no joint. */
const NONE = 2n ** 64n - 1n;

interface Source<T> {
  create(id: bigint): T;
  exists(id: bigint): boolean;
  ids(): BigUint64Array;
}

/** The objects for one world's bodies, or for its joints. They are made when first asked for. */
export class Handles<T extends { readonly id: bigint }> {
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
      (this.#source.exists(id) ? this.#live : this.#left).set(id, item);
    }
    return item;
  }

  maybe(id: bigint): T | null {
    return id === NONE ? null : this.get(id);
  }

  has(item: T): boolean {
    return this.#live.get(item.id) === item;
  }

  /** The id of something that must be in this world. */
  idOf(item: T, field: string, noun: string): bigint {
    if (this.has(item)) return item.id;
    throw new CaromError(`this ${noun} is not in the world: it was removed, or belongs to another`, field);
  }

  added(id: bigint): T {
    const item = this.#source.create(id);
    this.#live.set(id, item);
    this.#list = undefined;
    return item;
  }

  removed(item: T): void {
    this.#live.delete(item.id);
    this.#leaving.set(item.id, item);
    this.#list = undefined;
  }

  /** Finds out what the engine has removed by itself. */
  prune(): void {
    const kept = new Set(this.#source.ids());
    for (const item of this.#live.values()) if (!kept.has(item.id)) this.removed(item);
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

  restore([all, leaving, left]: Mark<T>): void {
    const byId = (items: readonly T[]) => new Map(items.map((item) => [item.id, item]));
    if (all !== this.#list) this.#live = byId(all);
    if (leaving.length + this.#leaving.size > 0) this.#leaving = byId(leaving);
    if (left.length + this.#left.size > 0) this.#left = byId(left);
    this.#list = all;
  }
}

const NOTHING: readonly never[] = [];

export type Mark<T> = readonly [all: readonly T[], leaving: readonly T[], left: readonly T[]];
