// Bodies, joints and snapshots as JavaScript objects: what can be hung on them, given to them, and asked once they go.

import { runInNewContext } from "node:vm";
import { Body, Camera, colorOf, Joint, World } from "carom";
import { expect, test } from "vitest";
import { ball, read, refusal, times } from "./support.js";

const circle = { type: "circle", radius: 1 } as const;

/** What every getter of a class gives, but those named. */
function readings(item: object, prototype: object, ...except: string[]) {
  const getters = Object.entries(Object.getOwnPropertyDescriptors(prototype)).filter(([, it]) => "get" in it);
  const names = getters.map(([name]) => name).filter((name) => !except.includes(name));
  const round = (_: string, value: unknown) => (typeof value === "number" ? Number(value.toFixed(8)) + 0 : value);
  return JSON.stringify(Object.fromEntries(names.map((name) => [name, Reflect.get(item, name)])), round);
}

test("data goes to the objects, never to the engine, and outlasts a restore", () => {
  const data: { self?: unknown; act(): void } = { act() {} };
  data.self = data;
  const world = new World({
    bodies: [ball(1, [0, 0]), ball(1, [5, 0], { data })],
    joints: [{ type: "weld", a: 0, anchor: [0, 0], data: "weld" }],
  });
  const body = world.add(ball(1, [9, 0], { data }));
  const joint = world.addJoint({ type: "hinge", a: body, anchor: [9, 0], data: 0 });
  const snapshot = world.snapshot();
  world.remove(body);
  world.restore(snapshot);
  expect(world.bodies.map((it) => it.data === data)).toEqual([false, true, true]);
  expect([world.joints[0].data, joint.data]).toEqual(["weld", 0]);
  expect(JSON.stringify([world, body, joint])).not.toContain("data");
  expect(world.add(body).data).toBe(data);
  expect(new World(world as never).bodies).toHaveLength(4);
});

test("each entry's data goes to all its copies", () => {
  const bodies = new World().addAll([
    { shape: circle, data: "a", repeat: { count: 3, step: [3, 0], rows: 3, row_step: [0, 3], row_growth: -1 } },
    { shape: circle, fill: { count: 2, min: [50, 50], max: [90, 90] } },
    { shape: circle, data: "c" },
  ]);
  expect(bodies.map(({ data }) => data)).toEqual([...Array<string>(3 + 2 + 1).fill("a"), undefined, undefined, "c"]);
});

test("a removed body reads as it last was, whatever takes its place", () => {
  const world = new World({ table: { gravity: 10 } });
  const bodies = [
    world.add(ball(1, [0, 0], { name: "cue", user: 7, velocity: [1, 2], roll: [3, 4], draw_order: 2 })),
    world.add({
      ...{ position: [9, 9], angular_velocity: 2, mass: 3, visible: false, sprite: { image: "a", size: [1, 2] } },
      shapes: [circle, { type: "box", size: [1, 2], offset: [3, 1] }],
    }),
    world.add({ type: "static", position: [-9, 0], color: "red", shape: { type: "segment", a: [0, 0], b: [1, 1] } }),
  ];
  world.step();
  const all = () => bodies.map((body) => readings(body, Body.prototype, "inertia") + colorOf(body));
  const before = all();
  for (const body of bodies) world.remove(body);
  times(3, (index) => world.add(ball(2, [9 * index, 0], { name: index ? undefined : "cue" })));
  world.step();
  expect(all()).toEqual(before);
  expect(bodies[0].shapes).toBe(bodies[0].shapes);
  expect(new World().add(bodies[0].toJSON()).name).toBe("cue");
});

test("every body and joint of the built-in machines can be read after its removal", () => {
  for (const scene of ["car", "ragdoll", "pendulums", "wrecking-ball", "galton"]) {
    const world = World.parse(read(`scenes/${scene}.json`));
    times(20, () => world.step());
    const { bodies, joints } = world;
    const working = ["travel", "travel_speed", "reaction_force", "reaction_torque", "motor_force"];
    const all = () => [
      ...bodies.map((body) => readings(body, Body.prototype, "sleeping", "touched", "was_hit", "contacts")),
      ...bodies.map((body) => readings(body, Object.getPrototypeOf(Body.prototype) as object)),
      ...joints.map((joint) => readings(joint, Joint.prototype, ...working)),
    ];
    const before = all();
    for (const body of bodies) world.remove(body);
    expect(all(), scene).toEqual(before);
  }
});

