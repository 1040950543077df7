import { type Body, World } from "carom";
import { expect, test } from "vitest";
import { ball, refusal } from "./support.js";

const names = (bodies: Body[]) => bodies.map(({ name }) => name).sort();
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 6) as number);
const disc = { type: "circle", radius: 1 } as const;

function room(): World {
  return new World({
    bounds: { min: [-20, -20], max: [20, 20] },
    bodies: [
      ball(1, [5, 0], { name: "ball", layers: 2 }),
      { name: "box", shape: { type: "box", size: [2, 2] }, position: [10, 0] },
      ball(3, [5, 0], { name: "zone", type: "static", sensor: true }),
    ],
  });
}

test("points, regions and shapes find what the filter lets through", () => {
  const world = room();
  expect(names(world.bodiesAt([5, 0]))).toEqual(["ball"]);
  expect(names(world.bodiesAt([5, 0], { sensors: true, exclude: world.find("ball") }))).toEqual(["zone"]);
  expect(names(world.bodiesIn({ min: [0, -1], max: [9.5, 1] }))).toEqual(["ball", "box"]);
  expect(names(world.bodiesIn({ min: [0, -1], max: [9.5, 1] }, { mask: ~2 }))).toEqual(["box"]);
  const plank = { type: "box", size: [0.1, 8] } as const;
  expect(names(world.overlapping(plank, { position: [7.5, 0] }))).toEqual([]);
  expect(names(world.overlapping(plank, { position: [7.5, 0], angle: Math.PI / 2 }))).toEqual(["ball", "box"]);
  expect(refusal(() => world.bodiesAt([0, 0], { sensor: true } as never)).field).toBe("filter.sensor");
});

test("casts stop at the first surface", () => {
  const world = room();
  const { body, point, normal, fraction } = world.castRay([0, 0.6], [10, 0])!;
  expect([body?.name, point, normal, [fraction]]).toEqual(["ball", near(4.2, 0.6), near(-0.8, 0.6), near(0.42)]);
  expect(world.castRay([0, 0], [0, 40])).toMatchObject({ body: null, point: near(0, 20) });
  expect(world.castRay([0, 0], [0, 40], { walls: false })).toBeNull();
  expect(world.castShape(disc, {}, [10, 0], { mask: 1 })?.fraction).toBeCloseTo((9 - 1) / 10, 6);
});

test("a character lands on the floor and slides along it", () => {
  const world = new World();
  const floor = world.add({ type: "static", shape: { type: "box", size: [100, 2] }, position: [0, 3] });
  const { position, ground, hits } = world.moveAndSlide(disc, {}, [4, 4], { up: [0, -1], max_slope: 1 });
  expect(position).toEqual([expect.closeTo(4, 1), expect.closeTo(1, 1)]);
  expect([ground?.body === floor, ground?.normal, hits[0].body === floor]).toEqual([true, near(0, -1), true]);
  expect(world.moveAndSlide(disc, {}, [0, -4], { up: [0, -1] })).toEqual({ position: [0, -4], ground: null, hits: [] });
});
