// A game's buttons, as its fixed steps see them. Any number of keys and fingers may hold one button.
//
// Input comes between steps, so looking only at what is down would miss a short press. Each press is therefore queued,
// and the next step sees all of them, in order.
import type { Hold } from "./hands";

/** A key's code, or a pointer's id. */
export type Holder = string | number;

/** The buttons that each key holds, by its `code`. "Shift+" before a code gives it another meaning with Shift. */
export type KeyMap<Button extends string> = Record<string, readonly Button[] | undefined>;

/** A button that is held for `delay` seconds goes on at `rate` nudges a second. */
const REPEAT = { delay: 0.25, rate: 30 };

interface Press<Button> {
  holder: Holder;
  button: Button;
  /** For how long it has been held. */
  seconds: number;
}

export class Buttons<Button extends string> {
  /** Both have the oldest first. */
  private down: Press<Button>[] = [];
  private queue: Press<Button>[] = [];
  private readonly dropped = new Set<Button>();

  /** The presses since the last step. */
  get presses(): Button[] {
    return this.queue.map(({ button }) => button);
  }

  /** Makes these the only buttons that it holds. Those that it held already aren't pressed anew. */
  hold(holder: Holder, buttons: readonly Button[]): Hold<unknown> {
    this.down = this.down.filter((press) => press.holder !== holder || buttons.includes(press.button));
    for (const button of buttons) {
      if (this.down.some((press) => press.holder === holder && press.button === button)) continue;
      const press = { holder, button, seconds: 0 };
      this.down.push(press);
      this.queue.push(press);
    }
    return { lift: () => this.lift(holder), cancel: () => this.cancel(holder) };
  }

  /** Lets go. A press that no step has seen yet still counts. */
  lift(holder: Holder): void {
    this.hold(holder, []);
  }

  /** Takes back what it holds, as if it had not been pressed. */
  cancel(holder: Holder): void {
    const taken = this.down.filter((press) => press.holder === holder);
    for (const { button } of taken) this.dropped.add(button);
    this.queue = this.queue.filter((press) => !taken.includes(press));
    this.lift(holder);
  }

  /** Takes back everything that is held or queued. */
  cancelAll(): void {
    for (const { button } of this.down) this.dropped.add(button);
    this.down = [];
    this.queue = [];
  }

  pressed(button: Button): boolean {
    return this.presses.includes(button);
  }

  /** Whether it is down, or has been since the last step. */
  held(button: Button): boolean {
    return this.pressed(button) || this.down.some((press) => press.button === button);
  }

  /** Whether it has come up since the last step without the player's letting go. */
  cancelled(button: Button): boolean {
    return this.dropped.has(button) && !this.held(button);
  }

  /** -1, 1 or 0. Of two opposite buttons the later wins, and when it comes up the other takes over again. */
  axis(negative: Button, positive: Button): number {
    const latest = [...this.down, ...this.queue].findLast(({ button }) => button === negative || button === positive);
    return latest ? (latest.button === positive ? 1 : -1) : 0;
  }

  /** For setting a value by keys: one nudge for each press, and then a share of one for each button that is kept down. */
  nudges(dt: number): [button: Button, amount: number][] {
    const kept = new Set(this.down.filter(({ seconds }) => seconds > REPEAT.delay).map(({ button }) => button));
    return [
      ...this.presses.map((button): [Button, number] => [button, 1]),
      ...[...kept].map((button): [Button, number] => [button, REPEAT.rate * dt]),
    ];
  }

  /** Call once a step of `dt` seconds has read the buttons. */
  endStep(dt: number): void {
    this.queue = [];
    this.dropped.clear();
    for (const press of this.down) press.seconds += dt;
  }
}