test("a handler can ask which joint broke, and who left a sensor by being removed", () => {
  const world = new World({ gravity: [0, 10], bodies: [ball(50, [0, 0], { type: "static", sensor: true })] });
  const enemy = world.add(ball(1, [0, 0], { name: "enemy", user: 7, mass: 1 }));
  const neck = world.addJoint({ name: "neck", type: "hinge", a: enemy, anchor: [0, 0] });
  const snapshot = world.snapshot();
  neck.stiffness = 5;
  world.restore(snapshot);
  neck.break_force = 1;
  const told: unknown[] = [];
  world.on("break", ({ joint }) => told.push(joint!.name, joint!.a === enemy, joint!.break_force, joint!.stiffness));
  world.on("leave", ({ b }) => told.push(b!.name, b!.user));
  world.step();
  const { position } = enemy;
  times(2, () => world.step());
  world.remove(enemy);
  world.step();
  expect(told).toEqual(["neck", true, 1, 0, "enemy", 7]);
  expect([neck.anchor_a, neck.anchor_b]).toEqual([position, [0, 0]]);
  for (const use of [() => (neck.damping = 1), () => neck.travel]) expect(refusal(use).message).toContain("removed");
});

test("what a trial or a restore undoes can be read too", () => {
  const world = new World({ bounds: { min: [-5, -5], max: [5, 5] } });
  const { events } = world.predict(1, [], () => world.add(ball(1, [0, 0], { name: "shell", velocity: [9, 0] })));
  expect(events[0].a.name).toBe("shell");
  const snapshot = world.snapshot();
  const late = world.add(ball(1, [1, 2]));
  const joint = world.addJoint({ type: "weld", a: late, anchor: [2, 2] });
  world.restore(snapshot);
  expect([late.position, joint.anchor_a, world.contains(late)]).toEqual([[1, 2], [2, 2], false]);
});

test("asking about removed bodies leaves memory level", () => {
  const world = new World({ bodies: [ball(1, [0, 0])] });
  const churn = () => {
    times(5000, (user) => {
      const body = world.add(ball(1, [9, 0], { user }));
      world.remove(body);
      world.step();
      if (body.user !== user) throw new Error("it is another body");
    });
    return world.poses.buffer.byteLength;
  };
  const early = churn();
  expect(churn() - early).toBeLessThanOrEqual(65536);
});

test("a snapshot that is disposed of gives its memory back, and says so", () => {
  const world = new World({ bodies: [{ shape: circle, velocity: [1, 0], repeat: { count: 2000, step: [3, 0] } }] });
  const churn = () => (times(100, () => (world.step(), world.snapshot().dispose())), world.poses.buffer.byteLength);
  const early = churn();
  // The allocator may still want a page, as earlier tests left it. One snapshot alone takes three.
  expect(churn() - early).toBeLessThanOrEqual(65536);
  const snapshot = world.snapshot();
  times(2, () => snapshot.dispose());
  for (const use of [() => world.restore(snapshot), () => world.snapshot(snapshot)]) {
    expect(refusal(use)).toMatchObject({ field: "snapshot", message: expect.stringContaining("disposed") as string });
  }
});

