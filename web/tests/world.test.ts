import { type Shape, World } from "carom";
import { expect, test } from "vitest";
import { ball, read, times } from "./support.js";

test("free flight is the parabola", () => {
  const world = new World({ gravity: [0, 10] });
  const body = world.add(ball(1, [0, 0], { velocity: [3, -4] }));
  times(120, () => world.step());
  expect([world.steps, world.time]).toEqual([120, expect.closeTo(2, 12)]);
  expect(body.position).toEqual([expect.closeTo(3 * 2, 10), expect.closeTo(-4 * 2 + (10 * 2 ** 2) / 2, 10)]);
});

test("energy and momentum are the sums of their formulas", () => {
  const world = new World({ bodies: [ball(1, [0, 5], { mass: 2, velocity: [3, 0], angular_velocity: 4 })] });
  const inertia = (2 * 1 ** 2) / 2;
  expect(world.bodies[0].inertia).toBeCloseTo(inertia, 12);
  expect(world.energy.kinetic).toBeCloseTo((2 * 3 ** 2) / 2 + (inertia * 4 ** 2) / 2, 12);
  expect(world.momentum).toEqual([6, 0]);
  expect(world.angular_momentum).toBeCloseTo(inertia * 4 - 5 * 6, 12);
});

test("every property of a body reads back what was assigned", () => {
  const values = {
    ...{ name: "球", color: "teal", user: 2 ** 53 - 1, radius: 3, position: [1, 2], angle: 0.5, velocity: [3, 4] },
    ...{ angular_velocity: 5, acceleration: [6, 7], mass: 8, restitution: 0.25, friction: 0.75, gravity_scale: -1 },
    ...{ rolling_resistance: 0.125, linear_damping: 1.5, angular_damping: 2.5, roll: [8, 9], sensor: true },
    ...{ one_way: [0, -1], surface_speed: 10, layers: 2 ** 31, mask: 5, fixed_rotation: true, type: "kinematic" },
    ...{ sprite: { image: "a", size: [1, -2], offset: [3, 4], angle: 5, frame: [6, 7, 8, 9] } },
    ...{ visible: false, draw_order: -1.5, shape: { type: "box", size: [1, 2] } },
  };
  const body = new World({ table: { gravity: 10 } }).add(ball(1, [0, 0]));
  for (const [key, value] of Object.entries(values)) {
    Object.assign(body, { [key]: value });
    expect(Reflect.get(body, key), key).toEqual(key === "mass" ? expect.closeTo(8, 12) : value);
  }
  for (const key of ["name", "color", "restitution", "friction", "one_way", "sprite"] as const) {
    body[key] = undefined;
    expect(body[key], key).toBeUndefined();
  }
  body.mask = ~1;
  expect(body.mask).toBe(2 ** 32 - 2);
});

test("every setting of a world reads back what was assigned, and is saved", () => {
  const settings = {
    title: "<b>标题</b>",
    view: { y: "up", background: "navy", min: [0, 0], max: [4, 3] },
    gravity: [1, 2],
    dt: 0.01,
    bounds: { min: [-5, -5], max: [5, 5], restitution: 0.5 },
    table: { gravity: 9.8, friction: 0.25, rolling_resistance: 0.125 },
    attractors: [{ position: [1, 1], strength: 3, radius: 0.5 }],
    sleep: false,
    record: ["touches", "sleep"],
  };
  const world = Object.assign(new World(), settings);
  expect(world.toJSON()).toMatchObject(settings);
  for (const [key, value] of Object.entries(settings)) expect(Reflect.get(world, key), key).toEqual(value);
  expect(Object.assign(world, { bounds: null, table: null })).toMatchObject({ bounds: null, table: null });
});

