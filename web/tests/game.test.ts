// What a game asks of the package beyond colliding bodies. The physics of each is tested in the engine's own tests.

import { atan2, type Body, type BodyDefinition, cos, type Loose, type Shape, sin, type Vec2, World } from "carom";
import { expect, test } from "vitest";
import { ball, read, refusal, times } from "./support.js";

const UP: Vec2 = [0, 1];
const near = (...numbers: number[]) => numbers.map((number) => expect.closeTo(number, 3) as number);
const box = (x: number, y: number, rest: Loose<BodyDefinition> = {}): Loose<BodyDefinition> => ({
  shape: { type: "box", size: [1, 1] },
  position: [x, y],
  ...rest,
});

/** Gravity, and a floor whose top is at 0. */
function yard() {
  const world = new World({ gravity: [0, -10] });
  return { world, floor: world.add({ type: "static", shape: { type: "box", size: [200, 2] }, position: [0, -1] }) };
}

/** A static row of bricks, each with its place as its `user`. */
function row(world: World, count: number): Body {
  const shapes = Array.from({ length: count }, (_, user): Shape => ({
    type: "box",
    size: [1, 1],
    offset: [2 * user, 0],
    user,
  }));
  return world.add({ type: "static", shapes });
}

test("a sleeping stack's contacts carry its weight, and name the bodies and the shapes", () => {
  const { world, floor } = yard();
  const [lower, upper] = [world.add(box(0, 0.5, { mass: 2 })), world.add(box(0, 1.5, { mass: 3 }))];
  expect(world.run(3)).toBe(180);
  expect(lower.sleeping).toBe(true);
  const [under, over] = lower.contacts;
  expect([under.other, over.other]).toEqual([floor, upper]);
  expect(under.shape).toBe(lower.shape);
  expect(under.other_shape).toBe(floor.shape);
  expect([under.normal_impulse / world.dt, over.impulse[1] / world.dt]).toEqual(near(50, -30));
  expect([...under.normal, ...under.point]).toEqual(near(0, 1, 0, 0));
  expect(upper.ground(UP)?.other).toBe(lower);
  expect(upper.ground([1, 0])).toBeNull();
});

test("with impulses recorded, a tilted plank's contacts add up to its change of momentum", () => {
  const { world } = yard();
  world.record = ["impulses"];
  const plank = world.add({ shape: { type: "box", size: [4, 0.2] }, position: [0, 1], angle: 0.001, velocity: [1, 0] });
  times(60, () => {
    const [x, y] = plank.velocity;
    world.step();
    const sum = (axis: number) => plank.contacts.reduce((all, it) => all + it.impulse[axis] / plank.mass, 0);
    expect([plank.velocity[0] - x, plank.velocity[1] - y + 10 * world.dt]).toEqual(near(sum(0), sum(1)));
  });
});

test("a handler can break off the shapes that events name, in any order", () => {
  const world = new World({ gravity: [0, -10] });
  const bricks = row(world, 5);
  bricks.force_threshold = 50;
  for (const [place, mass] of [9, 1, 9, 9, 1].entries()) world.add(box(2 * place, 1, { mass }));
  const kept = [bricks.shapes[1], bricks.shapes[4]];
  world.on("force", ({ a, shape_a }) => a.removeShape(shape_a!));
  world.step();
  expect(bricks.shapes).toHaveLength(2);
  kept.forEach((shape, place) => expect(bricks.shapes[place]).toBe(shape));
  expect(
    world.events
      .filter((it) => it.type === "force")
      .map((it) => it.shape_a?.user)
      .sort(),
  ).toEqual([0, 2, 3]);
});

test("shapes come and go on a live body, and a refused change or a trial leaves them", () => {
  const world = new World();
  const bricks = row(world, 2);
  const added = bricks.addShape({ type: "regular_polygon", sides: 6, radius: 1, offset: { x: 6, y: 0 }, color: "red" });
  expect(added).toMatchObject({ type: "polygon", color: "red" });
  expect(world.castRay([6, 5], [0, -9])?.shape).toBe(added);
  const round = bricks.replaceShape(0, { type: "circle", radius: 0.5 });
  expect(world.castRayAll([-5, 0], [20, 0]).map((hit) => hit.shape)).toEqual([round, bricks.shapes[1], added]);
  const before = bricks.shapes;
  expect(refusal(() => bricks.addShape({ type: "circle", radius: -1 })).field).toMatch(/radius/);
  expect(refusal(() => bricks.removeShape({ ...added })).field).toBe("shape");
  expect(refusal(() => bricks.removeShape(3)).field).toBe("shape");
  expect(bricks.shapes).toBe(before);
  world.predict(0.1, [], () => bricks.removeShape(added));
  expect(bricks.shapes).toEqual(before);
  expect(world.clone().bodies[0].shapes).toEqual(before);
});

