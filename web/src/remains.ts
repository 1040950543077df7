// What is left of a body or a joint that is no longer in its world, so that an event's handler can still ask about it.
// All of it is JavaScript's own memory, and goes when the object does. A field that is added to the scene format's
// body, or to `JointValue`, is kept with no change here.

import { Engine, JointMeasure, JointValue } from "../generated/carom_wasm.js";
import type { Pose, Vec2 } from "./geometry.js";
import { placement } from "./values.js";

/** Where to ask about a body. */
export interface Address {
  readonly engine: Engine;
  readonly id: bigint;
}

/** The one removed body that was asked about last. */
let lastAsked: (Address & { description: string }) | undefined;

/** A removed body is kept as its text in a scene. To answer questions, it is put in a world by itself. */
export function standIn(description: string): Address {
  if (lastAsked?.description === description) return lastAsked;
  const engine = new Engine(new TextEncoder().encode(`{"bodies":[${description}]}`), false);
  lastAsked?.engine.free();
  lastAsked = { engine, id: engine.bodies()[0], description };
  return lastAsked;
}

const JOINT_VALUES = Object.values(JointValue).filter((value) => typeof value === "number");
const VECTORS = [
  JointMeasure.AnchorA,
  JointMeasure.AnchorB,
  JointMeasure.Axis,
  JointMeasure.WheelA,
  JointMeasure.WheelB,
];
const GROUND: Pose = { position: [0, 0], angle: 0 };

/** A joint can break in any step, so this is made when it arrives, and kept up to date. `B` is a body. */
export class JointRemains<B extends Pose> {
  readonly name: string | undefined;
  /** Two numbers for each `JointValue`. */
  readonly #values: number[] = [];
  readonly #type: number;
  /** The two anchors, the axis and the wheels: each in its body's frame until the joint has gone, and then in the world. */
  #vectors: Vec2[];

  constructor(
    { engine, id }: Address,
    readonly a: B,
    readonly b: B | null,
    private readonly axisTurnsWithA: boolean,
  ) {
    this.name = engine.joint_name(id);
    this.#type = engine.joint_measure(id, JointMeasure.Type, false);
    for (const value of JOINT_VALUES) this.update({ engine, id }, value);
    this.#vectors = this.#frames().map(({ position: [left, top], angle }, index) => {
      const [x, y] = [false, true].map((second) => engine.joint_measure(id, VECTORS[index], second));
      return placement([0, 0], -angle)([x - left, y - top]);
    });
  }

  update({ engine, id }: Address, value: JointValue): void {
    this.#values[2 * value] = engine.joint_value(id, value, false);
    this.#values[2 * value + 1] = engine.joint_value(id, value, true);
  }

  /** Leaves the anchors where the bodies have them now. Call it once. */
  letGo(): void {
    this.#vectors = this.#frames().map(({ position, angle }, at) => placement(position, angle)(this.#vectors[at]));
  }

  value(value: JointValue, second: boolean): number {
    return this.#values[2 * value + Number(second)];
  }

  /** `undefined` for what only a joint at work has, such as its reaction. */
  measure(measure: JointMeasure, second: boolean): number | undefined {
    return measure === JointMeasure.Type ? this.#type : this.#vectors[VECTORS.indexOf(measure)]?.[Number(second)];
  }

  #frames(): Pose[] {
    const [a, b] = [this.a, this.b ?? GROUND].map(({ position, angle }) => ({ position, angle }));
    return [a, b, { ...GROUND, angle: (this.axisTurnsWithA ? a : b).angle }, GROUND, GROUND];
  }
}
