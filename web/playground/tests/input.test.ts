// The input code that the games and the sandbox share, with no browser.
import { World } from "carom";
import { describe, expect, test } from "vitest";
import { Buttons } from "../src/input/buttons";
import { Hands, type Hold } from "../src/input/hands";
import { Phase, SETTLING } from "../src/input/phase";
import { heading, SLOP } from "../src/input/swipe";
import { Driver } from "../src/sandbox/driver";

describe("hands", () => {
  /** A page on which the key A and pointer 1 are held, and what their holds have heard. */
  function holding() {
    const page = new EventTarget();
    const hands = new Hands(page);
    const heard: string[] = [];
    const hold = (name: string): Hold<unknown> => ({
      move: () => heard.push(`${name} moved`),
      lift: () => heard.push(`${name} lifted`),
      cancel: () => heard.push(`${name} cancelled`),
    });
    const send = (type: string, fields = {}) => {
      const event = Object.assign(new Event(type, { cancelable: true }), fields);
      page.dispatchEvent(event);
      return event;
    };
    const element = new EventTarget();
    hands.holdKey({ code: "KeyA" } as KeyboardEvent, hold("key"));
    hands.holdPointer({ pointerId: 1, currentTarget: element } as PointerEvent, hold("pointer"));
    return { hands, heard, send, element };
  }

  test("a hold hears only of its own key or pointer, and of one ending", () => {
    const { hands, heard, send, element } = holding();
    for (const code of ["KeyB", "KeyA", "KeyA"]) {
      send("keydown", { code, repeat: true });
      send("keyup", { code });
    }
    expect([hands.isTouching(element), hands.isTouching(new EventTarget())]).toEqual([true, false]);
    for (const pointerId of [2, 1, 1]) {
      send("pointermove", { pointerId, buttons: 1 });
      send("pointerup", { pointerId });
    }
    hands.release();
    expect(heard).toEqual(["key moved", "key lifted", "pointer moved", "pointer lifted"]);
    expect(hands.isTouching(element)).toBe(false);
  });

  test.each(["blur", "visibilitychange"])("%s cancels all, and a later release does nothing", (type) => {
    const { heard, send } = holding();
    send(type);
    expect(send("keydown", { code: "KeyA", repeat: true }).defaultPrevented).toBe(true);
    send("keyup", { code: "KeyA" });
    send("pointerup", { pointerId: 1 });
    expect(heard).toEqual(["key cancelled", "pointer cancelled"]);
  });

  test.each([
    ["keydown", { code: "KeyA", repeat: false }, "key"],
    ["keyup", { code: "MetaLeft", key: "Meta" }, "key"],
    ["contextmenu", {}, "key"],
    ["pointerdown", { pointerId: 1 }, "pointer"],
    ["pointermove", { pointerId: 1, pointerType: "mouse", buttons: 0 }, "pointer"],
    ["pointercancel", { pointerId: 1 }, "pointer"],
  ])("%s with %o cancels only the %s", (type, fields, name) => {
    const { heard, send } = holding();
    send(type, fields);
    expect(heard).toEqual([`${name} cancelled`]);
  });
});

