// The gestures of pool's cue, with no browser.
import type { Vec2 } from "carom";
import { expect, test } from "vitest";
import { Cue } from "../src/games/pool/cue";
import { Pool } from "../src/games/pool/rules";
import { HEAD_SPOT } from "../src/games/pool/table";
import { add, scale } from "../src/vector";

/** A phone's table, in metres to a CSS pixel. */
const PIXEL = 0.005;

/** Takes the cue, which points along +x, and drags it through these offsets in CSS pixels. */
function drag(...offsets: Vec2[]) {
  const rules = new Pool();
  const cue = new Cue(rules);
  const at = (screen: Vec2) => ({
    id: 1,
    screen,
    pixel: PIXEL,
    point: add(HEAD_SPOT, scale(add(screen, [-60, 0]), PIXEL)),
  });
  const gesture = cue.press(at([0, 0]));
  for (const offset of offsets) gesture.move!(at(offset));
  return { rules, cue, gesture, lift: () => gesture.lift!(at(offsets.at(-1) ?? [0, 0])) };
}

test("a longer pull is a harder shot, from the gentlest to full power", () => {
  const speeds = [10.01, 45, 200].map((pixels) => {
    const { rules, lift } = drag([-pixels, 0]);
    lift();
    return rules.cue.velocity[0];
  });
  expect(speeds).toEqual([expect.closeTo(0.25), expect.closeTo(0.25 + 8.75 * 0.5 ** 2), 9]);
});

// prettier-ignore
test.each<[string, Vec2[]]>([
  ["a tap", []],
  ["a tremble", [[-6, 2]]],
  ["a push", [[30, 0]]],
  ["a pull that goes back", [[-40, 0], [-3, 0]]],
  ["a pull that wanders off to one side", [[-20, 0], [-25, 80]]],
])("%s doesn't shoot, and leaves the aim and the power", (_, offsets) => {
  const { rules, cue, lift } = drag(...offsets);
  lift();
  expect([rules.ready, cue.angle, cue.strength]).toEqual([true, 0, 1]);
});

test("a sideways drag swings the cue to follow the finger, and never shoots", () => {
  const { rules, cue, lift } = drag([-3, 15], [-60, 120]);
  lift();
  expect(rules.ready).toBe(true);
  expect(Math.tan(cue.angle)).toBeCloseTo(-1);
  expect(Math.cos(cue.angle)).toBeGreaterThan(0);
});

test("a cancelled pull gives the power back", () => {
  const { rules, cue, gesture } = drag([-45, 0]);
  expect(cue.strength).toBeCloseTo(0.5);
  gesture.cancel!();
  expect([rules.ready, cue.strength, cue.drawn]).toEqual([true, 1, 0]);
});
