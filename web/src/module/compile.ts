// Turns whatever `init` was given into a compiled module.

import * as check from "../check.js";
import { type Phrase, term } from "../error.js";

/** An address, a response, the bytes of `carom.wasm`, or the compiled module. */
export type ModuleSource = string | URL | Response | ArrayBuffer | ArrayBufferView | WebAssembly.Module;

/** The part of Node's `process` that reaches its files with no import for a bundler to trip on. */
interface NodeProcess {
  getBuiltinModule?(name: "node:fs/promises"): { readFile(file: URL): Promise<BufferSource> };
}

/** Why there is no module. `init` makes it the `cause` of its error. */
export class LoadFailure extends Error {
  readonly reason: Phrase;

  constructor(reason: Phrase, options?: ErrorOptions) {
    super(reason.english, options);
    this.reason = reason;
  }
}

export async function compile(source: ModuleSource): Promise<WebAssembly.Module> {
  // To TypeScript every value is a `WebAssembly.Module`, whose type is empty, so that test comes last.
  if (typeof source === "string" || source instanceof URL) return compileAddress(String(source));
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return WebAssembly.compile(source as BufferSource);
  if (typeof Response === "function" && source instanceof Response) return compileResponse(source);
  if (source instanceof WebAssembly.Module) return source;
  throw check.wrong("source", "module_source", source);
}

async function compileAddress(address: string): Promise<WebAssembly.Module> {
  const { process } = globalThis as { process?: NodeProcess };
  // Node's `fetch` reads no files.
  const files = address.startsWith("file:") ? process?.getBuiltinModule?.("node:fs/promises") : undefined;
  if (files) return WebAssembly.compile(await files.readFile(new URL(address)));
  const response = await fetch(address).catch((cause: Error) => {
    throw new LoadFailure(term("unreachable", { address, detail: cause.message }), { cause });
  });
  return compileResponse(response);
}

async function compileResponse(response: Response): Promise<WebAssembly.Module> {
  const name = response.url ? term("response_from", { address: response.url }) : term("unnamed_response");
  const type = response.headers.get("content-type");
  if (!response.ok) throw new LoadFailure(term("bad_status", { response: name, status: response.status }));
  // Many servers answer for a missing file with their front page.
  if (type?.startsWith("text/html")) throw new LoadFailure(term("html_page", { response: name }));
  // Only this exact type may be compiled while it downloads.
  if (type === "application/wasm" && "compileStreaming" in WebAssembly) return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}
