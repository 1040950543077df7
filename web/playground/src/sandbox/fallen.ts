// Finds the bodies that have fallen out of a world with no walls. They gain speed for ever, and on a plot they would
// soon dwarf everything that can still be seen.
import type { Body, Region, Vec2, World } from "carom";
import { partsOf, wholeOf, type Thing } from "../things";
import { add, clamp, dot, scale, subtract } from "../vector";

/** A body has fallen once it is this part of the scene's size beyond its edge. */
const MARGIN = 0.25;

/** The things that are past `home` and everything fixed, are pulled further out, and hang from nothing. */
export function fallenBodies(world: World, home: Region, fixed: readonly Body[]): Thing[] {
  if (world.bounds) return [];
  const near = withMargin(home);
  const { poses, gravity } = world;
  const outside = world.bodies.filter((_, at) => beyond(near, [poses[3 * at], poses[3 * at + 1]]).some(Boolean));
  if (outside.length === 0) return [];

  const reach = fixed.map((body) => body.bounding_box).reduce(union, near);
  const held = tethered(world);
  const falling = outside.filter((body) => {
    if (body.type !== "dynamic" || held.has(body)) return false;
    return dot(add(scale(gravity, body.gravity_scale), body.acceleration), beyond(reach, body.position)) > 0;
  });
  // A soft body has fallen once all of it has.
  const gone = new Set(falling);
  const wholes = new Set(falling.map((body) => wholeOf(body, world)));
  return [...wholes].filter((thing) => partsOf(thing).every((part) => gone.has(part)));
}

/** The bodies that joints tie, directly or through others, to something that can't fall. */
function tethered({ joints }: World): Set<Body | null> {
  const neighbours = new Map<Body | null, (Body | null)[]>();
  const link = (from: Body | null, to: Body | null) => neighbours.get(from)?.push(to) ?? neighbours.set(from, [to]);
  for (const { a, b } of joints) {
    link(a, b);
    link(b, a);
  }
  const found = new Set([...neighbours.keys()].filter((body) => body?.type !== "dynamic"));
  for (const body of found) for (const next of neighbours.get(body)!) found.add(next);
  return found;
}

/** From the nearest point of a region to a point. */
function beyond({ min, max }: Region, [x, y]: Vec2): Vec2 {
  return [x - clamp(x, min[0], max[0]), y - clamp(y, min[1], max[1])];
}

function withMargin({ min, max }: Region): Region {
  const margin = scale(subtract(max, min), MARGIN);
  return { min: subtract(min, margin), max: add(max, margin) };
}

function union(a: Region, b: Region): Region {
  return {
    min: [Math.min(a.min[0], b.min[0]), Math.min(a.min[1], b.min[1])],
    max: [Math.max(a.max[0], b.max[0]), Math.max(a.max[1], b.max[1])],
  };
}
