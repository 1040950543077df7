// The few lines that `carom run` prints for people.

import type { World } from "carom";
import { printable } from "./failure.js";

const QUANTITIES = ["energy", "  kinetic", "  potential", "momentum x", "momentum y", "angular momentum"];
const ENTRIES = {
  motors: "motors gave",
  applied: "outside gave",
  impacts: "impacts took",
  friction: "friction took",
  damping: "damping took",
  error: "error",
} as const;

export class Summary {
  readonly #world: World;
  readonly #firstStep: number;
  readonly #before: number[];
  /** How many there were of each type of event, if they were asked for. */
  readonly #events: Map<string, number> | undefined;

  constructor(world: World, events: boolean) {
    this.#world = world;
    this.#firstStep = world.steps;
    this.#before = measure(world);
    this.#events = events ? new Map() : undefined;
  }

  record(): void {
    for (const { type } of this.#world.events) this.#events?.set(type, (this.#events.get(type) ?? 0) + 1);
  }

  /** `busy` is the wall time of the steps, in seconds. */
  finish(name: string, busy: number): string {
    const world = this.#world;
    const { bodies, joints } = world;
    const steps = world.steps - this.#firstStep;
    const facts = [
      `${count(bodies.length, "body", "bodies")} (${bodies.filter((body) => body.sleeping).length} asleep)`,
      ...(joints.length > 0 ? [count(joints.length, "joint", "joints")] : []),
      `${count(steps, "step", "steps")} to ${number(world.time)} s`,
    ];
    const took = steps > 0 ? ` in ${duration(busy)} (${duration(busy / steps)} a step)` : "";
    const row = (label: string, ...cells: string[]) => label.padEnd(16) + cells.map((it) => it.padStart(15)).join("");
    const [after, account] = [measure(world), world.energy_account];
    const entries = Object.keys(ENTRIES) as (keyof typeof ENTRIES)[];
    const events = this.#events && [...this.#events.keys()].sort().map((type) => `${this.#events?.get(type)} ${type}`);
    return [
      printable(world.title ?? name),
      facts.join(", ") + took,
      "",
      row("", "before", "after"),
      ...QUANTITIES.map((label, index) => row(label, number(this.#before[index]), number(after[index]))),
      "",
      ...(account ? [...entries.map((entry) => row(ENTRIES[entry], number(account[entry]))), ""] : []),
      ...(events ? [`events: ${events.join(", ") || "none"}`] : []),
      `hash: ${world.hash}\n`,
    ].join("\n");
  }
}

function measure({ energy, momentum, angular_momentum }: World): number[] {
  return [energy.total, energy.kinetic, energy.potential, ...momentum, angular_momentum];
}

function count(count: number, one: string, many: string): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** Seven significant digits, with an exponent only for the very large and the very small. */
function number(value: number): string {
  const rounded = Number(value.toPrecision(7));
  const plain = rounded === 0 || (Math.abs(rounded) >= 1e-3 && Math.abs(rounded) < 1e7);
  return plain ? String(rounded) : rounded.toExponential().replace("e+", "e");
}

function duration(seconds: number): string {
  if (seconds >= 1) return `${seconds.toFixed(1)}s`;
  return seconds >= 1e-3 ? `${(seconds * 1e3).toFixed(1)}ms` : `${(seconds * 1e6).toFixed(1)}µs`;
}
