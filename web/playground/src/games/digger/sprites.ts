// The layout of the sprite sheets. The rules name frames by it, and art/ paints them.
import type { Sprite, Vec2 } from "carom";

/** Of a sheet, for each tile's length. */
export const PIXELS = 64;

/** A tile has a frame for each set of open sides, and then a few more for buried tiles, which are most of them. */
export const OPEN = { top: 1, right: 2, bottom: 4, left: 8, sets: 16 };
export const BURIED_LOOKS = 6;
const TILE = { size: [1, 1], frames: OPEN.sets + BURIED_LOOKS } as const;

/** The first frame of each of the hero's moves, and how many it has. */
export const MOVES = { stand: [0, 2], run: [2, 8], rise: [10, 1], fall: [11, 1], dig: [12, 4], push: [16, 8] } as const;

/** Each sheet is one row of frames, of this size in tiles. */
export const SHEETS = {
  dirt: TILE,
  clay: TILE,
  stone: TILE,
  slate: TILE,
  bedrock: TILE,
  brick: TILE,
  steel: TILE,
  /** Three heights at the left by three at the right, bare and then in flower. The grass overhangs its tile. */
  turf: { size: [1, 2], frames: 18 },
  hero: { size: [1.75, 1.75], frames: 24 },
  gem: { size: [1, 1], frames: 4 },
  star: { size: [2, 2], frames: 1 },
  crate: { size: [1, 1], frames: 1 },
  ledge: { size: [3, 1], frames: 1 },
  lift: { size: [3, 1], frames: 1 },
  gondola: { size: [2.5, 3], frames: 1 },
  /** Empty, and with its driver. */
  buggy: { size: [3.5, 2.5], frames: 2 },
  wheel: { size: [1, 1], frames: 1 },
  /** A frame for each number of stars found. */
  rocket: { size: [3.5, 6], frames: 4 },
} satisfies Record<string, { size: Vec2; frames: number }>;

export type Sheet = keyof typeof SHEETS;

/** `facing` is -1 to mirror it. */
export function sprite(image: Sheet, frame = 0, facing = 1): Sprite {
  const [width, height] = SHEETS[image].size;
  return { image, size: [facing * width, height], frame: [frame * width * PIXELS, 0, width * PIXELS, height * PIXELS] };
}
