// Reading the command line.

import { parseArgs, type ParseArgsConfig } from "node:util";
import { Failure, reasonOf } from "./failure.js";

export function readOptions<T extends ParseArgsConfig["options"]>(args: string[], options: T) {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    // The rest of Node's message is advice on its own syntax.
    throw Failure.usage(`${reasonOf(error).split(/\.\s/)[0]}: see carom --help`);
  }
}

export function wholeNumber(flag: string, text: string | undefined, min: number, max: number): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw Failure.usage(`--${flag} must be a whole number from ${min} to ${max}, but is "${text}"`);
}
