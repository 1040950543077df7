// Best scores, kept in the browser between visits and shared by its tabs.
import { recall, remember } from "../storage";

/** The highest that this tab has known. Tabs can't lock the storage, so one that finds a lower score there mends it. */
const known = new Map<string, number>();

/** Returns the game's best score, after counting this one. */
export function bestScore(game: string, score: number): number {
  // Read each time, as another tab may have done better since.
  const kept = Number(recall(`best-${game}`));
  const stored = Number.isSafeInteger(kept) ? kept : 0;
  const best = Math.max(stored, known.get(game) ?? 0, score);
  known.set(game, best);
  if (best > stored) remember(`best-${game}`, String(best));
  return best;
}
