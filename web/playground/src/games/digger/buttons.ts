// What the player is pressing. Any number of keys and fingers may hold one button.

export type Button = "left" | "right" | "up" | "down" | "jump" | "dig" | "build" | "use" | "home";
/** A key's code, or a pointer's id. */
type Holder = string | number;

export class Buttons {
  private readonly holders = new Map<Holder, readonly Button[]>();
  /** Pressed since the last step, so that the shortest tap still counts. */
  private readonly fresh = new Set<Button>();

  /** Makes these the only buttons that it holds. A key that repeats presses nothing anew. */
  hold(holder: Holder, buttons: readonly Button[]): void {
    for (const button of buttons) if (!this.holders.get(holder)?.includes(button)) this.fresh.add(button);
    this.holders.set(holder, buttons);
  }

  release(holder: Holder): void {
    this.holders.delete(holder);
  }

  releaseAll(): void {
    this.holders.clear();
  }

  isHolding(holder: Holder): boolean {
    return this.holders.has(holder);
  }

  pressed(button: Button): boolean {
    return this.fresh.has(button);
  }

  held(button: Button): boolean {
    return this.pressed(button) || [...this.holders.values()].some((buttons) => buttons.includes(button));
  }

  /** -1 for left, 1 for right, or 0. */
  get direction(): number {
    return Number(this.held("right")) - Number(this.held("left"));
  }

  endStep(): void {
    this.fresh.clear();
  }
}
