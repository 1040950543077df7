import { expect, test } from "vitest";
import { blank, usePages } from "./pages.js";

const { open } = usePages();

test("an hour of adding and removing leaves memory level", async () => {
  const page = await open(blank());
  const session = await page.context().newCDPSession(page);
  const world = await page.evaluateHandle(() => {
    const world = new carom.World({ gravity: [0, 10], bounds: { min: [0, 0], max: [20, 10] } });
    world.on("end", () => {});
    return world;
  });
  async function memoryAfter(minutes: number) {
    const engine = await world.evaluate((world, minutes) => {
      while (world.time < 60 * minutes) {
        const count = world.steps / 10;
        const shape =
          count % 4 ? ({ type: "circle", radius: 0.4 } as const) : ({ type: "box", size: [1, 0.5] } as const);
        const position = [1 + ((count * 7) % 18), 1] as const;
        const body = world.add({ shape, position, name: `body ${count}`, color: "red", restitution: 0.5 });
        if (count % 5 === 0)
          world.addJoint({ type: "rope", a: body, anchor_a: position, anchor_b: [10, 0], length: 10 });
        if (world.bodies.length > 12) world.remove(world.bodies[count % 3]);
        for (let step = 0; step < 10; step++) world.step();
      }
      return world.poses.buffer.byteLength;
    }, minutes);
    await session.send("HeapProfiler.collectGarbage");
    return { engine, script: (await session.send("Runtime.getHeapUsage")).usedSize };
  }
  const [early, late] = [await memoryAfter(10), await memoryAfter(60)];
  // 18,000 bodies come and go in between, so a leak of 8 bytes for each would pass neither.
  expect(late.engine - early.engine).toBeLessThanOrEqual(2 * 65536);
  expect(late.script - early.script).toBeLessThan(140_000);
});

test("worlds that are dropped give their memory back by themselves", async () => {
  const page = await open(blank());
  const session = await page.context().newCDPSession(page);
  const sizes: number[] = [];
  for (let round = 0; round < 20; round++) {
    const size = await page.evaluate(() => {
      const world = new carom.World();
      world.addAll([{ shape: { type: "circle", radius: 1 }, repeat: { count: 10_000, step: [3, 0] } }]);
      world.snapshot();
      return world.poses.buffer.byteLength;
    });
    sizes.push(size);
    await session.send("HeapProfiler.collectGarbage");
    await page.evaluate(() => nextFrames(2));
  }
  expect(sizes[19]).toBeLessThan(4 * sizes[0]);
});
