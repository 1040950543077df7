// Finds and opens the scene that a command was given: a file, standard input or a built-in one.

import { createReadStream, readFileSync, statSync } from "node:fs";
import { CaromError, World } from "carom";
import { codeOf, Failure, reasonOf } from "./failure.js";

/** The text, its copy in the module and the world must fit in WebAssembly's 4 GB together. */
const MAX_BYTES = 500_000_000;
const TOO_BIG = `it is too big: the limit is ${MAX_BYTES} bytes`;

const inScenes = (file: string) => new URL(`../../scenes/${file}`, import.meta.url);

/** The names of the built-in scenes. */
export function builtIn(): string[] {
  return readFileSync(inScenes("index.txt"), "utf8").trim().split(/\s+/);
}

/** A file comes before a built-in scene of the same name. */
export async function load(path: string): Promise<World> {
  const name = path === "-" ? "standard input" : path;
  const bytes = await read(path).catch((error: unknown) => {
    if (codeOf(error) !== "ENOENT") throw Failure.usage(`can't read ${name}: ${reasonOf(error)}`);
    throw Failure.usage(`there is no file ${name}: \`carom scenes\` lists the built-in scenes`);
  });
  try {
    return World.parse(bytes);
  } catch (error) {
    throw error instanceof CaromError ? Failure.usage(`${name}: ${error.message}`) : error;
  }
}

async function read(path: string): Promise<Uint8Array> {
  const file = path === "-" ? undefined : statSync(path, { throwIfNoEntry: false });
  if (!file?.isFile() && builtIn().includes(path)) return readFileSync(inScenes(`${path}.json`));
  if (file && file.size > MAX_BYTES) throw new Error(TOO_BIG);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of (path === "-" ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Error(TOO_BIG);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
