// A moment of a world, to go back to.

import type { Memento } from "../generated/carom_wasm.js";
import * as check from "./check.js";
import type { Checkpoint, Core } from "./core.js";
import { CaromError } from "./error.js";

/** A moment of one world, made by `world.snapshot` for `world.restore`. */
export class Snapshot {
  readonly #core: Core;
  readonly #memento: Memento;
  #checkpoint: Checkpoint;

  private constructor(core: Core) {
    this.#core = core;
    this.#memento = core.engine.snapshot();
    this.#checkpoint = core.checkpoint();
  }

  /** @internal */
  static take(core: Core, into?: Snapshot): Snapshot {
    if (into === undefined) return new Snapshot(core);
    Snapshot.#check(core, into);
    core.engine.snapshot_into(into.#memento);
    into.#checkpoint = core.checkpoint();
    return into;
  }

  /** @internal */
  static restore(core: Core, snapshot: Snapshot): void {
    Snapshot.#check(core, snapshot);
    core.engine.restore(snapshot.#memento);
    core.restore(snapshot.#checkpoint);
  }

  static #check(core: Core, snapshot: Snapshot): void {
    if (!(snapshot instanceof Snapshot)) throw check.wrong("snapshot", "a Snapshot", snapshot);
    if (snapshot.#core !== core) throw new CaromError("this snapshot is of another world", "snapshot");
  }
}