test("every shape reads back as it was given", () => {
  // prettier-ignore
  const points = [[0, 0], [4, 0], [4, 4], [2, 1], [0, 4]] as const;
  const shapes: Shape[] = [
    { type: "circle", radius: 1, offset: [1, 2] },
    { type: "box", size: [2, 3], corner_radius: 0.5, angle: 1 },
    { type: "capsule", a: [0, 0], b: [1, 0], radius: 0.5 },
    { type: "polygon", points },
    { type: "segment", a: [0, 0], b: [1, 1] },
    { type: "arc", radius: 2, from: 0.5, to: 2 },
    { type: "chain", points, closed: true },
  ];
  const body = new World().add({ shapes });
  expect([body.shapes, body.radius]).toEqual([shapes, undefined]);
  body.shapes = [{ type: "box", size: [2, 3] }];
  body.density = 2;
  expect(body.mass).toBeCloseTo(12, 12);
});

test("pushes follow Newton's second law", () => {
  const world = new World({ dt: 0.5 });
  const body = world.add(ball(2, [0, 0], { mass: 4 }));
  body.applyImpulse([8, 0], [0, 1]);
  body.applyAngularImpulse(16);
  expect([body.velocity[0], body.angular_velocity]).toEqual([expect.closeTo(2, 12), expect.closeTo((16 - 8) / 8, 12)]);
  body.applyForce([0, 8]);
  body.applyTorque(16);
  world.step();
  expect([body.velocity[1], body.angular_velocity]).toEqual([expect.closeTo(1, 9), expect.closeTo(2, 9)]);
});

test("an explosion pushes away only what is in reach", () => {
  const world = new World({ bodies: [ball(1, [-3, 0]), ball(1, [30, 0])] });
  world.explode([0, 0], 10, 5);
  expect(world.bodies.map((body) => Math.sign(body.velocity[0]))).toEqual([-1, 0]);
});

test("a body has one object, and the list survives removal while looping", () => {
  const world = new World({ bodies: [ball(1, [0, 0], { name: "first" })] });
  const row = world.addAll([{ ...ball(1, [3, 0]), repeat: { count: 3, step: [3, 0] } }]);
  expect(world.find("first")).toBe(world.bodies[0]);
  row.forEach((body, index) => expect(world.bodies[index + 1]).toBe(body));
  for (const body of world.bodies) world.remove(body);
  expect([world.bodies.length, world.contains(row[0]), world.find("first")]).toEqual([0, false, undefined]);
});

test("poses are the same array every frame, and are right after memory grows", () => {
  const world = new World({ bodies: [ball(1, [1, 2], { angle: 3, velocity: [60, 0] })] });
  world.step();
  const { poses } = world;
  world.step();
  expect(world.poses).toBe(poses);
  const size = poses.buffer.byteLength;
  const crowd = new World({ bodies: [{ ...ball(1, [0, 0]), repeat: { count: 100_000, step: [3, 0] } }] });
  expect(world.poses.buffer.byteLength).toBeGreaterThan(size);
  expect([...world.poses]).toEqual([expect.closeTo(3, 12), 2, 3]);
  expect([...world.velocities]).toEqual([60, 0, 0]);
  expect(crowd.poses[3 * 99_999]).toBe(3 * 99_999);
  crowd.dispose();
});

test("ragged frames give the states of plain steps, and poses lie between two steps", () => {
  const [ragged, plain] = [0, 1].map(() => World.parse(read("scenes/bouncing.json")));
  times(300, (frame) => ragged.advance(((frame * 7) % 11) / 400));
  times(ragged.steps, () => plain.step());
  expect(ragged.hash).toBe(plain.hash);

  const world = new World({ dt: 0.125, bodies: [ball(1, [0, 0], { velocity: [8, 0] })] });
  expect(world.advance(0.125 * 1.25)).toBe(1);
  expect(world.poses[0]).toBeCloseTo(0.25, 12);
  expect(world.bodies[0].interpolated_pose.position[0]).toBe(world.poses[0]);
});

test("statistics count the last step, and time it when asked", () => {
  const world = World.parse(read("scenes/pit.json"));
  world.timed = true;
  times(30, () => world.step());
  expect(world.stats.bodies).toBe(world.bodies.length);
  expect(world.stats.neighbours_seconds + world.stats.impacts_seconds).toBeGreaterThan(0);
});
