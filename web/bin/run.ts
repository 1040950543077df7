// `carom run`: steps a scene, and tells what became of it as the native program does.

import type { EventGroup, World } from "carom";
import { GROUPS } from "../src/events.js";
import { readOptions, wholeNumber } from "./arguments.js";
import { Failure } from "./failure.js";
import { print, replaceFile } from "./output.js";
import { load } from "./source.js";
import { Summary } from "./summary.js";

const DEFAULT_STEPS = 600;
const MAX_STEPS = 1e12;
const MAX_THREADS = 256;
const USUAL_EVENTS = "hits,sensors,breaks";

function readArguments(args: string[]) {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
  const { values, positionals } = readOptions(
    args.map((argument) => (argument === "--events" ? `--events=${USUAL_EVENTS}` : argument)),
    { steps: text, seconds: text, threads: text, every: text, events: text, save: text, json: flag, energy: flag },
  );
  const { json = false, energy, save } = values;
  const steps = wholeNumber("steps", values.steps, 0, MAX_STEPS);
  const every = wholeNumber("every", values.every, 1, MAX_STEPS);
  const seconds = values.seconds === undefined ? undefined : Number(values.seconds.trim() || NaN);
  wholeNumber("threads", values.threads, 1, MAX_THREADS);
  const refuse = (wrong: boolean, problem: string) => {
    if (wrong) throw Failure.usage(problem);
  };
  refuse(positionals.length !== 1, "run takes one scene: a file, - or the name of a built-in one");
  refuse(seconds !== undefined && !(seconds >= 0 && seconds < Infinity), "--seconds must be a number, 0 or more");
  refuse(seconds !== undefined && steps !== undefined, "give --steps or --seconds, not both");
  refuse(every !== undefined && !json, "--every spaces the frames of --json: add it");
  refuse(json && save === "-", "--json prints on standard output, so --save needs a file's name");
  const events = values.events?.toLowerCase().split(",").flatMap(eventGroups);
  return { scene: positionals[0], steps, seconds, every, events, json, energy, save };
}

function eventGroups(word: string): readonly EventGroup[] {
  const kinds = GROUPS.filter((group) => group !== "energy");
  const groups = kinds.filter((group) => word === group || word === "all");
  if (groups.length === 0) throw Failure.usage(`--events takes ${kinds.join(", ")} or all, but not "${word}"`);
  return groups;
}

/** Takes the steps, with a look after every `stride`, until a look says to stop. Gives the seconds that they took. */
async function takeSteps(world: World, steps: number, stride: number, look: () => Promise<boolean>) {
  let milliseconds = 0;
  for (let done = 0; done < steps; done += stride) {
    const count = Math.min(stride, steps - done);
    const start = performance.now();
    for (let step = 0; step < count; step++) world.step();
    milliseconds += performance.now() - start;
    if (!(await look())) break;
  }
  return milliseconds / 1000;
}

export async function run(args: string[]): Promise<void> {
  const { scene, seconds, every, events, json, energy, save, ...given } = readArguments(args);
  const world = await load(scene);
  const steps = seconds === undefined ? (given.steps ?? DEFAULT_STEPS) : Math.round(seconds / world.dt);
  if (steps > MAX_STEPS) throw Failure.usage(`${seconds} seconds is too long: the limit is ${MAX_STEPS} steps`);
  const account = energy || world.record.includes("energy") ? (["energy"] as const) : [];
  const recorded = [...world.record, ...account];
  world.record = [...(events ?? []), ...account];

  const { engine } = world.core;
  const report = json ? engine.report(every, events !== undefined) : undefined;
  const summary = new Summary(world, events !== undefined);
  const busy = await takeSteps(world, steps, events ? 1 : (every ?? steps), async () => {
    if (!report) {
      summary.record();
      return true;
    }
    const text = report.record(engine);
    // With a file to write, the run is worth finishing though nobody reads the report.
    return text.length === 0 || (await print(text)) || save !== undefined;
  });

  world.record = recorded;
  if (save !== undefined) await (save === "-" ? print(world.save()) : replaceFile(save, world.save()));
  if (report) await print(report.finish(engine, busy));
  else if (save === "-") process.stderr.write(summary.finish(scene, busy));
  else await print(summary.finish(scene, busy));
}
