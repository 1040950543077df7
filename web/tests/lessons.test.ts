// Pulleys and gears, fields, fluids, soft bodies and the energy account, as JavaScript has them.

import { type Body, World } from "carom";
import { expect, test } from "vitest";
import { ball, refusal } from "./support.js";

const round = { shape: { type: "circle", radius: 1 }, mass: 2 } as const;

test("a pulley has its wheels and its ratio, also once it is gone", () => {
  const world = new World({ gravity: [0, 10] });
  const [a, b] = [3, 1].map((mass, x) => world.add(ball(0.1, [x, 9], { mass })));
  const wheels = [
    [0, 0],
    [1, 0],
  ] as const;
  const rope = world.addJoint({ type: "pulley", a, b, anchor_a: a.position, anchor_b: b.position, wheels });
  world.run(1);
  expect(a.velocity[1]).toBeCloseTo(5, 3);
  expect(rope.reaction_force[1]).toBeCloseTo(-15, 3);
  expect(new World(world.toJSON()).joints[0].toJSON()).toMatchObject({ type: "pulley", wheels, ratio: 1, length: 18 });
  world.remove(a);
  expect([rope.type, rope.ratio, rope.wheels]).toEqual(["pulley", 1, wheels]);
});

test("a gear's ratio can be changed, and a rack rolls its pinion", () => {
  const world = new World();
  const [a, b, pinion] = [0, 2, 9].map((x) => world.add(ball(1, [x, 0])));
  world.addJoint({ type: "hinge", a, anchor: a.position, motor: { speed: 6, max_force: Infinity } });
  world.addJoint({ type: "hinge", a: b, anchor: b.position });
  const gear = world.addJoint({ type: "gear", a, b, anchor_a: a.position, anchor_b: b.position, ratio: 2 });
  world.addJoint({ type: "rack", a: pinion, anchor: pinion.position, axis: [1, 0], ratio: 1 });
  [gear.ratio, pinion.velocity] = [3, [3, 0]];
  world.run(1);
  expect(b.angular_velocity).toBeCloseTo(-2, 4);
  expect(pinion.angular_velocity).toBeCloseTo(2, 4);
  expect(refusal(() => (gear.ratio = 0)).field).toBe("ratio");
});

test("the fields between bodies can be set, and are saved", () => {
  const world = new World();
  const [a, b] = [0, 10].map((x) => world.add({ ...round, position: [x, 0] }));
  [world.gravitation, world.coulomb, a.charge, b.charge, a.attractor_strength] = [5, 2, 3, -1, 7];
  expect(world.energy.potential).toBeCloseTo((-2 * 3 - 5 * 2 * 2 - 7 * 2) / 10, 12);
  expect(world.toJSON()).toMatchObject({
    gravitation: 5,
    coulomb: 2,
    bodies: [{ charge: 3, attractor_strength: 7 }, {}],
  });
});

test("a fluid can be given to any body, changed, and taken away", () => {
  const world = new World();
  const air = world.add({ type: "static", shape: { type: "box", size: [99, 99] } });
  const leaf = world.add(round);
  air.fluid = { density: 5, flow: { x: 2, y: 0 }, linear_drag: 1 };
  expect([air.sensor, air.fluid]).toEqual([true, { density: 5, flow: [2, 0], linear_drag: 1 }]);
  world.run(3);
  expect(leaf.velocity[0]).toBeCloseTo(2, 6);
  expect(refusal(() => (air.fluid = { density: -1 })).field).toBe("fluid.density");
  air.fluid = undefined;
  expect(air.fluid).toBeUndefined();
});

test("a program that had these names for things of its own still has them", () => {
  const world = new World();
  const [body, other] = [0, 3].map((x) => world.add({ ...round, position: [x, 0] }));
  const joint = world.addJoint({ type: "hinge", a: body, anchor: [0, 0] });
  expect([body.charge, body.fluid]).toEqual([undefined, undefined]);
  const owned = [
    [body, { charge: "full", fluid: true, softBody: 1, attractorStrength: 2 }],
    [other, { charge: 0 }],
    [other, { charge: 5 }],
    [joint, { ratio: 3, wheels: "four" }],
    [world, { softBodies: [1], soft_bodies: [2], energyAccount: 3, energy_account: 4 }],
  ] as const;
  for (const [object, own] of owned) expect(Object.assign(object, own)).toMatchObject(own);
  world.run(1);
  expect(other.position).toEqual([3, 0]);
});

