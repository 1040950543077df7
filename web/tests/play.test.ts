import type { PlayOptions, Scene } from "carom";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { blank, LIBRARY, usePages } from "./pages.js";
import { ball, native, read, SCENES } from "./support.js";

const { open } = usePages();
const ONE_BALL: Scene = { bodies: [ball(30, [100, 240], { restitution: 1 })] };

function start(page: Page, scene: Scene, options: PlayOptions = { walls: true }) {
  const play = ([scene, options]: [Scene, PlayOptions]) => {
    const world = new carom.World(scene);
    return { world, player: carom.play(world, canvas, options) };
  };
  return page.evaluateHandle<ReturnType<typeof play>, unknown>(play as never, [scene, options]);
}

test("balls move, and stay inside the canvas", async () => {
  const page = await open(blank());
  const { moved, outside } = await page.evaluate(async () => {
    const world = new carom.World({ gravity: [0, 1200] });
    let outside = 0;
    const draw = () => {
      for (const {
        position: [x, y],
      } of world.bodies)
        outside = Math.max(outside, 20 - x, x - 620, 20 - y, y - 460);
    };
    carom.play(world, canvas, { walls: true, draw });
    world.addAll([{ shape: { type: "circle", radius: 20 }, restitution: 1, fill: { count: 12, speed: [500, 900] } }]);
    const before = [...world.poses];
    while (world.time < 2) await nextFrames(1);
    return { moved: world.bodies.filter(({ position }, index) => position[0] !== before[3 * index]).length, outside };
  });
  expect(moved).toBe(12);
  expect(outside).toBeLessThan(0.5);
});

test.each(["mouse", "finger"])("a drag with a %s throws", async (pointer) => {
  const page = await open(blank(), { hasTouch: pointer === "finger" });
  const game = await start(page, ONE_BALL);
  const session = await page.context().newCDPSession(page);
  const send = async (type: "touchStart" | "touchMove" | "touchEnd", x: number) => {
    if (pointer === "finger") {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : [{ x, y: 240 }] });
    } else {
      await page.mouse.move(x, 240);
      if (type !== "touchMove") await page.mouse[type === "touchStart" ? "down" : "up"]();
    }
    await page.evaluate(() => nextFrames(2));
  };
  // The test takes the steps itself, so that the speed of the hand doesn't depend on the machine's.
  await game.evaluate(({ player }) => (player.paused = true));
  await send("touchStart", 100);
  expect(await game.evaluate(({ player }) => player.dragging.held.length)).toBe(1);
  for (let x = 120; x <= 400; x += 20) {
    await send("touchMove", x);
    await game.evaluate(({ world }) => world.step());
  }
  await send("touchEnd", 400);
  const [held, speed] = await game.evaluate(({ world, player }) => {
    for (let step = 0; step < 5; step++) world.step();
    return [player.dragging.held.length, world.bodies[0].velocity[0]];
  });
  expect(held).toBe(0);
  expect(speed / (20 * 60)).toBeCloseTo(1, 0);
});

test("a drag ends when the window loses the focus", async () => {
  const page = await open(blank());
  const game = await start(page, ONE_BALL);
  const held = () => game.evaluate(({ player }) => player.dragging.held.length);
  await page.evaluate(() => nextFrames(2));
  await page.mouse.move(100, 240);
  await page.mouse.down();
  expect(await held()).toBe(1);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  expect(await held()).toBe(0);
});

test("dragging alone reports taps, and survives the removal of what it holds", async () => {
  const page = await open(blank());
  const game = await page.evaluateHandle(() => {
    const world = new carom.World();
    world.add({ shape: { type: "box", size: [1, 1] }, position: [0, 0], name: "box" });
    const camera = new carom.Camera();
    carom.fitCanvas(canvas, camera);
    Object.assign(camera, { center: [0, 0], scale: 100, y: "up" });
    const taps: unknown[] = [];
    carom.dragging(world, canvas, camera, { onTap: (point, body) => taps.push([point, body?.name]) });
    return { world, taps };
  });
  await page.mouse.click(420, 40);
  await page.mouse.click(320, 240);
  await page.mouse.down();
  await game.evaluate(({ world }) => world.remove(world.bodies[0]));
  await page.mouse.move(100, 100);
  await page.mouse.up();
  expect(await game.evaluate(({ taps }) => taps)).toEqual([
    [[1, 2], undefined],
    [[0, 0], "box"],
  ]);
});

test("a resize moves the walls, even to a window smaller than a ball", async () => {
  const page = await open(blank());
  const game = await start(page, { ...ONE_BALL, bounds: { min: [0, 0], max: [999, 999], restitution: 0.5 } });
  const resize = async (width: number, height: number) => {
    await page.setViewportSize({ width, height });
    await page.waitForFunction(([{ player }, width]) => player.camera.width === width, [game, width] as const);
    return game.evaluate(({ world }) => world.bounds);
  };
  expect(await resize(400, 150)).toEqual({ min: [0, 0], max: [400, 150], restitution: 0.5 });
  await page.waitForFunction(({ world }) => world.bodies[0].position[1] < 150 - 29, game);
  expect((await resize(200, 40))?.max[1]).toBeGreaterThanOrEqual(60);
});

