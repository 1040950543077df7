// Starts the WebAssembly module. It is inlined and compiled on first use, so that the package needs no init call,
// no top-level await, no request and no bundler settings.

import { initSync } from "../generated/carom_wasm.js";
import encoded from "../generated/carom_wasm_base64.js";

let memory: WebAssembly.Memory | undefined;

/** The module's memory, which all worlds share. */
export function start(): WebAssembly.Memory {
  if (!memory) {
    const text = atob(encoded);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    memory = initSync({ module: bytes }).memory;
  }
  return memory;
}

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