test("{ x, y } does all that a pair does", () => {
  class Point {
    type = 3;
    constructor(private readonly pair: number[]) {}
    get x() {
      return this.pair[0];
    }
    get y() {
      return this.pair[1];
    }
    toJSON = () => ({ x: this.x, y: this.y, z: 0 });
  }
  const play = (p: (x: number, y: number) => readonly [number, number] | { x: number; y: number }) => {
    const world = new World({
      gravity: p(0, 1),
      view: { y: "up", min: p(0, 0), max: p(4, 3) },
      bodies: [{ shape: circle, position: p(20, 0), repeat: { count: 2, step: p(3, 0) } }],
      joints: [{ type: "rod", a: 0, anchor_a: p(20, 0), anchor_b: p(20, 5) }],
    });
    world.bounds = { min: p(-50, -50), max: p(50, 50) };
    world.attractors = [{ position: p(9, 9), strength: 1 }];
    const body = world.add({ shape: { type: "polygon", points: [p(0, 0), p(2, 0), p(0, 2)], offset: p(1, 1) } });
    Object.assign(body, { velocity: p(1, 2), sprite: { image: "a", size: p(1, 2), offset: p(3, 4) } });
    world.bodies[1].shapes = [{ type: "capsule", a: p(0, 0), b: p(1, 0), radius: 0.5 }];
    world.addJoint({ type: "slider", a: body, anchor: p(1, 1), axis: p(1, 0) });
    body.applyForce(p(1, 0), p(0, 1));
    world.explode(p(0, 0), 5, 1);
    world.step();
    const camera = new Camera();
    camera.fit({ min: p(0, 0), max: p(4, 3) });
    camera.center = p(1, 2);
    expect(Object.isFrozen(body.velocity) && Array.isArray(body.velocity)).toBe(true);
    return [
      ...[
        world.save(),
        world.castRay(p(-9, 2), p(30, 0))?.point,
        world.bodiesIn({ min: p(0, 0), max: p(9, 9) }).length,
      ],
      world.moveAndSlide({ type: "box", size: p(1, 1) }, { position: p(-5, 2) }, p(9, 0), { up: p(0, 1) }).position,
      ...[{ ...camera }, camera.toScreen(p(1, 1)), camera.toWorld(p(1, 1))],
    ];
  };
  const expected = play((x, y) => [x, y]);
  expect(play((x, y) => ({ x, y }))).toEqual(expected);
  expect(play((x, y) => new Point([x, y]))).toEqual(expected);
  expect(refusal(() => new World().add({ shape: circle, x: 1, y: 2 } as never)).message).toContain("x");
});

test.each([
  ["body", "angularVelocity", "angular_velocity"],
  ["body", "drawOrder", "draw_order"],
  ["body", "linearVelocity", "velocity"],
  ["body", "isStatic", "type"],
  ["body", "x", "position"],
  ["body", "sleeping", "only be read"],
  ["joint", "breakForce", "break_force"],
  ["joint", "motorSpeed", "motor"],
  ["joint", "axis", "only be read"],
  ["world", "timestep", "dt"],
  ["world", "time", "only be read"],
])("assigning to a %s's %s throws outside strict mode too, and says why", (noun, name, hint) => {
  const world = new World({ bodies: [ball(1, [0, 0])], joints: [{ type: "hinge", a: 0, anchor: [0, 0] }] });
  const error = refusal(() =>
    runInNewContext(`${noun}.${name} = 1`, { world, body: world.bodies[0], joint: world.joints[0] }),
  );
  expect(error.field).toBe(name);
  expect(error.message).toContain(hint);
});

test("a program's own properties stay its own, even under the names sprite, visible and id", () => {
  const world = new World();
  const body = world.add(ball(1, [0, 0], { sprite: { image: "a", size: [1, 1] } }));
  class PixiSprite {
    image = "hero.png";
  }
  for (const sprite of [new PixiSprite(), "hero.png", 3, { image: {}, frame: 2 }, null]) {
    const own = { hp: 3, id: "enemy", label: "x", sprite, visible: 1, data: sprite };
    Object.assign(body, own);
    for (const [name, value] of Object.entries(own)) expect(Reflect.get(body, name)).toBe(value);
    expect(world.save()).not.toContain("sprite");
  }
  body.sprite = { image: "b", size: [1, 1] };
  expect(body.sprite).toEqual({ image: "b", size: [1, 1] });
  world.remove(body);
  expect(refusal(() => (body.sprite = { image: "c", size: [1, 1] })).message).toContain("removed");
  expect(Object.assign(body, { sprite: null, visible: false })).toMatchObject({ sprite: null, visible: false });
});
