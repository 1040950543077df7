// Keeps a running world's energy account while someone is looking. It adds up the whole world twice a step.
import type { World } from "carom";

/** What the first three took, and what motors gave. */
export type Entry = "impacts" | "friction" | "damping" | "motors";

export class Account {
  /** A scene that asks for the account itself has it all the time. */
  private readonly always: boolean;
  private open = false;

  constructor(private readonly world: World) {
    this.always = world.record.includes("energy");
  }

  /** It starts from 0 each time that it is opened. */
  keep(open: boolean): void {
    if (this.always || open === this.open) return;
    this.open = open;
    const others = this.world.record.filter((group) => group !== "energy");
    this.world.record = open ? [...others, "energy"] : others;
  }

  /** All are 0 while it isn't kept. */
  get entries(): Record<Entry, number> {
    const { impacts = 0, friction = 0, damping = 0, motors = 0 } = this.world.energy_account ?? {};
    return { impacts, friction, damping, motors };
  }
}
