// A world's energy, and the account of where it has come from and gone to.

import { BodyMeasure, type Engine } from "../generated/carom_wasm.js";
import type { Link } from "./body/link.js";

/** The energy of all dynamic bodies, or of one. */
export interface Energy {
  readonly kinetic: number;
  readonly potential: number;
  readonly total: number;
}

/** It always balances: `energy.total = start + motors + applied − impacts − friction − damping + error`. */
export interface EnergyAccount {
  /** The total as the first of its steps began. */
  readonly start: number;
  /** Given by whatever drives: motors, kinematic bodies, conveyors, bumpers, and the currents of fluids. */
  readonly motors: number;
  /** Given from outside: by forces and impulses, by dragging, and by every change to the world between steps. */
  readonly applied: number;
  /** Taken by hits. It is what the others leave unexplained in the steps in which anything touched. */
  readonly impacts: number;
  /** Taken by sliding, in hits too, and by rolling resistance, a table's cloth, brakes and tires. */
  readonly friction: number;
  /** Taken by the damping of bodies, joints and soft bodies, and by the drag of fluids. */
  readonly damping: number;
  /** What is left unexplained in the other steps, which is the simulation's own error. */
  readonly error: number;
}

/** @internal */
export function readEnergy(engine: Engine): Energy {
  const [kinetic, potential, total] = engine.energy();
  return { kinetic, potential, total };
}

/** @internal */
export function readBodyEnergy(link: Link): Energy {
  const [kinetic, potential] = [false, true].map((second) => link.measure(BodyMeasure.Energy, second));
  return { kinetic, potential, total: kinetic + potential };
}

/** @internal */
export function readAccount(engine: Engine): EnergyAccount | null {
  const entries = engine.energy_account();
  if (!entries) return null;
  const [start, motors, applied, impacts, friction, damping, error] = entries;
  return { start, motors, applied, impacts, friction, damping, error };
}
