// A moment of a world, to go back to.

import type { Memento } from "../generated/carom_wasm.js";
import * as check from "./check.js";
import type { Checkpoint, Core } from "./core.js";
import { refusal, term } from "./error.js";

interface Held {
  readonly core: Core;
  readonly memento: Memento;
  checkpoint: Checkpoint;
}

/** A moment of one world, made by `world.snapshot` for `world.restore`. */
export class Snapshot {
  #held: Held | undefined;

  private constructor(core: Core) {
    this.#held = { core, memento: core.engine.snapshot(), checkpoint: core.checkpoint() };
  }

  /** Gives the memory back now. Without this, the garbage collector does it some time after the last use. */
  dispose(): void {
    this.#held?.memento.free();
    this.#held = undefined;
  }

  /** @internal */
  static take(core: Core, into?: Snapshot): Snapshot {
    if (into === undefined) return new Snapshot(core);
    const held = Snapshot.#open(core, into);
    core.engine.snapshot_into(held.memento);
    held.checkpoint = core.checkpoint();
    return into;
  }

  /** @internal */
  static restore(core: Core, snapshot: Snapshot): void {
    const { memento, checkpoint } = Snapshot.#open(core, snapshot);
    core.restore(checkpoint, () => core.engine.restore(memento));
  }

  static #open(core: Core, snapshot: Snapshot): Held {
    if (!(snapshot instanceof Snapshot)) throw check.notA("snapshot", "Snapshot", snapshot);
    if (!snapshot.#held) throw refusal("disposed", "snapshot", { subject: term("snapshot") });
    if (snapshot.#held.core !== core) throw refusal("foreign_snapshot", "snapshot");
    return snapshot.#held;
  }
}
