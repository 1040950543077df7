// The slingshot game. Seeds are flung at the tin robots that have built in their wood, until the robots or the seeds run out.
import { World, type Body, type Snapshot, type Vec2 } from "carom";
import { dot } from "../../vector";
import { Damage, type Cause } from "./damage";
import { Debris } from "./debris";
import { LEVELS, type Level } from "./levels";
import { isBreakable, MATERIALS, partOf, type Breakable } from "./materials";
import { GROUND } from "./parts";
import { Sling, type Aim } from "./sling";

/** The points for each shot that a win leaves unused. */
export const BONUS = 1500;
export const BLAST = { radius: 3.6, impulse: 24 };
/** What goes past either end is lost. */
export const FIELD = { left: -12, right: 40 };

/** A shot is over once nothing has been faster than `speed` for `seconds`, and at the latest after `patience`. */
const CALM = { speed: 0.25, seconds: 0.6, patience: 10 };

export type Happening =
  | { type: "break"; at: Vec2; kind: Breakable; cause: Cause; points: number }
  | { type: "land" | "bounce" | "burst"; at: Vec2 }
  | { type: "start" }
  | { type: "fire" };

export class Slingshot {
  readonly world = new World({ gravity: [0, -12], view: { y: "up" } });
  readonly debris = new Debris(this.world);
  state: "playing" | "won" | "lost" | "finished" = "playing";
  /** The level's place in `LEVELS`. */
  index = 0;
  sling!: Sling;
  score = 0;
  /** How the sling is drawn back, if it is. */
  aim: Aim | undefined;
  onHappening: (happening: Happening) => void = () => {};
  private readonly damage = new Damage(this.world, (body, kind, cause) => this.broke(body, kind, cause));
  /** Each attempt starts from this, so the same shots always do the same. */
  private readonly empty: Snapshot = this.world.snapshot();
  /** The score that the level began with. */
  private banked = 0;
  private movedAt = 0;
  /** The shots that have been let go, and wait for the sling to be loaded. */
  private released: Aim[] = [];

  constructor(index = 0) {
    this.world.on("hit", (event) => {
      const { a, b, point } = event;
      this.damage.hit(event);
      if (b) this.touch(a, b, point);
      if (b) this.touch(b, a, point);
    });
    this.start(index);
  }

  get level(): Level {
    return LEVELS[this.index];
  }

  get robots(): Body[] {
    return this.world.bodies.filter((body) => partOf(body)?.kind === "tin");
  }

  /** Whether there is a shot to take, and anything to aim it at. */
  get armed(): boolean {
    return this.state === "playing" && this.sling.waiting.length > 0 && this.robots.length > 0;
  }

  /** Whether the last shot has done all that it will. */
  get settled(): boolean {
    const { time } = this.world;
    return time > this.movedAt + CALM.seconds || time > this.sling.firedAt + CALM.patience;
  }

  get bonus(): number {
    return BONUS * this.sling.waiting.length;
  }

  /** Lets a shot go at the next step, or as soon as the sling is loaded. */
  shoot(aim: Aim): void {
    if (this.armed) this.released.push(aim);
  }

  /** Starts the level again, and gives up its points. */
  retry(): void {
    if (this.state === "finished") return;
    this.score = this.banked;
    this.start(this.index);
  }

  /** Goes on from a level that is over: to the next or the end if it was won, and otherwise to another attempt. */
  proceed(): void {
    if (this.state === "lost") this.retry();
    else if (this.state !== "won") return;
    else if (this.index + 1 < LEVELS.length) this.start(this.index + 1);
    else this.state = "finished";
  }

  /** Call before each step. */
  update(): void {
    const { sling, world } = this;
    if (this.released.length > 0 && sling.loaded && this.armed) {
      sling.fire(this.released.shift()!);
      this.onHappening({ type: "fire" });
    }
    sling.hold(this.aim);
    sling.update();
    this.debris.update();
    if (this.damage.update()) this.movedAt = world.time;
    for (const body of world.bodies) if (partOf(body) && !body.sleeping) this.watch(body);
    if (this.state !== "playing" || !this.settled) return;
    if (this.robots.length === 0) {
      this.state = "won";
      this.score += this.bonus;
    } else if (sling.waiting.length === 0) this.state = "lost";
  }

  /** Begins a level, with the score as it is. */
  start(index: number): void {
    const { world } = this;
    world.restore(this.empty);
    this.debris.reset();
    this.index = index;
    this.state = "playing";
    this.banked = this.score;
    this.movedAt = 0;
    this.released = [];
    world.addAll([GROUND, ...this.level.pieces()]);
    for (const rope of this.level.ropes ?? []) world.addJoint(rope);
    this.sling = new Sling(world, this.level);
    this.onHappening({ type: "start" });
  }

  /** Gives back what it holds besides its world. */
  dispose(): void {
    this.empty.dispose();
  }

  private watch(body: Body): void {
    const { position, velocity } = body;
    if (dot(velocity, velocity) > CALM.speed ** 2) this.movedAt = this.world.time;
    if (position[0] > FIELD.left && position[0] < FIELD.right) return;
    const { kind } = partOf(body)!;
    if (isBreakable(kind)) this.broke(body, kind, "blow");
    this.sling.flying.delete(body);
    this.world.remove(body);
  }

  private touch(shot: Body, other: Body, at: Vec2): void {
    if (!this.sling.flying.has(shot)) return;
    if (partOf(other)?.kind === "toadstool") return this.onHappening({ type: "bounce", at });
    this.sling.flying.delete(shot);
    if (partOf(shot)!.kind !== "puffball") return this.onHappening({ type: "land", at });
    this.world.remove(shot);
    this.world.explode(at, BLAST.radius, BLAST.impulse);
    this.onHappening({ type: "burst", at });
  }

  private broke(body: Body, kind: Breakable, cause: Cause): void {
    const points = this.state === "playing" ? MATERIALS[kind].points : 0;
    this.score += points;
    this.debris.shatter(body, MATERIALS[kind].color);
    this.onHappening({ type: "break", at: body.position, kind, cause, points });
  }
}