test("a soft body's parts and joints are the world's, and come and go with it", () => {
  const world = new World({ gravity: [0, 10] });
  const hook = world.add({ ...round, type: "static", position: [0, -2] });
  const before = world.snapshot();
  const blob = world.addSoftBody({
    type: "skin",
    name: "blob",
    body: round,
    pins: [{ point: [0, -1], body: hook }],
    data: 7,
  });
  expect([blob.type, blob.name, blob.data, blob.stiffness, blob.outlines.length]).toEqual(["skin", "blob", 7, 400, 1]);
  expect([world.bodies.length, world.joints.length, blob.joints.length]).toEqual([33, 65, 64]);
  const isSame = (found: unknown[], wanted: unknown) => found.every((each) => each === wanted);
  expect(
    isSame([world.findSoftBody("blob"), world.soft_bodies[0], world.softBodyOf(world.find("blob-3")!)], blob),
  ).toBe(true);
  expect(world.softBodyOf(hook)).toBeUndefined();

  blob.pressure = 50;
  blob.applyImpulse([4, 0]);
  expect([blob.pressure, blob.velocity[0].toFixed(9)]).toEqual([50, "2.000000000"]);
  const [during, parts] = [world.snapshot(), blob.parts];
  world.removeSoftBody(blob);
  expect([world.contains(blob), world.bodies, world.joints, world.soft_bodies]).toEqual([false, [hook], [], []]);
  expect(refusal(() => blob.area).field).toBe("soft_body");
  world.restore(during);
  expect(blob.parts.every((part: Body, place) => part === parts[place])).toBe(true);
  world.restore(before);
  expect(world.contains(blob)).toBe(false);
});

test("a scene hands data to its soft bodies and to the joints after theirs, and resumes with them", () => {
  const rope = { shape: { type: "segment", a: [0, 0], b: [4, 0] }, name: "rope" } as const;
  const world = new World({
    gravity: [0, 10],
    soft_bodies: [{ type: "rope", body: rope, segments: 4, data: "soft" }],
    joints: [{ type: "hinge", a: "rope-0", anchor: [0, 0], data: "pin" }],
  });
  expect([world.soft_bodies[0].data, ...world.joints.map(({ data }) => data)]).toEqual([
    "soft",
    ...Array<undefined>(3),
    "pin",
  ]);
  world.run(1);
  const resumed = World.parse(world.save());
  for (const each of [world, resumed]) each.run(1);
  expect([resumed.hash, resumed.soft_bodies[0].name]).toEqual([world.hash, "rope"]);
});

test("a soft body that is refused names the field, and adds nothing", () => {
  const world = new World();
  const fields = [
    refusal(() => world.addSoftBody({ type: "rope", body: round })),
    refusal(() => world.addSoftBody({ type: "skin", body: round, segments: 2 })),
    refusal(() => world.addSoftBody({ type: "skin", body: round, pins: [{ point: [0, 0], body: "nobody" }] })),
    refusal(() => world.addSoftBody({ type: "skin", body: { shape: { type: "circle", radius: -1 } } })),
  ].map(({ field }) => field);
  expect(fields).toEqual(["body.shape", "segments", "pins[0].body", "body.shape.radius"]);
  expect(world.bodies).toEqual([]);
});

test("the account is kept only while it is recorded, and a prediction leaves it alone", () => {
  const world = new World();
  const body = world.add({ ...round, velocity: [3, 0], linear_damping: 5 });
  expect(world.energy_account).toBeNull();
  world.record = ["energy"];
  world.predict(1, [body], () => (body.velocity = [9, 0]));
  world.run(5);
  expect(world.energy_account).toMatchObject({ start: 9, motors: 0, applied: 0, impacts: 0, friction: 0 });
  expect(world.energy_account!.damping).toBeCloseTo(9, 6);
});

test("the energies of the bodies add up to the world's", () => {
  const bodies = [
    {
      shape: { type: "circle", radius: 0.5 },
      position: [1, 2],
      velocity: [3, 1],
      angular_velocity: 2,
      gravity_scale: 0.5,
      acceleration: [1, 2],
    },
    { shape: { type: "box", size: [1, 2], offset: [1, 0] }, position: [9, 2], velocity: [0, 1], angular_velocity: 1 },
  ] as const;
  const attractors = [{ position: [0, 0], strength: 30, radius: 4 }] as const;
  for (const scene of [{ gravity: [1, 9], attractors }, { table: { gravity: 9 } }] as const) {
    const world = new World({ ...scene, bodies });
    world.run(0.2);
    const parts = world.bodies.map((body) => world.energyOf(body));
    for (const kind of ["kinetic", "potential", "total"] as const) {
      expect(parts[0][kind] + parts[1][kind]).toBeCloseTo(world.energy[kind], 9);
    }
  }
});
