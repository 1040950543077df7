// Carom's npm package as `cargo xtask web` builds it, with its default settings.
import { World } from "../../web/dist/carom.js";

export function create({ gravity, room, restitution, friction, sleep, bodies, hinges }, dt) {
  const world = new World({ gravity, dt, sleep, ...(room && { bounds: { min: [0, 0], max: room } }) });
  const added = bodies.map(({ kind, shapes, position, velocity, spin, density }) =>
    world.add({ type: kind, shapes, position, velocity, angular_velocity: spin, density, restitution, friction }),
  );
  for (const { a, b, anchor } of hinges) world.addJoint({ type: "hinge", a: added[a], b: added[b], anchor });
  return {
    step: () => world.step(),
    states: () =>
      added.map((body) => ({
        position: body.position,
        angle: body.angle,
        velocity: body.velocity,
        spin: body.angular_velocity,
      })),
  };
}
