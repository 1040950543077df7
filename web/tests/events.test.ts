import { World, type WorldEvent } from "carom";
import { expect, test } from "vitest";
import { ball, refusal, times } from "./support.js";

/** Two balls that both reach a third within the first step, at 0.25 s and at 0.5 s. */
function pincer(): World {
  const bodies = [
    ball(1, [0, 0], { type: "static" }),
    ball(1, [-3, 0], { velocity: [4, 0] }),
    ball(1, [4, 0], { velocity: [-4, 0] }),
  ];
  return new World({ dt: 1, bodies: bodies.map((body) => ({ ...body, mass: 1, restitution: 1 })) });
}

test("a hit has its instant, point, normal and impulse", () => {
  const world = new World({ dt: 1, bounds: { min: [-10, -10], max: [10, 10] } });
  const body = world.add(ball(1, [0, 0], { velocity: [12, 0], mass: 2, restitution: 0.5 }));
  world.step();
  const near = (value: number) => expect.closeTo(value, 9) as number;
  const hit = { type: "hit", time: near(9 / 12), point: [near(10), near(0)], normal: [near(1), near(0)] };
  expect(world.events).toMatchObject([{ ...hit, b: null, joint: null, impulse: near(2 * 12 * 1.5) }]);
  expect(world.events[0].a).toBe(body);
  expect([body.was_hit, body.touched]).toEqual([true, true]);
});

test("handlers are called in time order until they are stopped", () => {
  const world = pincer();
  const start = world.snapshot();
  const instants: number[] = [];
  const stop = world.on("hit", ({ time }) => instants.push(time));
  world.step();
  stop();
  world.restore(start);
  world.step();
  expect(instants).toEqual([expect.closeTo(0.25, 9), expect.closeTo(0.5, 9)]);
});

test("a handler may remove bodies, and hears no more hits of them", () => {
  const world = pincer();
  world.on("hit", ({ a, b }) => [a, b!].forEach((body) => world.remove(body)));
  times(2, () => world.step());
  expect(world.bodies.map((body) => body.velocity[0])).toEqual([expect.closeTo(4, 9)]);
});

test("a handler that throws stops neither the others nor the next step", () => {
  const world = pincer();
  let heard = 0;
  world.on("hit", () => {
    throw new RangeError("mine");
  });
  world.on("hit", () => heard++);
  expect(() => world.step()).toThrow(RangeError);
  world.step();
  expect([heard, world.steps]).toEqual([2, 2]);
});

test("a handler can't step its own world", () => {
  const world = pincer();
  world.on("hit", () => world.step());
  expect(refusal(() => world.step()).message).toContain("handler");
  expect(world.steps).toBe(1);
});

test("a touch begins, sleeps, and ends with the object of the body that was removed", () => {
  const world = new World({ gravity: [0, 10] });
  const floor = world.add({ type: "static", shape: { type: "box", size: [10, 2] }, position: [0, 2] });
  const body = world.add(ball(1, [0, 0]));
  const heard: WorldEvent[] = [];
  for (const type of ["begin", "end", "sleep", "wake"] as const) world.on(type, (event) => heard.push(event));
  times(180, () => world.step());
  expect([body.sleeping, ...heard.map(({ type }) => type)]).toEqual([true, "begin", "sleep"]);
  world.remove(floor);
  world.step();
  expect(
    heard
      .slice(2)
      .map(({ type }) => type)
      .sort(),
  ).toEqual(["end", "wake"]);
  const end = heard.find(({ type }) => type === "end");
  expect([end?.a, end?.b].includes(floor)).toBe(true);
});

test("the fastest ball can't skip a sensor", () => {
  const world = new World({
    bodies: [ball(1, [0, 0], { type: "static", sensor: true }), ball(1, [-10, 0], { velocity: [6000, 0] })],
  });
  world.step();
  expect(world.events.map(({ type, a, time }) => [type, a === world.bodies[0], time * 6000])).toEqual([
    ["enter", true, expect.closeTo(8, 6)],
    ["leave", true, expect.closeTo(12, 6)],
  ]);
});
