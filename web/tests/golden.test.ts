// WebAssembly gives the bits that every native lane width gives. crates/carom-checks/tests/golden.rs keeps the list.

import { World } from "carom";
import { expect, test } from "vitest";
import { GOLDEN, read, SCENES } from "./support.js";

test.each(SCENES)("%s has its golden hashes", (scene) => {
  const world = World.parse(read(`scenes/${scene}.json`));
  const rows = GOLDEN.filter((row) => row.scene === scene);
  expect(rows).not.toEqual([]);
  for (const { steps, hash } of rows) {
    while (world.steps < steps) world.step();
    expect(world.hash, `after ${steps} steps`).toBe(hash);
  }
});