test("a foot sensor sees the floor", () => {
  const { world, floor } = yard();
  const foot: Shape = { type: "circle", radius: 0.1, offset: [0, -0.5], sensor: true };
  const hero = world.add({ shapes: [{ type: "box", size: [1, 1] }, foot], position: [0, 1], sees_static: true });
  world.run(1);
  const enter = world.events.find((event) => event.type === "enter")!;
  expect([enter.a, enter.b, enter.shape_a]).toEqual([hero, floor, foot]);
});

test("a pair's rule is read back with its time left, saved, and ends", () => {
  const { world, floor } = yard();
  const crate = world.add(box(0, 0.5));
  world.setPairRule(crate, floor, { ignore: true, seconds: 0.5, until_apart: true, friction: 0 });
  world.run(0.25);
  expect(world.pairRule(floor, crate)).toEqual({
    ignore: true,
    seconds: near(0.25)[0],
    until_apart: true,
    friction: 0,
  });
  const copy = new World(world.toJSON());
  for (const each of [world, copy]) each.run(2);
  expect(copy.bodies[1].position[1]).toBeLessThan(-5);
  expect(world.pairRule(floor, crate)).toBeNull();
  expect(refusal(() => world.setPairRule(crate, floor, { ignored: true } as never)).field).toBe("rule.ignored");
  expect(refusal(() => world.setPairRule(crate, crate, {})).field).toBe("b");
});

test("queries skip lists of bodies, groups, one-way shapes from below, and what is disabled", () => {
  const world = new World();
  const bodies = [{}, {}, { group: 7 }, { one_way: UP }, { enabled: false }, {}].map((rest, y) =>
    world.add(box(0, 2 * y, rest)),
  );
  const filter = { exclude: bodies.slice(0, 2), exclude_group: 7, one_way: true };
  expect(world.castRay([0, -5], [0, 50], filter)?.body).toBe(bodies[5]);
  expect(world.castRay([0, -5], [0, 50])?.body).toBe(bodies[0]);
  bodies[4].enabled = true;
  expect(world.nearest([3, 8], 9)).toMatchObject({ body: bodies[4], point: [0.5, 8], normal: [1, 0], distance: 2.5 });
  expect(world.nearest([3, 8], 2)).toBeNull();
});

test("a character rides a lift that is moved to a pose, and pushes a crate", () => {
  const world = new World({ gravity: [0, -10] });
  const lift = world.add({ type: "kinematic", shape: { type: "box", size: [20, 1] }, position: [0, -0.5] });
  const [hero, crate] = [world.add(box(0, 0.5, { type: "kinematic" })), world.add(box(2, 0.5, { mass: 5 }))];
  times(120, (step) => {
    lift.moveTo({ position: [0, (step + 1) / 120 - 0.5] });
    expect(world.moveCharacter(hero, [2, -1], { up: UP, push_force: 200 }).ground?.body).toBe(lift);
    world.step();
  });
  expect(hero.position[1]).toBeCloseTo(1.5, 1);
  expect(crate.position[0]).toBeGreaterThan(4.5);
  expect(refusal(() => crate.moveTo({ angle: 1 })).field).toBe("type");
  expect(refusal(() => lift.moveTo([1, 2] as never)).field).toBe("pose");
  expect(refusal(() => lift.moveTo({ x: 1, y: 2 } as never)).field).toBe("pose");
});

