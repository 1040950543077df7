// Named quantities against simulated time, as they are measured.

/** In simulated seconds: the least time between two samples that are kept, and how long each is kept. */
const GAP = 0.01;
export const KEPT_SECONDS = 300;

export class Recording<Name extends string> {
  readonly times: number[] = [];
  private readonly columns = new Map<Name, number[]>();

  /** A quantity's value at each of `times`. */
  values(name: Name): readonly number[] {
    return this.columns.get(name) ?? [];
  }

  /** Whether a sample taken now would be kept, and not just stand in until the next. */
  isDue(time: number): boolean {
    return time - (this.times.at(-1) ?? -Infinity) >= GAP;
  }

  /** The last sample is always the present. A change made while time stands still shows as a jump. */
  record(time: number, sample: Record<Name, number>): void {
    const { times, columns } = this;
    const entries = Object.entries(sample) as [Name, number][];
    if (time === times.at(-1) && entries.every(([name, value]) => value === this.values(name).at(-1))) return;
    const replacesLast = time - (times.at(-2) ?? -Infinity) < GAP;
    const place = times.length - Number(replacesLast);
    times[place] = time;
    for (const [name, value] of entries) {
      if (!columns.has(name)) columns.set(name, []);
      columns.get(name)![place] = value;
    }
    while (times[0] < time - KEPT_SECONDS) for (const list of [times, ...columns.values()]) list.shift();
  }
}
