// The phase that a game is in, such as a turn, a ball or the final score, and whether the player has caught up with it.
//
// A person can't stop at once, so the presses just after a phase has ended were still meant for it. What can't be
// undone in the new phase waits until `settled`: until there has been a moment with no press.

/** In seconds. The quiet is longer than a reaction, and the limit keeps an impatient player from waiting for ever. */
export const SETTLING = { quiet: 0.7, limit: 3 };

export class Phase {
  private current: unknown;
  /** The seconds until it has been quiet for long enough, and until the limit. */
  private wait = { quiet: 0, limit: 0 };

  /** `read` gives a value that stays the same for as long as a phase lasts. */
  constructor(private readonly read: () => unknown) {
    this.current = read();
  }

  get settled(): boolean {
    return this.read() === this.current && Math.min(this.wait.quiet, this.wait.limit) <= 0;
  }

  /** Returns whether a new phase has begun since the last call. */
  changed(): boolean {
    const next = this.read();
    if (next === this.current) return false;
    this.current = next;
    this.wait = { ...SETTLING };
    return true;
  }

  /** Call at each press. */
  disturb(): void {
    if (!this.settled) this.wait.quiet = SETTLING.quiet;
  }

  pass(seconds: number): void {
    this.wait.quiet -= seconds;
    this.wait.limit -= seconds;
  }
}
