// What the plots measure, how they are laid out, and their CSV.
import { World, type Scene } from "carom";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { capture } from "../src/document/capture";
import { layOut, type Chart } from "../src/plots/chart";
import { toCsv } from "../src/plots/csv";
import { Recording } from "../src/plots/recording";
import { History } from "../src/sandbox/history";

const ball = { type: "circle", radius: 0.5 } as const;

function chart(xs: number[], ...columns: number[][]): Chart {
  return { title: "T", xs, unit: "s", span: 10, series: columns.map((values, at) => ({ name: `${at}`, values })) };
}

function watched(scene: Scene, seconds: number): History {
  const world = new World(scene);
  const history = new History(world, () => ({ min: [-5, -5], max: [5, 5] }));
  history.follow(world.bodies.at(-1));
  while (world.time < seconds) {
    history.recordIfDue();
    world.step();
  }
  history.record();
  return history;
}

test("a plot has time marks, a zero, and one power of ten for its axis and its legend", () => {
  const { power, across, up, lines } = layOut(chart([0, 5, 13], [9e9, 2.5e6, 1234], [0, -0.9e6, -1e-3]));
  expect(across.map(({ label }) => label)).toEqual(["4 s", "6 s", "8 s", "10 s", "12 s"]);
  expect([power, up.map(({ label }) => label)]).toEqual([6, ["−1", "0", "1", "2", "3"]]);
  expect(up.find(({ zero }) => zero)!.place).toBe(0.75);
  expect(lines.map(({ reading }) => reading)).toEqual(["0.001", "0.000"]);
});

test("a line is widened once for each that lies on it, and otherwise not", () => {
  const { lines } = layOut(chart([0, 1], [5, 5], [1, 2], [5, 5], [5, 5]));
  expect(lines.map(({ covers }) => covers)).toEqual([2, 0, 1, 0]);
});

test("a change made while time stands still is a jump, however many follow it", () => {
  const recording = new Recording<"e">();
  recording.record(0, { e: 1 });
  for (const e of [1, 1, 2, 3]) recording.record(1, { e });
  expect([recording.times, recording.values("e")]).toEqual([
    [0, 1, 1],
    [1, 1, 3],
  ]);
});

test("a body that falls out of the world leaves the plots to those that remain", () => {
  const floating = { shape: ball, mass: 2, gravity_scale: 0, velocity: [0.1, 0] } as const;
  const history = watched({ gravity: [0, 10], bodies: [floating, { shape: ball, position: [-3, 0] }] }, 20);
  expect([history.fallen, history.followed!.fallen]).toEqual([1, true]);
  expect(history.whole.values("total").at(-1)).toBeCloseTo(0.5 * 2 * 0.1 ** 2, 8);
  expect([history.whole.values("x").at(-1), history.whole.values("y").at(-1)]).toEqual([0.2, 0]);
  // It is out at 7.5 down, having reached √(2gh).
  expect(history.followed!.recording.values("speed").at(-1)).toBeCloseTo(Math.sqrt(2 * 10 * 7.5), 0);
});

test("a body thrown above the picture, hanging below it, or on a floor below it has not fallen", () => {
  const scenes: Scene[] = [
    { bodies: [{ shape: ball, velocity: [0, -40] }] },
    {
      bodies: [{ shape: ball, position: [0, 30] }],
      joints: [{ type: "rod", a: 0, anchor_a: [0, 30], anchor_b: [0, 0] }],
    },
    { bodies: [{ type: "static", shape: { type: "box", size: [9, 1] }, position: [0, 20] }, { shape: ball }] },
  ];
  for (const scene of scenes) expect(watched({ ...scene, gravity: [0, 10] }, 4).fallen).toBe(0);
});

test("a skin that falls out of the world counts as one body", () => {
  const history = watched({ gravity: [0, 10], soft_bodies: [{ type: "skin", body: { shape: ball } }] }, 3);
  expect(history.fallen).toBe(1);
  expect(history.whole.values("total").at(-1)).toBeCloseTo(0, 6);
});

test("the account runs only while it is open, and is in no capture", () => {
  const text = JSON.stringify({
    bodies: [
      { shape: ball, mass: 2, velocity: [4, 0] },
      { shape: ball, mass: 2, position: [3, 0] },
    ],
  });
  const world = World.parse(text);
  const history = new History(world, () => ({ min: [-5, -5], max: [5, 5] }));
  expect(world.energy_account).toBeNull();
  history.account.keep(true);
  world.run(1);
  history.record();
  // Equal masses that stick together lose half of ½ m v².
  expect(history.whole.values("impacts").at(-1)).toBeCloseTo(8, 6);
  expect(capture(world, new Map(), text)).not.toContain("energy");
  history.account.keep(false);
  expect(world.energy_account).toBeNull();
});

test.each(['=HYPERLINK("x")', "+1", "-1", "@a", " =1", "\t=1", "=a\nb"])("in CSV the name %j stays text", (name) => {
  const csv = toCsv([chart([0, 0.5], [-1.5, 2e-9])], "Time", name);
  expect(Papa.parse(csv, { dynamicTyping: true, skipEmptyLines: true }).data).toEqual([
    ["Time (s)", `'${name}: T: 0`],
    [0, -1.5],
    [0.5, 2e-9],
  ]);
});
