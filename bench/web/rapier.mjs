// Rapier as WebAssembly with SIMD, with its default four iterations.
import R from "@dimforge/rapier2d-simd-compat";

// The package warns about its own call to its own loader.
const { warn } = console;
console.warn = () => {};
await R.init();
console.warn = warn;

const KINDS = { dynamic: "dynamic", static: "fixed", kinematic: "kinematicVelocityBased" };

function collider({ type, radius, size, offset, angle, a, b, points }) {
  if (type === "polygon") return R.ColliderDesc.convexPolyline(new Float32Array(points.flat()));
  if (type === "segment") return R.ColliderDesc.segment({ x: a[0], y: a[1] }, { x: b[0], y: b[1] });
  if (type === "circle") return R.ColliderDesc.ball(radius);
  if (type === "capsule") {
    const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    const upright = R.ColliderDesc.capsule(Math.hypot(dx, dy) / 2, radius);
    return upright.setTranslation(a[0] + dx / 2, a[1] + dy / 2).setRotation(Math.atan2(-dx, dy));
  }
  const box = R.ColliderDesc.cuboid(size[0] / 2, size[1] / 2);
  return box.setTranslation(...offset).setRotation(angle);
}

export function create({ gravity, restitution, friction, sleep, bodies, hinges }, dt) {
  const world = new R.World({ x: gravity[0], y: gravity[1] });
  world.timestep = dt;
  const added = bodies.map(({ kind, shapes, position, velocity, spin, density }) => {
    const description = R.RigidBodyDesc[KINDS[kind]]().setCanSleep(sleep).setAngvel(spin);
    const body = world.createRigidBody(description.setTranslation(...position).setLinvel(...velocity));
    for (const shape of shapes) {
      world.createCollider(collider(shape).setDensity(density).setRestitution(restitution).setFriction(friction), body);
    }
    return body;
  });
  const ground = world.createRigidBody(R.RigidBodyDesc.fixed());
  for (const { a, b, anchor } of hinges) {
    const local = ([x, y] = [0, 0]) => ({ x: anchor[0] - x, y: anchor[1] - y });
    const hinge = R.JointData.revolute(local(bodies[b]?.position), local(bodies[a].position));
    world.createImpulseJoint(hinge, added[b] ?? ground, added[a], true).setContactsEnabled(false);
  }
  const state = (body) => {
    const [p, v] = [body.translation(), body.linvel()];
    return { position: [p.x, p.y], angle: body.rotation(), velocity: [v.x, v.y], spin: body.angvel() };
  };
  return { step: () => world.step(), states: () => added.map(state) };
}
