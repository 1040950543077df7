// Tells the engine's refusals, which are the person's to put right, from faults of the program.
import { CaromError } from "carom";

/** Does something, and returns why the engine refused it, if it did. */
export function refusalOf(action: () => void): CaromError | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof CaromError) return error;
    throw error;
  }
}
