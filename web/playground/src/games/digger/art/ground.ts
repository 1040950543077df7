// Paints the tiles.
import type { Context2D } from "carom";
import type { Ground } from "../landscape";
import { hash } from "../noise";
import { OPEN } from "../sprites";
import { box, fill, oval, type Painter, pen } from "./brush";

export const GROUND_COLORS: Record<Ground, string> = {
  turf: "#9a6741",
  dirt: "#9a6741",
  clay: "#c98552",
  stone: "#7b8496",
  slate: "#535683",
  bedrock: "#2a2838",
  brick: "#c4553f",
  steel: "#8fa3b8",
};
const [LIGHT, SHADE] = ["#ffffff24", "#1a102630"];

function pebbles(context: Context2D, frame: number, count: number, size: number): void {
  for (let pebble = 0; pebble < count; pebble++) {
    const roll = (what: number) => hash(what, frame, pebble);
    const [x, y] = [0.7 * ((pebble + roll(1)) / count - 0.5), 0.7 * (roll(2) - 0.5)];
    const radius = size * (0.45 + 0.55 * roll(3));
    oval(context, x, y + 0.02, radius, 0.7 * radius, SHADE);
    if (roll(4) < 0.5) oval(context, x, y - 0.01, radius, 0.65 * radius, LIGHT);
  }
}

function strata(context: Context2D, frame: number): void {
  for (const row of [0, 1, 2]) {
    const [x, y] = [0.45 * hash(1, frame, row) - 0.42, 0.3 * row - 0.36 + 0.12 * hash(2, frame, row)];
    pen(context, `M${x} ${y} h${0.15 + 0.25 * hash(3, frame, row)}`, row === frame % 3 ? LIGHT : SHADE, 0.07);
  }
}

function rocks(context: Context2D, frame: number): void {
  for (const rock of [0, 1]) {
    const [x, y] = [0.45 * hash(1, frame, rock) - 0.44, 0.46 * rock - 0.32 + 0.16 * hash(2, frame, rock)];
    const width = 0.1 + 0.2 * hash(3, frame, rock);
    fill(context, `M${x} ${y + 0.05} l.08 -.1 h${width} l.1 .12 l-.06 .13 h${-width - 0.06} z`, SHADE);
    if ((frame + rock) % 2) fill(context, `M${x} ${y} l.08 -.1 h${width} l.1 .12 l-.06 .12 h${-width - 0.06} z`, LIGHT);
  }
}

function bricks(context: Context2D): void {
  pen(context, "M-.5 -.5 h1 M-.5 0 h1 M-.5 .5 h1 M0 -.5 v.5 M-.5 0 v.5 M.5 0 v.5", "#ecd9c0", 0.06);
  pen(context, "M-.42 -.4 h.3 M.1 -.4 h.3 M-.38 .1 h.76", LIGHT, 0.05);
}

function plate(context: Context2D): void {
  box(context, [0.47, -0.5, 0.03, 1], "#5f7185");
  box(context, [-0.5, -0.5, 1, 0.3], "#ffd43b");
  fill(context, "M-.5 -.2 l.25 -.3 h.25 l-.25 .3 z M0 -.2 l.25 -.3 h.25 l-.25 .3 z", "#343a46");
  for (const x of [-0.32, 0.3]) for (const y of [-0.03, 0.3]) oval(context, x, y, 0.045, 0.045, "#5f7185");
}

/** A tile has a rim on its open sides, and a round corner where two of them meet. */
function tile(ground: Ground, texture: Painter): Painter {
  return (context, frame) => {
    const sides = [OPEN.top, OPEN.right, OPEN.bottom, OPEN.left];
    const open = sides.map((side) => frame < OPEN.sets && (frame & side) > 0);
    const corners = open.map((isOpen, side) => (isOpen && open.at(side - 1) ? 0.16 : 0));
    box(context, [-0.5, -0.5, 1, 1], GROUND_COLORS[ground], corners);
    context.clip();
    texture(context, frame);
    if (open[0]) box(context, [-0.5, -0.5, 1, 0.11], "#ffffff45");
    if (open[1]) box(context, [0.42, -0.5, 0.08, 1], SHADE);
    if (open[2]) box(context, [-0.5, 0.38, 1, 0.12], "#1a102655");
    if (open[3]) box(context, [-0.5, -0.5, 0.08, 1], SHADE);
  };
}

function turf(context: Context2D, frame: number): void {
  const [left, right] = [0.5 - Math.floor((frame % 9) / 3) / 2, 0.5 - (frame % 3) / 2];
  // It laps over the tile below, since only the edges of a whole sprite are moved to those of pixels.
  fill(context, `M-.5 ${left} L.5 ${right} V.54 H-.5 z`, GROUND_COLORS.turf);
  // Sheared, so that the surface runs along y = 0.
  context.transform(1, right - left, 0, 1, 0, (left + right) / 2);
  const fringe = (depth: number) => `M-.5 0 v${depth} ${"q.1667 .17 .3334 0 ".repeat(3)} V0 z`;
  fill(context, fringe(0.3), "#6f4529");
  fill(context, fringe(0.22), "#4fae4a");
  box(context, [-0.5, -0.01, 1, 0.11], "#86d95c");
  fill(context, "M-.36 0 l-.03 -.14 l.08 .09 l.04 -.13 l.04 .18 z M.22 0 l.05 -.13 l.04 .13 z", "#86d95c");
  if (frame < 9) return;
  pen(context, "M.02 0 q-.04 -.12 0 -.25", "#4fae4a", 0.04);
  oval(context, 0.02, -0.3, 0.1, 0.1, frame % 2 ? "#fff4f8" : "#ffa8c5");
  oval(context, 0.02, -0.3, 0.04, 0.04, "#fab005");
}

export const GROUND_PAINTERS: Record<Ground, Painter> = {
  turf,
  dirt: tile("dirt", (context, frame) => pebbles(context, frame, 3, 0.1)),
  clay: tile("clay", strata),
  stone: tile("stone", rocks),
  slate: tile("slate", strata),
  bedrock: tile("bedrock", rocks),
  brick: tile("brick", bricks),
  steel: tile("steel", plate),
};
