// Drafts that the database hasn't confirmed. A tab can close before the database answers, but localStorage takes a
// value at once, so each draft waits there and the next visit finishes the job.
import { forget, keysFrom, recall, remember } from "../storage";
import { VERSION, type Draft } from "./database";

const KEY = "draft.";
/** In characters. Browsers give a site about five million in all. */
const LONGEST = 1_000_000;

/** Returns whether the draft would now outlast the page. */
export function note(draft: Draft): boolean {
  if (draft.text.length > LONGEST) return false;
  const taken = remember(KEY + draft.revision, JSON.stringify({ version: VERSION, ...draft }));
  if (!taken) strike(draft.revision);
  return taken;
}

export function strike(revision: string): void {
  forget(KEY + revision);
}

/** The drafts that are waiting, oldest first. */
export function drafts(): Draft[] {
  return keysFrom(KEY)
    .flatMap((key) => readDraft(recall(key) ?? "") ?? [])
    .sort((a, b) => a.modified - b.modified);
}

function readDraft(json: string): Draft | undefined {
  try {
    const { version, ...draft } = JSON.parse(json) as Draft & { version: number };
    const whole = [draft.id, draft.name, draft.revision, draft.text].every((field) => typeof field === "string");
    return version === VERSION && whole && Number.isFinite(draft.modified) && Array.isArray(draft.parents)
      ? draft
      : undefined;
  } catch {
    return undefined;
  }
}
