// The sling and its shots: loading, letting go, the wind, and the line that a shot would take.
import { cos, sin, type Body, type Vec2, type World, type WorldEvent } from "carom";
import { add, scale } from "../../vector";
import type { Level } from "./levels";
import { LAYERS, newPart, partOf, type Seed } from "./materials";
import type { Piece } from "./parts";

export interface Aim {
  /** In radians above the horizon. */
  angle: number;
  /** From 0 to 1. */
  power: number;
}

/** Where the pouch hangs when it is slack. */
export const FORK: Vec2 = [0, 2.9];

const LONGEST_PULL = 1.9;
const TOP_SPEED = 21;
const RELOAD_SECONDS = 0.8;
/** The seconds of flight that the aim line usually shows. */
const SIGHT = 0.85;
const SEEDS: Record<Seed, Piece> = {
  conker: { shape: { type: "circle", radius: 0.45 }, mass: 3, restitution: 0.3 },
  flint: { shape: { type: "regular_polygon", sides: 6, radius: 0.55 }, mass: 7, restitution: 0.1 },
  puffball: { shape: { type: "circle", radius: 0.48 }, mass: 2, restitution: 0.3 },
};

const along = ({ angle, power }: Aim, length: number) => scale([cos(angle), sin(angle)], power * length);

const pouchAt = (aim: Aim): Vec2 => add(FORK, along(aim, -LONGEST_PULL));

export class Sling {
  readonly shots: readonly Body[];
  /** The shots that are left, the next one first. They touch nothing until they are let go. */
  readonly waiting: Body[];
  /** The shots that have yet to hit anything. */
  readonly flying = new Set<Body>();
  last: Body | undefined;
  firedAt = -Infinity;

  constructor(
    private readonly world: World,
    private readonly level: Level,
  ) {
    const common = { type: "static", mask: 0, rolling_resistance: 0.25, angular_damping: 0.6, draw_order: 1 } as const;
    this.shots = level.shots.map((seed) => world.add({ ...SEEDS[seed], ...common, data: newPart(seed) }));
    this.waiting = [...this.shots];
    this.hold();
  }

  get loaded(): boolean {
    return this.waiting.length > 0 && this.world.time >= this.firedAt + RELOAD_SECONDS;
  }

  /** Its push on a shot just now. It comes in gusts. */
  get wind(): number {
    return (this.level.wind ?? 0) * (1 + 0.35 * sin(1.1 * this.world.time));
  }

  /** Puts the next shot in the pouch, drawn back, and lines the others up behind the sling. */
  hold(aim?: Aim): void {
    const first = this.loaded ? 1 : 0;
    this.waiting.forEach((shot, place) => {
      if (place >= first) shot.position = [-1.2 - 1.1 * (place - first), 0.46];
      else shot.position = aim ? pouchAt(aim) : FORK;
    });
  }

  fire(aim: Aim): void {
    this.last = this.waiting.shift()!;
    this.firedAt = this.world.time;
    this.flying.add(this.last);
    launch(this.last, aim);
  }

  /** Call before each step. */
  update(): void {
    for (const shot of this.flying) this.blow(shot);
  }

  /** Where the next shot would be after each step, until it hit something other than a toadstool. */
  path(aim: Aim): Vec2[] {
    const { world, level } = this;
    const [shot] = this.waiting;
    const stops = ({ type, a, b }: WorldEvent) =>
      type === "hit" && (a === shot || b === shot) && partOf(a === shot ? b! : a)?.kind !== "toadstool";
    const beforeStep = () => {
      this.blow(shot);
      return !world.events.some(stops);
    };
    const { paths } = world.predict(level.sight ?? SIGHT, [shot], () => launch(shot, aim), beforeStep);
    const poses = paths.get(shot)!;
    // The last pose may be from after the hit.
    return Array.from({ length: poses.length / 3 - 1 }, (_, step) => [poses[3 * step], poses[3 * step + 1]]);
  }

  private blow(shot: Body): void {
    if (this.level.wind) shot.applyForce([this.wind, 0]);
  }
}

/** Changes only the body, which a trial can undo. */
function launch(shot: Body, aim: Aim): void {
  shot.type = "dynamic";
  shot.mask = LAYERS.pieces | LAYERS.terrain;
  shot.position = pouchAt(aim);
  shot.velocity = along(aim, TOP_SPEED);
  shot.angular_velocity = -3;
}
