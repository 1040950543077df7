// Asking where things are: points, regions, overlaps, casts, and a character's move.

import { type Body, type Nearest, readNearest } from "./body.js";
import * as check from "./check.js";
import type { Core } from "./core.js";
import type { Loose, Pose, Region, Shape, Vec2, Vec2Like } from "./geometry.js";
import * as json from "./json.js";
import { numbersOf } from "./values.js";

/** What a query sees. */
export interface Filter {
  /** Only bodies on these layers. By default all. */
  mask?: number;
  /** A body to ignore, such as the one that is asking, or several. */
  exclude?: Body | readonly Body[];
  /** A `group` whose bodies to ignore. */
  exclude_group?: number;
  /** Whether sensors count. By default they don't. */
  sensors?: boolean;
  /** Whether casts hit the bounds. By default they do. */
  walls?: boolean;
  /** Whether casts pass through one-way shapes as a body would. By default those stop them from every side. */
  one_way?: boolean;
}

/** What a cast met. */
export interface CastHit {
  /** `null` for a wall. */
  readonly body: Body | null;
  /** One of the body's `shapes`. */
  readonly shape: Shape | null;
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
  /** For `moveCharacter`: the most force with which it pushes dynamic bodies, and weighs on one. By default 0. */
  push_force?: number;
}

/** How a character's move ended. */
export interface Slide {
  readonly position: Vec2;
  /** What it stands on. */
  readonly ground: CastHit | null;
  /** All that it met on the way. */
  readonly hits: readonly CastHit[];
}

const HIT_WORDS = 7;
const TRAITS = ["max_slope", "step_height", "snap", "push_force"] as const;

/** Tells the engine which filter the next query uses. */
function prepare(core: Core, filter: Filter = {}) {
  check.object("filter", filter, ["mask", "exclude", "exclude_group", "sensors", "walls", "one_way"]);
  const { mask = -1, exclude = [], exclude_group = 0, sensors = false, walls = true, one_way = false } = filter;
  core.engine.set_filter(
    check.bits("mask", mask),
    check.whole("exclude_group", exclude_group, 0xffffffff),
    check.boolean("sensors", sensors),
    check.boolean("walls", walls),
    check.boolean("one_way", one_way),
  );
  for (const body of (Array.isArray(exclude) ? exclude : [exclude]) as Body[])
    core.engine.exclude(core.bodyId(body, "exclude"));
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
    const body = core.bodies.maybe(words[at]);
    hits.push({
      body,
      shape: core.shapeOf(body, numbers[at + 6]),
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
export function castRayAll(core: Core, origin: Vec2Like, translation: Vec2Like, filter?: Filter): CastHit[] {
  const line = [...check.vector("origin", origin), ...check.vector("translation", translation)] as const;
  return readHits(core, prepare(core, filter).cast_ray_all(...line));
}

/** @internal */
export function nearest(core: Core, point: Vec2Like, within: number, filter?: Filter): Nearest | null {
  const words = prepare(core, filter).nearest(...check.vector("point", point), check.number("within", within));
  return words.length === 0 ? null : readNearest(words, core.bodies.get(words[0]));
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
  const traits = traitsOf(character);
  const [outline, ...motion] = [...placed(shape, pose), ...check.vector("translation", translation)];
  return readSlide(core, prepare(core, filter).move_and_slide(outline, Float64Array.from(motion), traits));
}

/** @internal */
export function moveCharacter(core: Core, body: Body, velocity: Vec2Like, character: Loose<Character>): Slide {
  const [x, y] = check.vector("velocity", velocity);
  return readSlide(core, core.engine.move_character(core.bodyId(body), x, y, traitsOf(character)));
}

function traitsOf(character: Loose<Character>): Float64Array {
  check.object("character", character, ["up", ...TRAITS]);
  const traits = TRAITS.map((trait) => check.optional(check.number, trait, character[trait]) ?? NaN);
  return Float64Array.of(...check.vector("up", character.up), ...traits);
}

function readSlide(core: Core, words: BigUint64Array): Slide {
  const [x, y, grounded] = numbersOf(words);
  const hits = readHits(core, words.subarray(3));
  return { position: [x, y], ground: grounded ? hits.pop()! : null, hits };
}