describe("buttons", () => {
  const fresh = () => new Buttons<"left" | "right" | "fire">();

  test("presses between two steps all reach the next one, in order, and no later one", () => {
    const buttons = fresh();
    for (const button of ["fire", "left", "fire"] as const) buttons.hold("key", [button]).lift!(undefined);
    expect([buttons.presses, buttons.held("fire"), buttons.axis("left", "right")]).toEqual([
      ["fire", "left", "fire"],
      true,
      -1,
    ]);
    buttons.endStep(0.01);
    expect([buttons.presses, buttons.held("fire"), buttons.axis("left", "right")]).toEqual([[], false, 0]);
  });

  test("a button is down until its last holder lets go, and holding it again is no new press", () => {
    const buttons = fresh();
    for (const holder of ["key", 1]) buttons.hold(holder, ["fire"]);
    buttons.endStep(0.01);
    buttons.hold(1, ["fire"]);
    buttons.lift("key");
    expect([buttons.pressed("fire"), buttons.held("fire")]).toEqual([false, true]);
    buttons.lift(1);
    expect(buttons.held("fire")).toBe(false);
  });

  test.each([
    ["a", 1],
    ["d", -1],
  ])("the later of two opposites wins, and when %s comes up the other has the axis", (lifted, remaining) => {
    const buttons = fresh();
    buttons.hold("a", ["left"]);
    buttons.hold("d", ["right"]);
    buttons.endStep(0.01);
    expect(buttons.axis("left", "right")).toBe(1);
    buttons.lift(lifted);
    expect(buttons.axis("left", "right")).toBe(remaining);
  });

  test("a cancelled press is taken back, and can be told from a release for one step", () => {
    const buttons = fresh();
    buttons.hold("a", ["left"]).lift!(undefined);
    buttons.hold(1, ["fire"]).cancel!();
    expect([buttons.presses, buttons.cancelled("left"), buttons.cancelled("fire")]).toEqual([["left"], false, true]);
    buttons.cancelAll();
    expect(buttons.presses).toEqual([]);
    buttons.endStep(0.01);
    expect(buttons.cancelled("fire")).toBe(false);
  });

  test.each([1 / 60, 1 / 240])("a held button nudges once, waits, and goes on at 30 a second (dt %f)", (dt) => {
    const total = (seconds: number) => {
      const buttons = fresh();
      buttons.hold("a", ["left"]);
      let sum = 0;
      for (let step = 0; step < Math.round(seconds / dt); step++, buttons.endStep(dt)) {
        for (const [, amount] of buttons.nudges(dt)) sum += amount;
      }
      return sum;
    };
    expect(total(0.2)).toBe(1);
    expect(total(2) - total(1)).toBeCloseTo(30);
  });
});

describe("a phase", () => {
  function justChanged() {
    let ball = 1;
    const phase = new Phase(() => ball);
    expect([phase.settled, phase.changed()]).toEqual([true, false]);
    ball++;
    expect([phase.settled, phase.changed(), phase.changed()]).toEqual([false, true, false]);
    return phase;
  }

  test("settles after a quiet moment, which each press starts again, and then stays settled", () => {
    const phase = justChanged();
    phase.pass(0.9 * SETTLING.quiet);
    phase.disturb();
    phase.pass(0.9 * SETTLING.quiet);
    expect(phase.settled).toBe(false);
    phase.pass(0.2 * SETTLING.quiet);
    phase.disturb();
    expect(phase.settled).toBe(true);
  });

  test("settles at the limit for someone who never stops pressing", () => {
    const phase = justChanged();
    let seconds = 0;
    for (; !phase.settled && seconds < 10; seconds += 0.25) {
      phase.disturb();
      phase.pass(0.25);
    }
    expect(seconds).toBe(SETTLING.limit);
  });
});

test("a drag has no heading until it is more than a tap, and a slanting one is across", () => {
  const ways = [
    [SLOP - 1, 0],
    [30, 10],
    [-30, 10],
    [20, 20],
    [0, -30],
  ] as const;
  expect(ways.map((offset) => heading(offset, [1, 0]))).toEqual([undefined, "forward", "backward", "across", "across"]);
});

test("a car keeps its own motor until it is driven, and then follows whichever pedal is still held", () => {
  const world = new World();
  const [a, b] = [0, 1].map((y) => world.add({ shape: { type: "circle", radius: 0.4 }, position: [0, y] }));
  const wheel = world.addJoint({
    type: "wheel",
    a,
    b,
    anchor: [0, 0],
    axis: [0, 1],
    motor: { speed: 5, max_force: 10 },
  });
  const driver = new Driver(world);
  const after = (action: () => void) => (action(), wheel.motor!.speed);
  expect(after(() => driver.lift())).toBe(5);
  expect(after(() => driver.press(-1))).toBe(-5);
  expect(after(() => driver.press(1))).toBe(5);
  expect(after(() => driver.lift(1))).toBe(-5);
  driver.press(-1, 7);
  expect(after(() => driver.lift(-1))).toBe(-5);
  expect(after(() => driver.lift(-1, 7))).toBe(0);

  // A tap between two steps drives for one of them, unless it is called off.
  const step = () => after(() => driver.beforeStep());
  step();
  driver.press(1);
  driver.lift(1);
  expect([step(), step()]).toEqual([5, 0]);
  driver.press(1);
  driver.cancel(1);
  expect(step()).toBe(0);

  driver.press(1);
  world.dispose();
  expect(() => driver.lift(1)).not.toThrow();
});
