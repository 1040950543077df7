// Finds room for a jelly. A rigid body is eased out of what it overlaps, but a skin's beads would be pushed out on
// opposite sides of it, and fling it about.
import type { Vec2, World } from "carom";
import { add, clamp, polar } from "../vector";

/** The places tried lie on a sunflower's spiral, which covers a disc evenly: so many, out to so many radii. */
const SEARCH = { places: 100, radii: 4 };
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The place nearest to `wanted` where a circle is clear of everything now, and if possible at the start too. */
export function clearing(wanted: Vec2, radius: number, now: World, start: World): Vec2 {
  const { bounds } = now;
  const places = Array.from({ length: SEARCH.places }, (_, turn): Vec2 => {
    const place = add(wanted, polar(turn * GOLDEN_ANGLE, SEARCH.radii * radius * Math.sqrt(turn / SEARCH.places)));
    const within = (axis: 0 | 1) =>
      bounds ? clamp(place[axis], bounds.min[axis] + radius, bounds.max[axis] - radius) : place[axis];
    return [within(0), within(1)];
  });
  const clearIn = (world: World) => (position: Vec2) =>
    world.overlapping({ type: "circle", radius }, { position }).length === 0 &&
    !world.soft_bodies.some((soft) => soft.covers(position));
  const clear = places.filter(clearIn(now));
  return clear.find(clearIn(start)) ?? clear.at(0) ?? places[0];
}
