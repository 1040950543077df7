// Asking where things are: points, regions, overlaps, casts, and a character's move.

import type { Body } from "./body.js";
import * as check from "./check.js";
import type { Core } from "./core.js";
import { numbersOf } from "./events.js";
import type { Loose, Pose, Region, Shape, Vec2, Vec2Like } from "./geometry.js";
import * as json from "./json.js";

/** What a query sees. */
export interface Filter {
  /** Only bodies on these layers. By default all. */
  mask?: number;
  /** A body to ignore, such as the one that is asking. */
  exclude?: Body;
  /** Whether sensors count. By default they don't. */
  sensors?: boolean;
  /** Whether casts hit the bounds. By default they do. */
  walls?: boolean;
}

/** What a cast met. */
export interface CastHit {
  /** `null` for a wall. */
  readonly body: Body | null;
  readonly point: Vec2;
  /** Out of what was hit. */
  readonly normal: Vec2;
  /** How much of the translation was made, from 0 to 1. */
  readonly fraction: number;
}

/** How a character gets about. */
export interface Character {
  /** The direction away from the ground. */
  up: Vec2;
  /** The steepest ground, in radians. By default 45°. */
  max_slope?: number;
  /** The highest step that it walks up. */
  step_height?: number;
  /** How far down it follows the ground. */
  snap?: number;
}

/** How a character's move ended. */
export interface Slide {
  readonly position: Vec2;
  /** What it stands on. */
  readonly ground: CastHit | null;
  /** All that it met on the way. */
  readonly hits: readonly CastHit[];
}

const HIT_WORDS = 6;

/** Tells the engine which filter the next query uses. */
function prepare(core: Core, filter: Filter = {}) {
  const known = ["mask", "exclude", "sensors", "walls"] as const;
  const { mask = -1, exclude, sensors = false, walls = true } = check.object("filter", filter, known);
  const excluded = exclude === undefined ? exclude : core.bodyId(exclude, "exclude");
  core.engine.set_filter(
    check.bits("mask", mask),
    excluded,
    check.boolean("sensors", sensors),
    check.boolean("walls", walls),
  );
  return core.engine;
}

function placed(shape: Loose<Shape>, pose: Partial<Loose<Pose>>): [shape: string, x: number, y: number, angle: number] {
  // A `Body` is a pose too, so other fields are welcome.
  const { position = [0, 0], angle = 0 } = check.object("pose", pose);
  return [json.write(shape, "shape"), ...check.vector("position", position), check.number("angle", angle)];
}

function readBodies(core: Core, ids: BigUint64Array): Body[] {
  return Array.from(ids, (id) => core.bodies.get(id));
}

function readHits(core: Core, words: BigUint64Array): CastHit[] {
  const numbers = numbersOf(words);
  const hits: CastHit[] = [];
  for (let at = 0; at < words.length; at += HIT_WORDS) {
    hits.push({
      body: core.bodies.maybe(words[at]),
      point: [numbers[at + 2], numbers[at + 3]],
      normal: [numbers[at + 4], numbers[at + 5]],
      fraction: numbers[at + 1],
    });
  }
  return hits;
}

/** @internal */
export function bodiesAt(core: Core, point: Vec2Like, filter?: Filter): Body[] {
  return readBodies(core, prepare(core, filter).bodies_at(...check.vector("point", point)));
}

/** @internal */
export function bodiesIn(core: Core, region: Loose<Region>, filter?: Filter): Body[] {
  const { min, max } = check.region("region", region);
  return readBodies(core, prepare(core, filter).bodies_in(...min, ...max));
}

/** @internal */
export function overlapping(core: Core, shape: Loose<Shape>, pose: Partial<Loose<Pose>>, filter?: Filter): Body[] {
  return readBodies(core, prepare(core, filter).overlapping(...placed(shape, pose)));
}

/** @internal */
export function castRay(core: Core, origin: Vec2Like, translation: Vec2Like, filter?: Filter): CastHit | null {
  const words = prepare(core, filter).cast_ray(
    ...check.vector("origin", origin),
    ...check.vector("translation", translation),
  );
  return readHits(core, words).at(0) ?? null;
}

/** @internal */
export function castShape(
  core: Core,
  shape: Loose<Shape>,
  pose: Partial<Loose<Pose>>,
  translation: Vec2Like,
  filter?: Filter,
) {
  const words = prepare(core, filter).cast_shape(...placed(shape, pose), ...check.vector("translation", translation));
  return readHits(core, words).at(0) ?? null;
}

/** @internal */
export function moveAndSlide(
  core: Core,
  shape: Loose<Shape>,
  pose: Partial<Loose<Pose>>,
  translation: Vec2Like,
  character: Loose<Character>,
  filter?: Filter,
): Slide {
  const traits = ["max_slope", "step_height", "snap"] as const;
  check.object("character", character, ["up", ...traits]);
  const [outline, ...numbers] = placed(shape, pose);
  numbers.push(...check.vector("translation", translation), ...check.vector("up", character.up));
  numbers.push(...traits.map((trait) => check.optional(check.number, trait, character[trait]) ?? NaN));
  const words = prepare(core, filter).move_and_slide(outline, Float64Array.from(numbers));
  const [x, y, grounded] = numbersOf(words);
  const hits = readHits(core, words.subarray(3));
  return { position: [x, y], ground: grounded ? hits.pop()! : null, hits };
}
