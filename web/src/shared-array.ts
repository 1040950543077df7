// Views of the module's memory.

import { start } from "#module";

/** An array of the engine's, read in place. */
export class SharedArray {
  #view = new Float64Array(0);

  /** The same view as last time, unless the array has moved or the memory has grown, which empties all views. */
  at(address: number, length: number): Float64Array {
    if (this.#view.length !== length || (length > 0 && this.#view.byteOffset !== address)) {
      this.#view = length > 0 ? new Float64Array(start().buffer, address, length) : new Float64Array(0);
    }
    return this.#view;
  }
}
