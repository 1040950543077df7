// A lesson with its knobs set, and how an address writes that: `atwood,m1:3,g:1.6`.
import { clamp } from "../vector";
import { LESSON_NAMES, LESSONS, type LessonName } from "./index";
import type { Knob } from "./lesson";

export interface Setup {
  name: LessonName;
  /** Where each slider stands. */
  settings: Record<string, number>;
}

/** A knob that is left out, or that can't be read, has its usual setting. */
export function readSetup(address: string): Setup | undefined {
  const [first, ...rest] = address.split(",");
  const name = LESSON_NAMES.find((name) => name === first);
  if (!name) return undefined;
  const given = new Map(rest.map((part) => [part.split(":")[0], parseFloat(part.split(":")[1])]));
  return { name, settings: eachKnob(name, (knob, key) => nearestSetting(knob, given.get(key) ?? NaN)) };
}

export function writeSetup({ name, settings }: Setup): string {
  const moved = Object.entries(settings).filter(([key, setting]) => setting !== LESSONS[name].knobs[key].start);
  return [name, ...moved.map((pair) => pair.join(":"))].join(",");
}

/** The quantities that the settings stand for. */
export function quantitiesOf({ name, settings }: Setup): Record<string, number> {
  return eachKnob(name, ({ meaning }, key) => meaning?.(settings[key]) ?? settings[key]);
}

export function nearestSetting({ min, max, step, start }: Knob, value: number): number {
  if (Number.isNaN(value)) return start;
  return Number((min + step * Math.round((clamp(value, min, max) - min) / step)).toPrecision(12));
}

function eachKnob(name: LessonName, find: (knob: Knob, key: string) => number): Record<string, number> {
  return Object.fromEntries(Object.entries(LESSONS[name].knobs).map(([key, knob]) => [key, find(knob, key)]));
}
