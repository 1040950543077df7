import { Camera, World } from "carom";
import { expect, test } from "vitest";
import { ball, refusal, times } from "./support.js";

test.each([10, 60, 144])("at %i frames a second, a camera lags a steady point as its equation says", (rate) => {
  const [camera, point, speed, smoothing] = [new Camera(), { x: 0, y: 5 }, 30, 0.4];
  camera.follow(point, { smoothing, offset: [0, 2] });
  camera.update(0);
  times(rate, () => {
    point.x += speed / rate;
    camera.update(1 / rate);
  });
  const lag = speed * smoothing * (1 - Math.exp(-1 / smoothing));
  expect(camera.center).toEqual([expect.closeTo(speed - lag, 9), 7]);
});

test("a target moves the camera only at the edge of the dead zone, and never beyond the limits", () => {
  const [camera, point] = [new Camera(), { x: 500, y: 0 }];
  camera.follow(point, { dead_zone: [40, 0], limits: { min: [0, 0], max: [1000, 100] } });
  const centers = [500, 519, 550, 520, 5000, -5000].map((x) => ((point.x = x), camera.update(0.1), camera.center));
  // The camera shows 300 × 150, which is taller than the limits.
  expect(centers).toEqual([500, 500, 530, 530, 1000 - 150, 150].map((x) => [x, 50]));
});

test("a camera follows a body as it is drawn, waits while it is gone, and glides to another", () => {
  const [world, camera] = [new World({ dt: 1 }), new Camera()];
  const body = world.add(ball(1, [0, 0], { velocity: [4, 0] }));
  camera.follow(body);
  world.advance(1.5);
  camera.update(1.5);
  expect(camera.center).toEqual([2, 0]);
  const snapshot = world.snapshot();
  world.remove(body);
  camera.update(1);
  expect(camera.center).toEqual([2, 0]);
  world.restore(snapshot);
  world.advance(1);
  camera.update(1);
  world.dispose();
  camera.update(1);
  expect(camera.center).toEqual([6, 0]);
  camera.follow([16, 0], { smoothing: 1 });
  camera.update(1);
  camera.follow(null);
  camera.update(1);
  expect([camera.center[0], camera.target]).toEqual([expect.closeTo(16 - 10 / Math.E, 9), null]);
});

test("a camera can be copied, and wrapped in a proxy", () => {
  const camera = new Proxy(new Camera(), {});
  camera.follow([1, 2]);
  camera.update(0);
  const copy = Object.assign(new Camera(), camera);
  camera.center = [3, 4];
  expect([copy.center, copy.target]).toEqual([[1, 2], null]);
});

test.each([
  ["target", "hero", {}],
  ["smoothing", [0, 0], { smoothing: -1 }],
  ["dead_zone", [0, 0], { dead_zone: [-1, 0] }],
  ["offset", [0, 0], { offset: 3 }],
  ["limits.max", [0, 0], { limits: { min: [1, 1], max: [0, 0] } }],
  ["options.deadZone", [0, 0], { deadZone: [1, 1] }],
])("a wrong %s is named", (field, target, options) => {
  expect(refusal(() => new Camera().follow(target as never, options as never)).field).toBe(field);
});
