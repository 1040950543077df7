// Digging and building, at a cell that is pointed at or one that the buttons choose.
import type { Region, Vec2, World } from "carom";
import { add, dot, subtract } from "../../vector";
import type { DiggerButtons } from "./buttons";
import { HALF_HEIGHT, type Hero } from "./hero";
import { type Ground, HARDNESS } from "./landscape";
import { type Cell, cellAt, middleOf, type Terrain } from "./terrain";

/** From the hero to the middle of a cell. */
const REACH = 3.6;
/** A little under a tile, so that what only touches a cell isn't in it. */
const ROOM = { type: "box", size: [0.98, 0.98] } as const;

export class Tools {
  /** Each tile that is dug gives one, and each that is built takes one. */
  blocks = 10;
  /** The cells to dig, in turn. A tap is enough to dig one right through. */
  queue: Cell[] = [];
  /** How far the first of them is dug, from 0 to 1. */
  progress = 0;
  onChange?: (cell: Cell, ground: Ground) => void;

  constructor(
    private readonly world: World,
    private readonly terrain: Terrain,
    private readonly hero: Hero,
    private readonly keepClear: readonly Region[],
  ) {}

  update(buttons: DiggerButtons): void {
    if (buttons.pressed("dig") || (buttons.held("dig") && this.queue.length === 0)) {
      this.cellsToDig(buttons).some((cell) => this.dig(cell));
    }
    if (buttons.held("build")) this.cellsToBuild(buttons).some((cell) => this.build(cell));

    while (this.queue.length > 0 && !this.canDig(this.queue[0])) this.next();
    if (this.queue.length === 0) return;
    const [cell] = this.queue;
    const ground = this.terrain.at(cell)!;
    this.progress += this.world.dt / HARDNESS[ground];
    if (this.progress < 1) return;
    this.terrain.set(cell, undefined);
    this.blocks++;
    this.next();
    this.onChange?.(cell, ground);
  }

  canDig(cell: Cell): boolean {
    const ground = this.terrain.at(cell);
    return ground !== undefined && HARDNESS[ground] < Infinity && this.reaches(cell);
  }

  canBuild(cell: Cell): boolean {
    if (this.blocks === 0 || this.terrain.at(cell) || !this.reaches(cell)) return false;
    const [x, y] = cell;
    if (this.keepClear.some(({ min, max }) => x + 1 > min[0] && x < max[0] && y + 1 > min[1] && y < max[1]))
      return false;
    return this.world.overlapping(ROOM, { position: middleOf(cell) }, { sensors: true }).length === 0;
  }

  /** Returns whether it can be dug. */
  dig(cell: Cell): boolean {
    if (!this.canDig(cell)) return false;
    if (!this.queue.some(([x, y]) => x === cell[0] && y === cell[1])) this.queue.push(cell);
    return true;
  }

  /** Returns whether it was built. */
  build(cell: Cell): boolean {
    if (!this.canBuild(cell)) return false;
    this.terrain.set(cell, "brick");
    this.blocks--;
    this.onChange?.(cell, "brick");
    return true;
  }

  private next(): void {
    this.queue.shift();
    this.progress = 0;
  }

  private reaches(cell: Cell): boolean {
    const gap = subtract(middleOf(cell), this.hero.body.position);
    return this.hero.body.enabled && dot(gap, gap) <= REACH * REACH;
  }

  /** The best first. On a slope the hero is partly in one row and partly in the next. */
  private cellsToDig(buttons: DiggerButtons): Cell[] {
    const { facing } = this.hero;
    if (buttons.held("down")) return this.near([0, HALF_HEIGHT], [0, 1]);
    if (buttons.held("up")) return this.near([0, -1], [0, -2]);
    return this.near([facing, 0], [facing, -0.4], [facing, 0.4]);
  }

  /** Held, it makes a tower under a jump or a bridge before a walk. A fresh press can also make a step. */
  private cellsToBuild(buttons: DiggerButtons): Cell[] {
    const { facing, ground } = this.hero;
    if (!ground) return this.near([0, 1]);
    const bridge = this.near([0, 1], [facing, 1]);
    return buttons.pressed("build") ? [...bridge, ...this.near([facing, 0], [1.4 * facing, 0])] : bridge;
  }

  private near(...offsets: Vec2[]): Cell[] {
    return offsets.map((offset) => cellAt(add(this.hero.body.position, offset)));
  }
}
