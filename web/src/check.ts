// Checks of type, for callers without TypeScript. WebAssembly would turn "5" into 5 and null into 0 without a word.
// Ranges are the engine's to check. Each check hands back the value that passed it.

import { CaromError } from "./error.js";
import type { Loose, Region, Vec2 } from "./geometry.js";

/** The error for a value of the wrong type. */
export function wrong(field: string, expected: string, value: unknown): CaromError {
  return new CaromError(`${field} must be ${expected}, but is ${describe(value)}`, field);
}

function describe(value: unknown): string {
  if (typeof value === "string") return `the text ${JSON.stringify(value.slice(0, 40))}`;
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `the BigInt ${value}`;
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function number(field: string, value: unknown): number {
  if (typeof value !== "number" || !Number.isFinite(value)) throw wrong(field, "a finite number", value);
  return value;
}

/** A number that may be infinite, which means no limit. */
export function limit(field: string, value: unknown): number {
  return value === Infinity || value === -Infinity ? value : number(field, value);
}

export function whole(field: string, value: unknown, max: number): number {
  if (typeof value !== "number" || !Number.isInteger(value) || value < 0 || value > max) {
    throw wrong(field, `a whole number from 0 to ${max}`, value);
  }
  return value;
}

/** A set of 32 layers. JavaScript's `~` and `<<` give them as signed numbers, so those pass too. */
export function bits(field: string, value: unknown): number {
  const signed = typeof value === "number" && value === (value | 0);
  return whole(field, signed ? value >>> 0 : value, 0xffffffff);
}

export function boolean(field: string, value: unknown): boolean {
  if (typeof value !== "boolean") throw wrong(field, "true or false", value);
  return value;
}

export function text(field: string, value: unknown): string {
  if (typeof value !== "string") throw wrong(field, "text", value);
  return value;
}

export function callback<T>(field: string, value: T): T {
  if (typeof value !== "function") throw wrong(field, "a function", value);
  return value;
}

export function list<T>(field: string, value: readonly T[]): readonly T[] {
  if (!Array.isArray(value)) throw wrong(field, "a list", value);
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
  throw wrong(field, "a list of two numbers, or { x, y }", value);
}

export function oneOf<T extends string>(field: string, value: T, choices: readonly T[]): T {
  if (!choices.includes(value)) throw wrong(field, `one of ${choices.join(", ")}`, value);
  return value;
}

/** An object with no fields but those `known`, if they are given. */
export function object<T extends object>(field: string, value: T, known?: readonly (keyof T & string)[]): T {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw wrong(field, "an object", value);
  const stranger = known && Object.keys(value).find((key) => !(known as readonly string[]).includes(key));
  if (known && stranger !== undefined) {
    const path = `${field}.${stranger}`;
    throw new CaromError(`${path} is not a field: the fields are ${known.join(", ")}`, path);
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
