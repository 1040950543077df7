// Measures a running scene for the plots: all its bodies together, and one that is being followed.
import type { Body, Region, World } from "carom";
import { sum } from "d3-array";
import { Recording } from "../plots/recording";
import { energyOf, partsOf, type Thing } from "../things";
import { length, scale, subtract } from "../vector";
import { Account, type Entry } from "./account";
import { fallenBodies } from "./fallen";

type Energies = "kinetic" | "potential" | "total";

export interface Followed {
  readonly body: Thing;
  readonly recording: Recording<Energies | "x" | "y" | "vx" | "vy" | "speed">;
  /** Nothing is recorded while it is out of the world. */
  fallen: boolean;
}

/** A sum that is this small a part of its terms is only their rounding, which a plot would magnify. */
const ROUNDING = 1e-11;

export class History {
  /** The energy and momentum of the bodies that haven't fallen out of the world, and the account of all. */
  readonly whole = new Recording<Energies | Entry | "x" | "y">();
  /** How many have. */
  fallen = 0;
  readonly account: Account;
  private following: Followed | undefined;
  private census: { bodies: readonly Body[]; fixed: Body[]; mass: number; weighed: number } | undefined;

  constructor(
    private readonly world: World,
    private readonly region: () => Region,
  ) {
    this.account = new Account(world);
  }

  get followed(): Followed | undefined {
    return this.following && this.world.contains(this.following.body) ? this.following : undefined;
  }

  follow(body: Thing | undefined): void {
    if (body !== this.following?.body) this.following = body && { body, recording: new Recording(), fallen: false };
  }

  /** Call after changing a body's mass or type. */
  reweigh(): void {
    this.census = undefined;
  }

  /** Call before each step, so that the samples are the same at any frame rate. */
  recordIfDue(): void {
    if (this.whole.isDue(this.world.time)) this.record();
  }

  /** Call each frame, paused or not. */
  record(): void {
    const fallen = fallenBodies(this.world, this.region(), this.count().fixed);
    this.fallen = fallen.length;
    this.recordWhole(fallen);
    const { followed, world } = this;
    if (!followed || (followed.fallen = fallen.includes(followed.body))) return;
    const { position, velocity } = followed.body;
    const energies = this.fromFloor(energyOf(followed.body, world), weighedMass(followed.body));
    const [[x, y], [vx, vy]] = [position, velocity];
    followed.recording.record(world.time, { ...energies, x, y, vx, vy, speed: length(velocity) });
  }

  private recordWhole(fallen: readonly Thing[]): void {
    const { world } = this;
    const all = world.energy;
    let { kinetic, potential } = all;
    let { momentum } = world;
    let { weighed } = this.count();
    for (const body of fallen) {
      const lost = energyOf(body, world);
      kinetic -= lost.kinetic;
      potential -= lost.potential;
      momentum = subtract(momentum, scale(body.velocity, body.mass));
      weighed -= weighedMass(body);
    }
    const terms = all.kinetic + Math.abs(all.potential);
    const energies = this.fromFloor({ kinetic, potential }, weighed, terms);
    // No sum of the bodies' momenta can be more than √(2 M E).
    const [x, y] = momentum.map((part) => clean(part, Math.sqrt(2 * this.count().mass * all.kinetic)));
    const { entries } = this.account;
    for (const entry of Object.keys(entries) as Entry[]) entries[entry] = clean(entries[entry], terms);
    this.whole.record(world.time, { ...energies, ...entries, x, y });
  }

  /** The engine measures height from the origin, which is often the ceiling. Lessons measure it from the floor. */
  private fromFloor(energy: { kinetic: number; potential: number }, weighed: number, terms = 0) {
    const [{ min, max }, { gravity }] = [this.region(), this.world];
    const depth = (axis: 0 | 1) => Math.max(gravity[axis] * min[axis], gravity[axis] * max[axis]);
    const kinetic = clean(energy.kinetic, terms);
    const potential = clean(energy.potential + weighed * (depth(0) + depth(1)), terms);
    return { kinetic, potential, total: kinetic + potential };
  }

  private count() {
    const { bodies } = this.world;
    if (this.census?.bodies === bodies) return this.census;
    const census = { bodies, fixed: [] as Body[], mass: 0, weighed: 0 };
    for (const body of bodies) {
      if (body.type !== "dynamic") census.fixed.push(body);
      else census.mass += body.mass;
      census.weighed += weighedMass(body);
    }
    return (this.census = census);
  }
}

/** The mass that gravity pulls on. */
function weighedMass(thing: Thing): number {
  return sum(partsOf(thing), (body) => (body.type === "dynamic" ? body.mass * body.gravity_scale : 0));
}

function clean(sum: number, terms: number): number {
  return Math.abs(sum) <= ROUNDING * terms ? 0 : sum;
}