test("a body's points and extent, also once it is gone", () => {
  const world = new World();
  const turned = { position: [5, 0], angle: Math.PI / 2, angular_velocity: 2 } as const;
  const plank = world.add({ shape: { type: "box", size: [4, 2] }, ...turned });
  expect(plank.nearest(world.add(ball(1, [10, 0]))).distance).toBeCloseTo(3);
  for (const remove of [false, true]) {
    if (remove) world.remove(plank);
    expect([...plank.worldPoint([1, 0]), ...plank.localPoint({ x: 5, y: 1 })]).toEqual(near(5, 1, 1, 0));
    expect([...plank.velocityAt([5, 1]), plank.area]).toEqual(near(-2, 0, 8));
    expect(plank.bounding_box).toEqual({ min: near(4, -2), max: near(6, 2) });
    expect(plank.nearest([9, 0]).point).toEqual(near(6, 0));
    expect(plank.contacts).toEqual([]);
  }
});

test("the fields for games can be set, saved and unset", () => {
  const body = new World().add(box(0, 0));
  const mass = { inertia: 7, local_center: [0.25, 0], force_threshold: 3 };
  const fields = { ...mass, bumper: 2, group: 4, sees_static: true, sees_sensors: true, enabled: false };
  Object.assign(body, fields);
  expect(body).toMatchObject(fields);
  expect(body.toJSON()).toMatchObject(fields);
  body.inertia = body.local_center = body.force_threshold = undefined;
  expect([body.inertia, ...body.center_of_mass]).toEqual(near(1 / 6, 0, 0));
});

test("a scene with every field for games opens as an object as it does as text", () => {
  const text = read("crates/carom/tests/scene/game.json");
  const world = new World(JSON.parse(text) as object);
  expect(world.toJSON()).toEqual(World.parse(text).toJSON());
  expect(world.joints).toMatchObject([
    { type: "servo", angular_stiffness: 30, angular_damping: 4, max_force: 500, max_torque: 10 },
    { type: "tire", max_force: 30, motor: { speed: 1, max_force: Infinity } },
    { limits: [-1, Infinity] },
  ]);
});

test("limits and forces may be infinite, in a definition or later", () => {
  const world = new World();
  const open = { limits: [-Infinity, 1], motor: { speed: 1, max_force: Infinity } } as const;
  const hinge = world.addJoint({ type: "hinge", a: world.add(box(0, 0)), anchor: [0, 0], ...open });
  expect(hinge).toMatchObject(open);
  hinge.limits = [0, Infinity];
  hinge.motor = { speed: 2 };
  world.run(1);
  expect(hinge.travel).toBeCloseTo(2, 1);
  expect(refusal(() => (hinge.limits = [Infinity, Infinity])).field).toBe("limits");
  expect(refusal(() => (hinge.max_force = 1)).field).toBe("max_force");
});

test("a servo follows its anchor, which a restore takes back", () => {
  const world = new World();
  const a = world.add(box(0, 0));
  const servo = world.addJoint({ type: "servo", a, anchor_a: [0, 0], anchor_b: [0, 0], stiffness: 400, damping: 40 });
  const snapshot = world.snapshot();
  servo.anchor_b = { x: 3, y: 1 };
  world.run(2);
  expect(a.position).toEqual(near(3, 1));
  world.restore(snapshot);
  world.removeJoint(servo);
  expect(servo.anchor_b).toEqual([0, 0]);
});

test("a prediction with a hook is bit for bit the game that does the same", () => {
  const { world } = yard();
  const shot = world.add(ball(0.2, [0, 3], { restitution: 0.5 }));
  const wind = () => shot.applyForce([0.1 * shot.position[1], 0]);
  const { hash } = world;
  const { paths, events } = world.predict(1, [shot], () => (shot.velocity = [1, 0]), wind);
  expect(world.hash).toBe(hash);
  shot.velocity = [1, 0];
  times(60, () => {
    wind();
    world.step();
  });
  expect([...paths.get(shot)!.slice(-3)]).toEqual([...shot.position, shot.angle]);
  expect(events.map((event) => event.type)).toEqual(["hit"]);
  const start = world.steps;
  expect(world.predict(1, [shot], undefined, () => world.steps < start + 5).paths.get(shot)).toHaveLength(15);
  expect(refusal(() => world.predict(1e9, [], undefined, wind)).field).toBe("seconds");
});

test("the engine's trigonometry", () => {
  expect([sin(1), cos(1), atan2(1, -1)]).toEqual([0.8414709848078965, 0.5403023058681398, (3 * Math.PI) / 4]);
  expect(refusal(() => sin("1" as never)).field).toBe("angle");
});
