// The games, by the name that links and the gallery use.
import { DiggerView } from "./digger/view";
import type { Game } from "./game";
import { MergeView } from "./merge/view";
import { PinballView } from "./pinball/view";
import { PoolView } from "./pool/view";
import { SlingshotView } from "./slingshot/view";

export const GAMES = {
  pool: () => new PoolView(),
  merge: () => new MergeView(),
  pinball: () => new PinballView(),
  slingshot: () => new SlingshotView(),
  digger: () => new DiggerView(),
} satisfies Record<string, () => Game>;

export type GameName = keyof typeof GAMES;

export const GAME_NAMES = Object.keys(GAMES) as GameName[];
