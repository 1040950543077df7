// The shards of broken things. They come from a fixed pool of bodies, which are disabled while they aren't needed.
import { cos, sin, type Body, type Vec2, type World } from "carom";
import { add, scale, subtract } from "../../vector";
import { LAYERS } from "./materials";
import { seeded } from "./random";

export const POOL = 72;
/** The seconds that a shard lasts. */
export const LIFETIME = 2.4;
/** About how long a shard is. */
const CELL = 0.5;
/** How fast shards part from each other, in metres a second. */
const SCATTER = 1.5;

export class Debris {
  readonly pool: readonly Body[];
  /** The shards in use, each with its colour and the time at which it goes. */
  readonly live = new Map<Body, { color: string; until: number }>();
  private next = 0;
  private random = seeded(0);

  constructor(private readonly world: World) {
    const shape = { type: "circle", radius: CELL / 2 } as const;
    const filter = { layers: LAYERS.debris, mask: LAYERS.terrain };
    const surface = { restitution: 0.25, friction: 0.7, angular_damping: 1 };
    this.pool = Array.from({ length: POOL }, () => world.add({ shape, ...filter, ...surface, enabled: false }));
  }

  /** Starts afresh, once the world has been restored to when the pool was unused. */
  reset(): void {
    this.live.clear();
    this.next = 0;
    this.random = seeded(0);
  }

  /** Covers a body with shards, each moving as that part of the body was. */
  shatter(body: Body, color: string): void {
    const [shape] = body.shapes;
    const size: Vec2 = shape.type === "box" ? shape.size : [2, CELL];
    const [columns, rows] = size.map((side) => Math.max(Math.round(side / CELL), 1));
    const cell: Vec2 = [size[0] / columns, size[1] / rows];
    for (let column = 0; column < columns; column++) {
      for (let row = 0; row < rows; row++) {
        const position = body.worldPoint([(column + 0.5 - columns / 2) * cell[0], (row + 0.5 - rows / 2) * cell[1]]);
        const jolt = scale(subtract([this.random(), this.random()], [0.5, 0.5]), 2 * SCATTER);
        const shard = this.pool[this.next++ % POOL];
        shard.shape = { type: "convex_hull", points: this.jagged(cell) };
        // As heavy as a plank, so that a blast throws it no harder.
        shard.mass = 1.5;
        shard.position = position;
        shard.angle = body.angle;
        shard.velocity = add(body.velocityAt(position), jolt);
        shard.angular_velocity = body.angular_velocity + 4 * jolt[0];
        shard.enabled = true;
        this.live.set(shard, { color, until: this.world.time + LIFETIME * (1 - 0.3 * this.random()) });
      }
    }
  }

  update(): void {
    for (const [shard, { until }] of this.live) {
      if (this.world.time < until) continue;
      shard.enabled = false;
      this.live.delete(shard);
    }
  }

  private jagged([width, height]: Vec2): Vec2[] {
    return [0, 1, 2, 3, 4].map((corner) => {
      const [angle, reach] = [((corner + 0.8 * this.random()) * 2 * Math.PI) / 5, 0.4 + 0.25 * this.random()];
      return [reach * width * cos(angle), reach * height * sin(angle)];
    });
  }
}
