// WebAssembly gives the bits that every native lane width gives. crates/carom-checks/tests/golden.rs keeps the list.

import { World } from "carom";
import { expect, test } from "vitest";
import { read, SCENES } from "./support.js";

const GOLDEN = read("crates/carom-checks/golden.txt")
  .trim()
  .split(/\r?\n/)
  .map((line) => line.split(" "));

test.each(SCENES)("%s has its golden hashes", (scene) => {
  const world = World.parse(read(`scenes/${scene}.json`));
  const rows = GOLDEN.filter(([name]) => name === scene);
  expect(rows).not.toEqual([]);
  for (const [, steps, hash] of rows) {
    while (world.steps < Number(steps)) world.step();
    expect(world.hash, `after ${steps} steps`).toBe(hash);
  }
});
