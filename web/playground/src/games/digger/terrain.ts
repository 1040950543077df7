// The landscape in the physics world: one static body, with a sprite, for each tile.
import type { Body, BodyDefinition, Region, Shape, Sprite, Vec2, World } from "carom";
import { CAMP } from "./camp";
import { type Ground, HEIGHT, type Landscape, WIDTH } from "./landscape";
import { hash } from "./noise";
import { BURIED_LOOKS, OPEN, sprite } from "./sprites";

/** A tile's column and row. */
export type Cell = Vec2;

export const cellAt = ([x, y]: Vec2): Cell => [Math.floor(x), Math.floor(y)];
export const middleOf = ([x, y]: Cell): Vec2 => [x + 0.5, y + 0.5];

/** Many times faster than anything travels, and few enough that the game starts without a pause. */
const COLUMNS_A_STEP = 2;
const SIDES = [
  [OPEN.top, 0, -1],
  [OPEN.right, 1, 0],
  [OPEN.bottom, 0, 1],
  [OPEN.left, -1, 0],
];

export class Terrain {
  private readonly bodies = Array.from({ length: WIDTH }, () => new Array<Body | undefined>(HEIGHT));
  private columnsLaid = 0;

  constructor(
    private readonly world: World,
    readonly landscape: Landscape,
  ) {
    this.lay(CAMP);
  }

  /** Lays the land beyond the camp, in the game's first seconds. Once laid, a tile stays until it is dug. */
  update(): void {
    const from = this.columnsLaid;
    if (from === WIDTH) return;
    this.columnsLaid = Math.min(from + COLUMNS_A_STEP, WIDTH);
    this.lay({ min: [from, 0], max: [this.columnsLaid, HEIGHT] });
  }

  /** Beyond the edges of the world, all is bedrock. */
  at([x, y]: Cell): Ground | undefined {
    return x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT ? "bedrock" : this.landscape.cells[x][y];
  }

  /** Fills a cell, or empties it. */
  set([x, y]: Cell, ground: Ground | undefined): void {
    const old = this.bodies[x][y];
    if (old) this.world.remove(old);
    this.landscape.cells[x][y] = ground;
    this.bodies[x][y] = ground && this.world.add(this.tile([x, y]));
    for (const [, across, down] of SIDES) {
      const neighbour = this.bodies[x + across]?.[y + down];
      if (neighbour) neighbour.sprite = this.look([x + across, y + down]);
    }
  }

  private lay({ min, max }: Region): void {
    const cells: Cell[] = [];
    for (let x = min[0]; x < max[0]; x++) {
      for (let y = min[1]; y < max[1]; y++) if (this.at([x, y]) && !this.bodies[x][y]) cells.push([x, y]);
    }
    const bodies = this.world.addAll(cells.map((cell) => this.tile(cell)));
    cells.forEach(([x, y], index) => (this.bodies[x][y] = bodies[index]));
  }

  private tile(cell: Cell): BodyDefinition {
    const isTurf = this.at(cell) === "turf";
    return {
      type: "static",
      position: middleOf(cell),
      shape: outline(isTurf ? this.landscape.heights(...cell) : [1, 1]),
      sprite: this.look(cell),
      draw_order: isTurf ? 1 : 0,
      data: "tile",
    };
  }

  private look([x, y]: Cell): Sprite {
    const [ground, chance] = [this.at([x, y])!, hash(0, x, y)];
    if (ground === "turf") {
      const [left, right] = this.landscape.heights(x, y);
      return sprite("turf", 6 * left + 2 * right + (chance < 0.25 ? 9 : 0));
    }
    let open = 0;
    for (const [side, across, down] of SIDES) if (!this.at([x + across, y + down])) open += side;
    return sprite(ground, open || OPEN.sets + Math.floor(BURIED_LOOKS * chance));
  }
}

/** A tile that is this full at its left and right edges. */
function outline([left, right]: Vec2): Shape {
  if (left === 1 && right === 1) return { type: "box", size: [1, 1] };
  const points: Vec2[] = [
    [0.5, 0.5],
    [-0.5, 0.5],
  ];
  if (left > 0) points.push([-0.5, 0.5 - left]);
  if (right > 0) points.push([0.5, 0.5 - right]);
  return { type: "polygon", points };
}
