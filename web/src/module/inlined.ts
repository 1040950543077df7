// How `carom` starts the WebAssembly module. It is inlined and compiled on first use, so that this entry needs no init
// call, no top-level await, no request and no bundler settings.
//
// The rest of the package imports `start` from "#module", which each bundle points at this file or at fetched.ts.

import { initSync } from "../../generated/carom_wasm.js";
import encoded from "../../generated/carom_wasm_base64.js";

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
