import { type Joint, World } from "carom";
import { expect, test } from "vitest";
import { ball, refusal, times } from "./support.js";

function hanging() {
  const world = new World({ gravity: [0, 10], sleep: false });
  const body = world.add(ball(0.5, [0, 3], { name: "bob", mass: 2 }));
  const rod = world.addJoint({ type: "rod", name: "string", a: "bob", anchor_a: [0, 3], anchor_b: [0, 0] });
  return { world, body, rod };
}

test("a rod carries the weight that hangs on it", () => {
  const { world, body, rod } = hanging();
  times(30, () => world.step());
  expect([rod.type, rod.name, rod.b, rod.length, rod.anchor_b]).toEqual(["rod", "string", null, 3, [0, 0]]);
  expect([rod.a === body, world.findJoint("string") === rod, world.joints[0] === rod]).toEqual([true, true, true]);
  expect(rod.reaction_force[1]).toBeCloseTo(-2 * 10, 2);
  expect(rod.toJSON()).toMatchObject({ type: "rod", a: "bob", length: 3 });
});

test("a motor turns a hinge until its limit", () => {
  const world = new World();
  const hinge = world.addJoint({ type: "hinge", a: world.add(ball(1, [0, 0])), anchor: [0, 0], limits: [-1, 2] });
  hinge.motor = { speed: 3, max_force: 1e4 };
  times(20, () => world.step());
  expect(hinge.travel_speed).toBeCloseTo(3, 3);
  times(60, () => world.step());
  expect(hinge.travel).toBeCloseTo(2, 2);
});

test("every setting of a joint reads back what was assigned", () => {
  const world = new World();
  const slider = world.addJoint({ type: "slider", a: world.add(ball(1, [0, 0])), anchor: [0, 0], axis: [0, 2] });
  const optional = { limits: [-1, 1], motor: { speed: 1, max_force: 2 }, break_force: 3, break_torque: 4 };
  const values = { ...optional, stiffness: 5, damping: 6, target: 7, collide: true };
  Object.assign(slider, values);
  for (const [key, value] of Object.entries(values)) expect(Reflect.get(slider, key), key).toEqual(value);
  for (const key of Object.keys(optional)) expect(Object.assign(slider, { [key]: undefined })[key]).toBeUndefined();
  expect(slider.axis).toEqual([expect.closeTo(0, 12), 1]);
  expect(refusal(() => (slider.length = 1)).field).toBe("length");
});

test("a joint that breaks is in its event, and no longer in the world", () => {
  const { world, rod } = hanging();
  const broken: (Joint | null)[] = [];
  world.on("break", ({ joint }) => broken.push(joint));
  rod.break_force = 19;
  times(5, () => world.step());
  expect(broken.map((joint) => joint === rod)).toEqual([true]);
  expect([world.contains(rod), world.joints.length]).toEqual([false, 0]);
});

test("a joint goes with its body, and both come back with a snapshot", () => {
  const { world, body, rod } = hanging();
  const snapshot = world.snapshot();
  world.remove(body);
  expect(refusal(() => (rod.length = 2)).message).toContain("removed");
  world.restore(snapshot);
  expect(rod.a).toBe(body);
  world.removeJoint(rod);
  expect(world.joints).toHaveLength(0);
});
