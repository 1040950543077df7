// Makes a landscape from a seed: hills, layers of ground, caves and gems, around the camp. It knows nothing of physics.
import type { Vec2 } from "carom";
import { GROUND, PAD, PLAN, PLAN_TOP } from "./camp";
import { hash, noise } from "./noise";

export const WIDTH = 420;
export const HEIGHT = 180;

/** The seconds that each kind of ground takes to dig. */
export const HARDNESS = {
  turf: 0.16,
  dirt: 0.16,
  brick: 0.16,
  clay: 0.22,
  stone: 0.3,
  slate: 0.42,
  bedrock: Infinity,
  steel: Infinity,
};
export type Ground = keyof typeof HARDNESS;

/** The hills stay between these levels. */
const HILLS = { highest: GROUND - 11, lowest: GROUND + 3 };
/** Caves keep this far under the surface, so that the road is whole. */
const CRUST = 5;
/** Each kind of gem lies this much deeper than the last. */
const GEM_LAYER = 17;
const GEM_CHANCE = 0.03;
const DEEP_STAR: Vec2 = [56.5, GROUND + 55.5];
const FAR_COLUMN = WIDTH - 22;
const PLANNED: Record<string, Ground | undefined> = { "#": "dirt", '"': "turf", S: "steel" };

export class Landscape {
  /** The level of the surface at each column's left edge. */
  readonly surface: number[];
  /** By column and then row. */
  readonly cells: (Ground | undefined)[][];
  readonly gems: { position: Vec2; kind: number }[] = [];
  readonly stars: Vec2[] = [DEEP_STAR];
  readonly crates: Vec2[] = [];
  readonly ledges: Vec2[] = [];

  constructor(private readonly seed: number) {
    this.surface = this.hills();
    this.cells = Array.from({ length: WIDTH }, (_, x) => Array.from({ length: HEIGHT }, (_, y) => this.cell(x, y)));
    this.stars.push([FAR_COLUMN, this.surface[FAR_COLUMN] - 1.5]);
    for (let x = PAD.max[0] + 3; x < FAR_COLUMN - 4; x += 2) {
      if (x % 30 >= 24) this.gems.push({ position: [x, this.surface[x] - 1], kind: 0 });
    }
  }

  /** How full a cell is at its left and right edges: 0, a half or 1. Only turf slopes. */
  heights(x: number, y: number): Vec2 {
    return y === this.topRow(x) ? [y + 1 - this.surface[x], y + 1 - this.surface[x + 1]] : [1, 1];
  }

  topRow(x: number): number {
    return Math.floor(Math.min(this.surface[x], this.surface[x + 1]));
  }

  /** Every slope starts and ends on a whole row, so it never crosses from one row to the next within a column. */
  private hills(): number[] {
    const levels = [GROUND - 3];
    const run = (columns: number, slope: number) => {
      for (let column = 0; column < columns; column++) levels.push(levels.at(-1)! + slope);
    };
    run(3, 0);
    run(3, 1);
    run(PAD.max[0] - 5, 0);
    for (let hill = 0; levels.length < FAR_COLUMN - 20; hill++) {
      const roll = (what: number, sides: number) => Math.floor(sides * hash(this.seed, hill, what));
      const [level, rows] = [levels.at(-1)!, 2 + roll(0, 4)];
      const climbs = level + rows + 1 > HILLS.lowest || (level - rows - 1 >= HILLS.highest && roll(1, 2) === 0);
      const way = climbs || hill === 0 ? -1 : 1;
      run(2, way / 2);
      if (roll(2, 4) === 0) run(1, way);
      run(2 * rows - 2, way / 2);
      run(3 + roll(3, 5), 0);
    }
    run(WIDTH + 1 - levels.length, 0);
    return levels;
  }

  /** Also notes what lies in the cell. */
  private cell(x: number, y: number): Ground | undefined {
    const mark = PLAN[y - PLAN_TOP]?.[x] ?? " ";
    const position: Vec2 = [x + 0.5, y + 0.5];
    if (mark === "C") this.crates.push(position);
    else if (mark === "*") this.stars.push(position);
    else if (mark === "=") this.ledges.push([x + 0.5, y]);
    else if (mark >= "0" && mark <= "9") {
      this.gems.push({ position, kind: Number(mark) });
      return PLAN[y - PLAN_TOP][x - 1] === "." ? undefined : this.layer(x, y);
    }
    if (mark !== " ") return mark === "#" && y > GROUND ? this.layer(x, y) : PLANNED[mark];

    const ground = this.layer(x, y);
    if (!ground || ground === "bedrock") return ground;
    const depth = y - this.topRow(x);
    const [across, down] = [(x + 0.5 - DEEP_STAR[0]) / 6, (y + 1.5 - DEEP_STAR[1]) / 3];
    if (across * across + down * down < 1 || (depth > CRUST && !PLAN[y - PLAN_TOP]?.[x] && this.isCave(x, y))) return;
    if (depth > 2 && hash(this.seed + 1, x, y) < GEM_CHANCE) {
      this.gems.push({ position, kind: Math.min(Math.floor(depth / GEM_LAYER + hash(this.seed + 2, x, y)), 3) });
    }
    return ground;
  }

  private layer(x: number, y: number): Ground | undefined {
    const top = this.topRow(x);
    if (y <= top) return y === top ? "turf" : undefined;
    if (y >= HEIGHT - 2 - 2 * noise(this.seed + 3, x / 3)) return "bedrock";
    const depth = y - top + 8 * noise(this.seed + 4, x / 7, y / 5);
    if (y > top + 2 && noise(this.seed + 5, x / 7, y / 3) > 0.76) return depth > 46 ? "stone" : "clay";
    return depth > 46 ? "slate" : depth > 12 ? "stone" : "dirt";
  }

  /** Tunnels wind along one contour of a noise, and halls open at the peaks of another. */
  private isCave(x: number, y: number): boolean {
    const contour = noise(this.seed + 6, x / 22, y / 13) + 0.12 * noise(this.seed + 7, x / 4, y / 4);
    return Math.abs(contour - 0.56) < 0.035 || noise(this.seed + 8, x / 11, y / 6) > 0.87;
  }
}