test.each([
  ["by CSS", 'style="width: 400px; height: 300px"'],
  ["by its attributes", 'width="400" height="300" style="border: 3px solid"'],
])("a canvas sized %s is sharp on a dense screen, and doesn't grow", async (_, attributes) => {
  const page = await open(blank(attributes), { deviceScaleFactor: 2 });
  await start(page, ONE_BALL);
  await page.evaluate(() => nextFrames(5));
  const sizes = await page.evaluate(() => [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height]);
  expect(sizes).toEqual([400, 300, 800, 600]);
});

test("the loop calls beforeStep once a step, pauses, stops, and doesn't jump after a hidden tab", async () => {
  const page = await open(blank());
  const log = await page.evaluate(() => {
    let pending: FrameRequestCallback | undefined;
    window.requestAnimationFrame = (callback) => ((pending = callback), 1);
    window.cancelAnimationFrame = () => (pending = undefined);
    const world = new carom.World({ dt: 1 / 64 });
    const prepared: number[] = [];
    const loop = carom.loop(world, () => {}, { beforeStep: () => prepared.push(world.steps) });
    const frame = (seconds: number) => (pending?.(seconds * 1000), world.steps);
    const steps = [frame(0), frame(1 / 256), frame(1 / 128), frame(4 / 64)];
    document.dispatchEvent(new Event("visibilitychange"));
    steps.push(frame(600));
    loop.speed = 0.5;
    steps.push(frame(600 + 4 / 64));
    loop.paused = true;
    steps.push(frame(601));
    loop.stop();
    return { steps, prepared, stopped: pending === undefined };
  });
  expect(log).toEqual({ steps: [0, 0, 0, 4, 4, 6, 6], prepared: [0, 1, 2, 3, 4, 5], stopped: true });
});

test("a crowd gets WebGL2, and a canvas can be played on again", async () => {
  const page = await open(blank());
  for (const count of [3000, 1]) {
    const game = await start(page, { bodies: [{ ...ball(1, [0, 0]), repeat: { count, step: [3, 0] } }] }, {});
    await page.evaluate(() => nextFrames(2));
    expect(await game.evaluate(({ player }) => (player.stop(), player.renderer instanceof carom.WebGLRenderer))).toBe(
      true,
    );
  }
});

test("a worker has the native hash on every built-in scene", async () => {
  const page = await open(blank());
  const script = `import { World } from "${new URL(LIBRARY, page.url()).href}";
    onmessage = ({ data }) => postMessage(data.map((text) => {
      const world = World.parse(text);
      while (world.steps < 30) world.step();
      return world.hash;
    }));`;
  const hashes = await page.evaluate(
    ([script, scenes]) =>
      new Promise((resolve, reject) => {
        const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), {
          type: "module",
        });
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = reject;
        worker.postMessage(scenes);
      }),
    [script, SCENES.map((scene) => read(`scenes/${scene}.json`))] as const,
  );
  expect(hashes).toEqual(SCENES.map((scene) => native("run", scene, "--steps", "30").trim().slice(-16)));
});

test("dragging takes the foremost body, and input from elsewhere", async () => {
  const page = await open(blank());
  const { held, fields } = await page.evaluate(() => {
    const world = new carom.World();
    const circle = { shape: { type: "circle", radius: 9 }, position: [50, 50], mask: 0 } as const;
    world.addAll([
      { ...circle, name: "front", draw_order: 1 },
      { ...circle, name: "back" },
    ]);
    world.add({ ...circle, name: "hidden", draw_order: 2, visible: false });
    const player = carom.play(world, new OffscreenCanvas(200, 100), { walls: true });
    for (const pointerId of [1, 2, 3])
      player.dragging.send({ type: "pointerdown", offsetX: 50, offsetY: 50, pointerId });
    const fields = [
      () => player.dragging.send({ type: "click", offsetX: 0, offsetY: 0 }),
      () => player.dragging.send({ type: "pointermove", offsetX: NaN, offsetY: 0 }),
      () => player.resize(100, -1),
      () => carom.play(world, canvas).resize(100, 100),
    ].map((mistake) => {
      try {
        return mistake();
      } catch (error) {
        return error instanceof carom.CaromError && error.field;
      }
    });
    return { held: player.dragging.held.map(({ name }) => name), fields };
  });
  expect(held).toEqual(["front", "back", "hidden"]);
  expect(fields).toEqual(["type", "offsetX", "height", "canvas"]);
});
