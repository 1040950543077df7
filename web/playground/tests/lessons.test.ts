// Every lesson's measurements agree with its formulas, at its usual settings and at each corner of its sliders.
import { describe, expect, test } from "vitest";
import { LESSON_NAMES, LESSONS, type LessonName } from "../src/lessons";
import { readSetup, writeSetup } from "../src/lessons/setup";
import { Trial } from "../src/lessons/trial";
import { SCENES } from "../src/scenes";

/** How far a reading may be from its formula, as a share of that, and the most seconds that it runs for. */
const BOUNDS: Record<LessonName, [share: number, seconds: number]> = {
  projectile: [0.001, 60],
  atwood: [0.001, 60],
  collision: [1e-9, 60],
  pi: [0, 600],
  race: [0.001, 60],
  pendulum: [0.001, 12],
  kepler: [0.001, 15],
  floating: [0.005, 120],
  piston: [0.03, 120],
  maxwell: [0.05, 60],
};
/** These are there to show where a simple formula falls short. */
const APPROXIMATIONS = ["smallPeriod", "idealPressure"];

function cornersOf(name: LessonName): string[] {
  return Object.entries(LESSONS[name].knobs).reduce<string[]>(
    (corners, [key, { min, max }]) =>
      corners.flatMap((corner) => [`${corner},${key}:${min}`, `${corner},${key}:${max}`]),
    [name],
  );
}

function readingsOf(address: string) {
  const trial = new Trial(readSetup(address)!);
  trial.run(BOUNDS[readSetup(address)!.name][1]);
  const readings = trial.observer.readings();
  trial.world.dispose();
  return readings;
}

describe.each(LESSON_NAMES)("%s", (name) => {
  test.each([name, ...cornersOf(name)])("%s measures what its formulas say", (address) => {
    for (const { term, formula, measured, decimals } of readingsOf(address)) {
      if (APPROXIMATIONS.includes(term)) continue;
      const allowed = Math.max(BOUNDS[name][0] * Math.abs(formula), 0.5 * 10 ** -decimals);
      expect(Math.abs(measured! - formula), `${term}: ${measured} for ${formula}`).toBeLessThan(allowed);
    }
  });
});

test("the blocks count out the digits of π", () => {
  expect([0, 2, 4, 6].map((power) => readingsOf(`pi,ratio:${power}`)[0].measured)).toEqual([3, 31, 314, 3141]);
});

test("a block as dense as the liquid comes to rest all under", () => {
  expect(readingsOf("floating,block:1000")[0].measured).toBeCloseTo(1, 3);
});

test("an address holds the knobs that were moved, and any address gives settings that the sliders have", () => {
  expect(writeSetup(readSetup("atwood,g:1.6,m2:2,m1:0.7")!)).toBe("atwood,m1:0.7,g:1.6");
  expect(readSetup("atwood,m1:1e99,m2:x,g:-Infinity,__proto__:1,,")!.settings).toEqual({ m1: 5, m2: 2, g: 1 });
  expect([readSetup("constructor"), readSetup("")]).toEqual([undefined, undefined]);
});

test("a lesson has two or three sliders that start on a notch, and a name of its own", () => {
  for (const name of LESSON_NAMES) {
    const knobs = Object.entries(LESSONS[name].knobs);
    expect([2, 3]).toContain(knobs.length);
    expect(writeSetup(readSetup([name, ...knobs.map(([key, { start }]) => `${key}:${start}`)].join())!)).toBe(name);
    expect([...SCENES.keys()]).not.toContain(name);
  }
});
