// How `carom/fetch` starts the WebAssembly module: from a file or a compiled module, when `init` is called.

import instantiate from "../../generated/carom_wasm.js";
import { BUILD, SECTION } from "../../generated/carom_wasm_build.js";
import { CaromError, refusal, term } from "../error.js";
import { compile, LoadFailure, type ModuleSource } from "./compile.js";

let memory: WebAssembly.Memory | undefined;
let loading: Promise<WebAssembly.Module> | undefined;

/** The module's memory, which all worlds share. */
export function start(): WebAssembly.Memory {
  if (!memory) throw refusal("not_ready");
  return memory;
}

/**
 * Loads the engine. Await it before making a world. By default it reads the `carom.wasm` beside this script.
 *
 * It gives the compiled module, which can be posted to a worker for its own `init`. Once a call has succeeded, later
 * ones give the same module and ignore their source. A call that fails rejects with a `CaromError`, and can be repeated.
 */
export function init(source?: ModuleSource | PromiseLike<ModuleSource>): Promise<WebAssembly.Module> {
  const given = Promise.resolve(source);
  // A source that is ignored, or is waiting its turn, must not count as an unhandled rejection.
  given.catch(() => {});
  loading = loading ? loading.catch(() => load(given)) : load(given);
  return loading;
}

async function load(source: Promise<ModuleSource | undefined>): Promise<WebAssembly.Module> {
  try {
    const module = await compile((await source) ?? new URL("../../generated/carom.wasm?no-inline", import.meta.url));
    checkBuild(module);
    ({ memory } = await instantiate({ module_or_path: module }));
    return module;
  } catch (cause) {
    if (cause instanceof CaromError) throw cause;
    const detail = cause instanceof Error ? cause.message : String(cause);
    const reason = cause instanceof LoadFailure ? cause.reason : term("host_error", { detail });
    throw Object.assign(refusal("load_failed", "source", { reason }), { cause });
  }
}

/** The module of another build may well link, and then take this script's numbers to mean something else. */
function checkBuild(module: WebAssembly.Module): void {
  const section = WebAssembly.Module.customSections(module, SECTION).at(0);
  const build = section && new TextDecoder().decode(section);
  if (build === BUILD) return;
  const needed = BUILD;
  throw new LoadFailure(build ? term("other_build", { build, needed }) : term("other_module", { needed }));
}
