// Changes made on the stage, and the text that they leave.
import { readdirSync } from "node:fs";
import { World, type Body } from "carom";
import { expect, test } from "vitest";
import { Builder } from "../src/document/builder";
import { readScene } from "../src/document/dialect";
import { Crowd } from "../src/sandbox/crowd";
import { Tuning } from "../src/sandbox/tuning";
import { ball, builtIn, described, FOLDER, open, restarted, ROOM } from "./building";

test.each(readdirSync(FOLDER).filter((file) => file.endsWith(".json")))(
  "after each kind of change to %s, its text makes the world that is on the stage",
  (file) => {
    const builder = open(builtIn(file));
    const { world } = builder;
    const tuning = new Tuning(builder, ROOM);
    const last = () => builder.bodies.at(-1)!;
    const change = (body: Body, fields: Partial<Body>) => builder.change(body, (it) => Object.assign(it, fields));
    const changes = [
      () => (tuning.gravity = 123),
      () => tuning.setSurface("restitution", 0.25),
      () => change(last(), { name: "改名", mass: 3, color: "#123456" }),
      () => builder.move(last(), ([x, y]) => [x + 3, y - 2]),
      () => builder.add({ shape: ball(0.04), position: [0.5, 0.5] }),
      () => change(last(), { radius: 0.06, velocity: [1, 2] }),
      () => change(last(), { type: "static" }),
      () => builder.remove(builder.bodies.at(-2)!),
      () => new Crowd(builder, tuning).resize(5, world.bounds ?? ROOM),
      () => builder.remove(builder.bodies[0]),
    ];
    for (const make of changes) {
      make();
      expect(described(restarted(builder)), String(make)).toEqual(described(world));
    }
  },
);

test("a body added during a run starts where it was put, and the others where they did", () => {
  const builder = open(builtIn("bouncing.json"));
  const start = World.parse(builder.text).bodies.map((body) => body.toJSON());
  builder.world.run(1);
  const added = { shape: ball(9), position: [600, 50] } as const;
  const body = builder.add(added);
  builder.world.run(1);
  builder.change(body, (it) => (it.color = "red"));
  expect(restarted(builder).bodies.map((it) => it.toJSON())).toEqual([...start, { ...added, color: "red" }]);
});

test("a change to all the copies of an entry is written once, and a change to one spells them out", () => {
  const builder = open(builtIn("car.json"));
  new Tuning(builder, ROOM).setSurface("friction", 0.7);
  builder.write();
  expect(readScene(builder.text).bodies!.map((entry) => entry.friction)).toEqual([0.7, 0.7, 0.7, 0.7]);
  builder.change(builder.world.find("wheel-1")!, (wheel) => (wheel.color = "red"));
  builder.write();
  const names = readScene(builder.text).bodies!.map((entry) => entry.name);
  expect(names).toEqual([undefined, "car", "wheel-0", "wheel-1", undefined]);
});

test("joints and pair rules follow their bodies through a removal and a new name", () => {
  const at = (x: number, name?: string) => ({ name, shape: ball(1), position: [x, 0] as const });
  const rod = (a: number | string, b: number | string) =>
    ({ type: "rod", a, b, anchor_a: [0, 0], anchor_b: [0, 5] }) as const;
  const builder = open({
    bodies: [at(0), at(3, "one"), at(6, "two"), at(9)],
    joints: [rod(0, 1), rod("one", 3), rod("two", 3)],
    pair_rules: [
      { a: 0, b: 3, ignore: true },
      { a: 2, b: "one", ignore: true },
    ],
  });
  const [first, one, two] = builder.bodies;
  builder.remove(first);
  builder.change(one, (it) => (it.name = "uno"));
  builder.change(two, (it) => (it.name = undefined));
  builder.write();
  const { joints, pair_rules } = readScene(builder.text);
  expect([...joints!, ...pair_rules!].map(({ a, b }) => [a, b])).toEqual([
    ["uno", 2],
    [1, 2],
    [1, "uno"],
  ]);
});

test("a moved car takes its wheels along, and a moved bob keeps its rod's length", () => {
  const car = open(builtIn("car.json"));
  car.move(car.world.find("car")!, () => [620, 252]);
  expect(car.write()).toBe(false);
  expect(readScene(car.text).joints).toMatchObject([{ anchor: [572, 278] }, { anchor: [668, 278] }]);
  expect(World.parse(car.text).find("wheel-1")!.position).toEqual([668, 278]);

  const pendulum = open({
    bodies: [{ shape: ball(1), position: [0, 5] }],
    joints: [{ type: "rod", a: 0, anchor_a: [0, 5], anchor_b: [0, 0] }],
  });
  pendulum.move(pendulum.bodies[0], () => [4, 0]);
  expect(pendulum.write()).toBe(true);
  expect(readScene(pendulum.text).joints).toMatchObject([{ anchor_a: [4, 0], anchor_b: [0, 0], length: 5 }]);
});

test("a body moved into the way of a fill leaves a scene that still opens, with every copy", () => {
  const builder = open({
    bodies: [
      { type: "static", shape: ball(8), position: [100, 100] },
      { shape: ball(1), fill: { count: 20, min: [0, 0], max: [10, 10] } },
    ],
  });
  builder.move(builder.bodies[0], () => [5, 5]);
  expect(restarted(builder).bodies).toHaveLength(21);
});

test("a body that no entry makes is left out of the sliders and the text", () => {
  const text = JSON.stringify({ bodies: [{ shape: ball(1) }] });
  const world = World.parse(text);
  const particle = world.add({ shape: ball(1), position: [5, 5] });
  const builder = new Builder(world, text);
  const tuning = new Tuning(builder, ROOM);
  tuning.setSurface("friction", 0.9);
  new Crowd(builder, tuning).resize(0, ROOM);
  expect([builder.has(particle), world.bodies, particle.friction]).toEqual([false, [particle], undefined]);
  expect(restarted(builder).bodies).toEqual([]);
});

test.each([
  ["nothing sets one", undefined, 0.5],
  ["only the ground sets one", 0.2, 0.2],
])("the restitution slider leaves the friction as it was when %s", (_, friction, expected) => {
  const builder = open({
    gravity: [0, 10],
    bodies: [
      { type: "static", shape: { type: "box", size: [100, 1] }, position: [0, 1], friction },
      { shape: { type: "box", size: [1, 1] }, velocity: [8, 0] },
    ],
  });
  const tuning = new Tuning(builder, ROOM);
  expect(tuning.surface("friction")).toBe(expected);
  tuning.setSurface("restitution", 0.8);
  expect(tuning.surface("friction")).toBe(expected);
  // A sliding block slows at μg.
  const world = restarted(builder);
  world.run(1);
  expect(world.bodies[1].velocity[0]).toBeCloseTo(8 - expected * 10 * world.time, 2);
});
