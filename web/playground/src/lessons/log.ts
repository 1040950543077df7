// A graph against time, for an observer to write to.
import type { Term } from "../language/lessons/english";
import { Recording } from "../plots/recording";
import type { Graph } from "./lesson";

export class Log<Name extends Term> {
  private readonly recording = new Recording<Name>();

  constructor(
    private readonly term: Term,
    private readonly unit: string,
    private readonly names: readonly Name[],
  ) {}

  write(time: number, sample: Record<Name, number>): void {
    this.recording.record(time, sample);
  }

  graph(): Graph {
    const { term, unit, names, recording } = this;
    const series = Object.fromEntries(names.map((name) => [name, recording.values(name)]));
    return { term, unit, xs: recording.times, series };
  }
}
