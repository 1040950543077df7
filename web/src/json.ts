// Plain objects to and from the text that the engine's scene reader and writer use.

import * as check from "./check.js";
import { refusal } from "./error.js";

/** Deeper than any scene: an object this deep contains itself. */
const MAX_DEPTH = 16;
/** The places that hold an object with fields of its own. Anywhere else, one with an `x` and a `y` is a pair. */
const NO_PAIR =
  /(^|\.)(|view|bounds|table|attractors|bodies|shapes?|sprite|fill|repeat|joints|motor|pair_rules|fluid|soft_bodies|body|pins)(\[\d+\])?$/;
/** The places that may hold minus and plus infinity, which a scene spells as null. */
const UNLIMITED = [/limits\[0\]$/, /(limits\[1\]|max_force|max_torque)$/];

/**
 * Like `JSON.stringify`, which would turn NaN into null, lose the sign of zero and write typed arrays as objects.
 * `path` is where the value sits, for errors.
 */
export function write(value: unknown, path = "", depth = 0): string {
  if ((value === Infinity || value === -Infinity) && UNLIMITED[Number(value > 0)].test(path)) return "null";
  if (typeof value === "number") return Object.is(value, -0) ? "-0.0" : String(check.number(path, value));
  if (typeof value === "string" || typeof value === "boolean" || value === null) return JSON.stringify(value);
  if (typeof value !== "object") throw check.wrong(path, "plain_data", value);
  if (depth > MAX_DEPTH) throw refusal("endless_object", path);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const items = Array.from(value as ArrayLike<unknown>, (item, index) => write(item, `${path}[${index}]`, depth + 1));
    return `[${items.join()}]`;
  }
  if (check.hasXY(value) && !NO_PAIR.test(path)) {
    return `[${write(value.x, `${path}.x`)},${write(value.y, `${path}.y`)}]`;
  }
  if ("toJSON" in value && typeof value.toJSON === "function") {
    return write((value as { toJSON(): unknown }).toJSON(), path, depth + 1);
  }
  const fields: string[] = [];
  for (const [key, item] of Object.entries(value)) {
    if (item === undefined) continue;
    const at = path ? `${path}.${key}` : key;
    const isBits = key === "layers" || key === "mask";
    fields.push(`${JSON.stringify(key)}:${isBits ? check.bits(at, item) : write(item, at, depth + 1)}`);
  }
  return `{${fields.join()}}`;
}

/** Parses into frozen objects: they are copies, so a write to one should fail, not vanish. */
export function read<T>(text: string): T {
  return JSON.parse(text, (_, value: unknown) => Object.freeze(value)) as T;
}

/** Reads a text that seldom changes. */
export class Reader<T> {
  #last: { text: string; value: T } | undefined;

  read(text: string): T {
    if (this.#last?.text !== text) this.#last = { text, value: read<T>(text) };
    return this.#last.value;
  }
}
