// Best scores, kept in the browser between visits.
import { recall, remember } from "../storage";

/** Returns the game's best score, after counting this one. */
export function bestScore(game: string, score: number): number {
  const best = Number(recall(`best-${game}`)) || 0;
  if (score > best) remember(`best-${game}`, String(score));
  return Math.max(best, score);
}
