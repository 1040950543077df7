// The loop at high speeds, with frames and a clock that the tests turn themselves.

import { loop, type LoopOptions, World } from "carom";
import { afterEach, describe, expect, test, vi } from "vitest";
import { ball, times } from "./support.js";

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** Gives a function that plays one frame of 1/64 s. Each step takes `cost` milliseconds by the clock. */
function start(world: World, speed: number, cost: number, options: LoopOptions): () => void {
  let [pending, now]: [FrameRequestCallback?, number?] = [];
  vi.stubGlobal("requestAnimationFrame", (callback: FrameRequestCallback) => (pending = callback));
  vi.spyOn(performance, "now").mockImplementation(() => world.steps * cost);
  loop(world, () => {}, options).speed = speed;
  const frame = () => pending!((now = now === undefined ? 0 : now + 1000 / 64));
  frame();
  return frame;
}

describe.each([false, true])("with beforeStep %s", (stepwise) => {
  const beforeStep = stepwise ? () => {} : undefined;

  test.each([2, 100, 1000])("speed %i really runs, and a force from update acts throughout", (speed) => {
    const world = new World({ dt: 1 / 64 });
    const body = world.add(ball(1, [0, 0], { mass: 2 }));
    const update = () => {
      body.applyForce([3, 0], [body.position[0], body.position[1] - 1e-3]);
      body.applyTorque(1e-3);
      world.predict(0, [], () => body.applyForce([0, 99]));
    };
    times(3, start(world, speed, 0.001, { update, beforeStep }));
    expect(world.steps).toBe(3 * speed);
    expect(body.velocity).toEqual([expect.closeTo((3 / 2) * world.time, 6), 0]);
    expect(body.angular_velocity).toBeCloseTo(((3e-3 + 1e-3) / body.inertia) * world.time, 6);
  });

  test("a world that can't keep up takes a bounded time a frame, and update is told how far it gets", () => {
    const world = new World({ dt: 1 / 64 });
    let told = 0;
    const frame = start(world, 1e12, 2, { update: (seconds) => (told = seconds), beforeStep });
    times(5, (index) => {
      const before = world.steps;
      frame();
      const steps = world.steps - before;
      expect(steps).toBeGreaterThan(8);
      expect(2 * steps).toBeLessThanOrEqual(100);
      if (index > 0) expect(Math.abs(told * 64 - steps)).toBeLessThanOrEqual(1);
    });
  });

  test("however slow the steps, an ordinary frame takes them all", () => {
    const world = new World({ dt: 1 / 64 });
    times(3, start(world, 7, 1000, { beforeStep }));
    expect(world.steps).toBe(21);
  });
});

test("forces from beforeStep give the bits of plain steps, at any frame rate", () => {
  const ends = [0, 0.3, 0.45, 1, 2.7].map((speed) => {
    const world = new World({ dt: 1 / 64 });
    const body = world.add(ball(1, [1, 0]));
    let hash = "";
    const beforeStep = () => {
      if (world.steps === 50) ({ hash } = world);
      body.applyForce([-30 * body.position[0], 1]);
    };
    const frame = speed ? start(world, speed, 0, { beforeStep }) : () => (beforeStep(), world.step());
    while (!hash) frame();
    return hash;
  });
  expect(new Set(ends).size).toBe(1);
});
