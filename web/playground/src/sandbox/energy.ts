// One body's part of `world.energy`, which the engine gives only as a sum.
//
//   kinetic   = ½ m v² + ½ I ω², and ½ (⅖ m) roll² for a ball on a table
//   potential = m s (−g · c + the attractors' potential at c) − m a · c
//
// where c is the centre of mass, s the gravity scale and a the body's own acceleration. The energy of a spring, of
// buoyancy, and of gravity or charge between bodies belongs to no one body.
import type { Attractor, Body, Vec2, World } from "carom";
import { sum } from "d3-array";
import { partsOf, type Thing } from "../things";
import { distance, dot } from "../vector";

/** A solid sphere's I / (m r²). */
const SPHERE_GYRATION = 2 / 5;

interface Energies {
  kinetic: number;
  potential: number;
}

export function energyOf(thing: Thing, world: World): Energies {
  const parts = partsOf(thing).map((part) => rigidEnergy(part, world));
  return { kinetic: sum(parts, (it) => it.kinetic), potential: sum(parts, (it) => it.potential) };
}

function rigidEnergy(body: Body, world: World): Energies {
  if (body.type !== "dynamic") return { kinetic: 0, potential: 0 };
  const { mass, velocity, roll, center_of_mass: center } = body;
  const rolling = world.table && body.radius ? SPHERE_GYRATION * dot(roll, roll) : 0;
  const attracted = sum(world.attractors, (it) => potentialOf(it, center, body.radius ?? 0));
  return {
    kinetic: (mass * (dot(velocity, velocity) + rolling) + body.inertia * body.angular_velocity ** 2) / 2,
    potential: mass * (body.gravity_scale * (attracted - dot(world.gravity, center)) - dot(body.acceleration, center)),
  };
}

/** −strength / distance, which levels off inside the attractor or the body as it does inside a uniform sphere. */
function potentialOf({ position, strength, radius = 0 }: Attractor, point: Vec2, bodyRadius: number): number {
  const apart = distance(position, point);
  const outer = Math.max(apart, radius, bodyRadius);
  return outer && (-strength / outer) * (1.5 - 0.5 * (apart / outer) ** 2);
}
