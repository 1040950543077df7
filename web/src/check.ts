// Checks of type, for callers without TypeScript. WebAssembly would turn "5" into 5 and null into 0 without a word.
// Ranges are the engine's to check. Each check hands back the value that passed it.

import { type CaromError, type Phrase, refusal, term, type Word } from "./error.js";
import type { Loose, Region, Vec2 } from "./geometry.js";

/** The error for a value of the wrong type. */
export function wrong(field: string, expected: Word | Phrase, value: unknown): CaromError {
  if (typeof expected === "string") expected = term(expected);
  return refusal("wrong_argument", field, { expected, found: describe(value) });
}

/** The error for a value that is not of one of the package's classes. */
export function notA(field: string, name: string, value: unknown): CaromError {
  return wrong(field, term("instance", { class: name }), value);
}

function describe(value: unknown): Phrase {
  if (typeof value === "string") return term("given_text", { given: JSON.stringify(value.slice(0, 40)) });
  if (typeof value === "function") return term("function");
  if (typeof value === "bigint") return term("given_bigint", { given: String(value) });
  if (Array.isArray(value)) return term("given_list", { length: value.length });
  return typeof value === "object" && value !== null ? term("object") : term("literal", { given: String(value) });
}

export function number(field: string, value: unknown): number {
  if (typeof value !== "number" || !Number.isFinite(value)) throw wrong(field, "finite_number", value);
  return value;
}

/** A number that may be infinite, which means no limit. */
export function limit(field: string, value: unknown): number {
  return value === Infinity || value === -Infinity ? value : number(field, value);
}

export function whole(field: string, value: unknown, max: number): number {
  if (typeof value !== "number" || !Number.isInteger(value) || value < 0 || value > max) {
    throw wrong(field, term("whole_up_to", { max }), value);
  }
  return value;
}

/** A set of 32 layers. JavaScript's `~` and `<<` give them as signed numbers, so those pass too. */
export function bits(field: string, value: unknown): number {
  const signed = typeof value === "number" && value === (value | 0);
  return whole(field, signed ? value >>> 0 : value, 0xffffffff);
}

export function boolean(field: string, value: unknown): boolean {
  if (typeof value !== "boolean") throw wrong(field, "boolean", value);
  return value;
}

export function text(field: string, value: unknown): string {
  if (typeof value !== "string") throw wrong(field, "text", value);
  return value;
}

export function callback<T>(field: string, value: T): T {
  if (typeof value !== "function") throw wrong(field, "function", value);
  return value;
}

export function list<T>(field: string, value: readonly T[]): readonly T[] {
  if (!Array.isArray(value)) throw wrong(field, "list", value);
  return value as readonly T[];
}

/** Whether a value is meant as `{ x, y }`. Those of other libraries may have more, or inherit them. */
export function hasXY(value: unknown): value is { x: unknown; y: unknown } {
  return typeof value === "object" && value !== null && "x" in value && "y" in value;
}

/** Whether a value is an object of no class. */
export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  // A plain object of any window has no prototype, or one that has none.
  const prototype = Object.getPrototypeOf(value) as object | null;
  return !prototype || !Object.getPrototypeOf(prototype);
}

export function vector(field: string, value: unknown, each = number): Vec2 {
  const pair = (Array.isArray(value) || ArrayBuffer.isView(value) ? value : []) as ArrayLike<unknown>;
  if (pair.length === 2) return [each(field, pair[0]), each(field, pair[1])];
  if (hasXY(value)) return [each(field, value.x), each(field, value.y)];
  throw wrong(field, "vector", value);
}

export function oneOf<T extends string>(field: string, value: T, choices: readonly T[]): T {
  if (!choices.includes(value)) throw wrong(field, term("one_of", { known: choices }), value);
  return value;
}

/** An object with no fields but those `known`, if they are given. */
export function object<T extends object>(field: string, value: T, known?: readonly (keyof T & string)[]): T {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw wrong(field, "object", value);
  const stranger = known && Object.keys(value).find((key) => !(known as readonly string[]).includes(key));
  if (known && stranger !== undefined) {
    throw refusal("unknown_option", `${field}.${stranger}`, { fields: known });
  }
  return value;
}

export function region(field: string, value: Loose<Region>): Region {
  const { min, max } = object(field, value);
  return { min: vector(`${field}.min`, min), max: vector(`${field}.max`, max) };
}

/** Checks a value unless it is `undefined` or `null`, which both mean unset. */
export function optional<V, T>(check: (field: string, value: V) => T, field: string, value: V | null | undefined) {
  return value === undefined || value === null ? undefined : check(field, value);
}
