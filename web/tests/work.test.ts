// What a frame costs, counted in calls to the engine, bytes sent to the graphics card, and things drawn.

import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { blank, usePages } from "./pages.js";

const { open } = usePages();

/** `count` plays a frame after an action, and gives the calls that both made. */
function counter(page: Page) {
  return page.evaluateHandle(() => {
    let counts: Record<string, number> = {};
    const note = (name: string, amount = 1) => (counts[name] = (counts[name] ?? 0) + amount);
    function spy(prototype: object, names: string[], each: (name: string, args: unknown[], result: unknown) => void) {
      for (const name of names) {
        const original = Reflect.get(prototype, name) as (...args: unknown[]) => unknown;
        Reflect.set(prototype, name, function (this: unknown, ...args: unknown[]) {
          const result = original.apply(this, args);
          each(name, args, result);
          return result;
        });
      }
    }
    const engine = Object.getPrototypeOf(new carom.World().core.engine) as object;
    spy(engine, Object.getOwnPropertyNames(engine), (name) => (note(name), note("calls")));
    spy(CanvasRenderingContext2D.prototype, ["fill", "fillRect", "stroke", "drawImage"], () => note("drawn"));
    const gl = WebGL2RenderingContext.prototype;
    spy(gl, ["drawArraysInstanced"], (_, args) => (note("drawn", args[3] as number), note("draws")));
    spy(gl, ["texImage2D"], (name) => note(name));
    spy(gl, ["bufferData", "bufferSubData"], (_, args) =>
      note("bytes", args.find((it) => ArrayBuffer.isView(it))!.byteLength),
    );
    let [pending, now]: [FrameRequestCallback?, number?] = [undefined, 0];
    window.requestAnimationFrame = (callback) => ((pending = callback), 1);
    return (action = () => {}) => {
      counts = {};
      action();
      pending!((now! += 1000 / 60));
      return counts;
    };
  });
}

describe.each(["canvas", "webgl"] as const)("with %s", (renderer) => {
  test("a frame of a large level costs what is in view and what has changed", async () => {
    const frames = await (
      await counter(await open(blank()))
    ).evaluate(async (count, renderer) => {
      const world = new carom.World();
      const sprite = { image: "tile", size: [1, 1] } as const;
      const tile = { type: "static", shape: { type: "box", size: [1, 1] }, sprite } as const;
      const tiles = world.addAll([{ ...tile, repeat: { count: 500, step: [1, 0], rows: 100, row_step: [0, 1] } }]);
      for (let x = 0; x < 500; x++) {
        const a = world.add({ shape: { type: "circle", radius: 0.3 }, position: [x, -50] });
        world.addJoint({ type: "rod", a, anchor_a: [x, -50], anchor_b: [x, -55] });
      }
      const hero = world.add({
        shape: { type: "circle", radius: 0.3 },
        position: [100, 50],
        velocity: [9, 0],
        mask: 0,
      });
      const images = { tile: await createImageBitmap(new ImageData(4, 4)) };
      const camera = Object.assign(new carom.Camera(), { scale: 18 });
      const player = carom.play(world, canvas, { renderer, camera, images, highlight: true });
      player.camera.follow(hero);
      count();
      const frames = Array.from({ length: 30 }, (_, index) =>
        count(() => {
          if (index % 2) world.add({ ...tile, position: [100 + index - 1, 52] });
          else world.remove(tiles[500 * 52 + 100 + index]);
          hero.sprite = { ...sprite, frame: [index % 2, 0, 2, 2] };
          for (const type of ["pointerdown", "pointerup"]) canvas.dispatchEvent(new PointerEvent(type));
        }),
      );
      return { frames, lag: hero.interpolated_pose.position[0] - camera.center[0] };
    }, renderer);
    expect(frames.lag).toBe(0);
    for (const frame of frames.frames) {
      expect(Object.keys(frame).filter((name) => /^(bodies|joints|poses|texImage2D)$/.test(name))).toEqual([]);
      // The view is 36 × 27 tiles, and a column of them may come into it.
      expect(frame.drawn).toBeGreaterThan(35 * 26);
      expect(frame.drawn).toBeLessThan(40 * 31);
      expect(frame.calls).toBeLessThan(300);
      expect(frame.bytes ?? 0).toBeLessThan(100 * frame.drawn);
    }
  });

  test("a crowd in view is asked nothing from frame to frame, even while one of it is animated", async () => {
    const [still, animated, away] = await (
      await counter(await open(blank()))
    ).evaluate(async (count, renderer) => {
      const world = new carom.World();
      const repeat = { count: 100, step: [3, 0], rows: 100, row_step: [0, 3] } as const;
      const [hero] = world.addAll([{ shape: { type: "circle", radius: 1 }, repeat }]);
      hero.sprite = { image: "hero", size: [2, 2] };
      const images = { hero: await createImageBitmap(new ImageData(4, 4)) };
      const { camera } = carom.play(world, canvas, { renderer, images });
      count();
      count();
      const frames = [count(), count(() => (hero.sprite = { ...hero.sprite!, frame: [0, 0, 2, 2] }))];
      count(() => (camera.center = [1e4, 0]));
      return [...frames, count()];
    }, renderer);
    for (const frame of [still, animated]) {
      expect(frame.calls).toBeLessThan(30);
      expect(frame.drawn).toBeGreaterThanOrEqual(10_000);
      // A pose is 16 bytes.
      expect(frame.bytes ?? 0).toBeLessThan(16 * 10_000 + 100);
      expect(frame.draws ?? 1).toBe(1);
    }
    expect(away.drawn ?? 0).toBeLessThanOrEqual(1);
  });
});
