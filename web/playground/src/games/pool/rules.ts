// Eight-ball for two players. Pocket your group and then the eight; a foul gives the other player ball in hand.
import type { Body, Vec2, WorldEvent } from "carom";
import { clamp, length, polar } from "../../vector";
import { addBall, BALL_RADIUS, emptyTable, FOOT_SPOT, HALF_LENGTH, HALF_WIDTH, HEAD_SPOT, rack } from "./table";

export type Group = "solids" | "stripes";
export type Foul = "scratch" | "miss" | "wrongBall";

export interface Shot {
  angle: number;
  /** Of the cue ball, in metres a second. */
  speed: number;
  /** Where the tip strikes, from -1 to 1 each way: [right of centre, above centre]. */
  tip: Vec2;
}

export const EIGHT = 8;
const GROUPS: readonly Group[] = ["solids", "stripes"];
/** No shot lasts this long: the hardest rolls for about ten seconds. */
const LONGEST_SHOT = 30;

export function groupOf(number: number): Group | undefined {
  if (number === 0 || number === EIGHT) return undefined;
  return number < EIGHT ? "solids" : "stripes";
}

export class Pool {
  readonly world = emptyTable();
  cue = addBall(this.world, 0, HEAD_SPOT);
  /** The player at the table, 0 or 1. */
  turn = 0;
  /** Each player's group; empty while the table is open. */
  groups: readonly Group[] = [];
  /** The numbers of the object balls that are down. */
  readonly pocketed = new Set<number>();
  breaking = true;
  ballInHand = true;
  /** What was wrong with the last shot. */
  foul: Foul | undefined;
  winner: number | undefined;
  /** What has happened so far in the shot under way. */
  private shot: { targets: number[]; firstHit?: number; dropped: number[] } | undefined;

  constructor() {
    rack(this.world);
    this.world.on("hit", (event) => {
      if (this.shot) this.shot.firstHit ??= this.struckBy(event)?.user;
    });
    this.world.on("enter", ({ b: ball }) => {
      if (!ball) return;
      this.shot?.dropped.push(ball.user);
      if (ball !== this.cue) this.pocketed.add(ball.user);
      this.world.remove(ball);
    });
  }

  get balls(): Body[] {
    return this.world.bodies.filter((body) => body.type === "dynamic");
  }

  /** Whether the table is waiting for a shot. */
  get ready(): boolean {
    return !this.shot && this.winner === undefined;
  }

  /** The numbers of the balls that the player may hit first. */
  get targets(): number[] {
    const wanted = this.groups.length > 0 ? [this.groups[this.turn]] : GROUPS;
    const left = this.balls.map((ball) => ball.user).filter((n) => wanted.some((group) => group === groupOf(n)));
    return left.length > 0 ? left : [EIGHT];
  }

  /** Moves the cue ball, if it is in hand and the place is free. The break is taken from behind the head string. */
  place([x, y]: Vec2): void {
    if (!this.ready || !this.ballInHand) return;
    const [right, bottom] = [HALF_LENGTH - 1.1 * BALL_RADIUS, HALF_WIDTH - 1.1 * BALL_RADIUS];
    const position: Vec2 = [clamp(x, -right, this.breaking ? HEAD_SPOT[0] : right), clamp(y, -bottom, bottom)];
    if (this.isFree(position)) this.cue.position = position;
  }

  /** What a shot would do. The engine plays it to its end and puts the table back, so the aim line is the shot. */
  aim(shot: Shot) {
    const { world } = this;
    // Handlers don't run in a trial, so this takes the pocketed balls off the table as the one above would.
    let first = true;
    const beforeStep = () => {
      if (!first) for (const { type, b } of world.events) if (type === "enter" && b) world.remove(b);
      first = false;
      return this.rolling;
    };
    const { paths, events } = world.predict(LONGEST_SHOT, this.balls, () => this.strike(shot), beforeStep);
    const contact = events.find((event) => event.type === "hit" && this.struckBy(event));
    return { start: this.world.time, paths, events, contact };
  }

  shoot(shot: Shot): void {
    if (!this.ready) return;
    this.shot = { targets: this.targets, dropped: [] };
    this.ballInHand = false;
    this.foul = undefined;
    this.strike(shot);
  }

  /** Call before each step. Judges the shot once every ball has stopped. */
  update(): void {
    if (!this.shot || this.rolling) return;
    const { targets, firstHit, dropped } = this.shot;
    this.shot = undefined;
    // Nobody waits for a ball that only spins on the spot.
    for (const ball of this.balls) ball.angular_velocity = 0;

    if (dropped.includes(0)) this.foul = "scratch";
    else if (firstHit === undefined) this.foul = "miss";
    else if (!this.breaking && !targets.includes(firstHit)) this.foul = "wrongBall";

    if (dropped.includes(EIGHT) && !this.breaking) {
      this.winner = targets.includes(EIGHT) && !this.foul ? this.turn : 1 - this.turn;
      return;
    }
    if (dropped.includes(EIGHT)) this.spot(EIGHT, FOOT_SPOT);
    if (dropped.includes(0)) this.cue = this.spot(0, HEAD_SPOT);

    const scored = this.foul ? undefined : dropped.find((number) => targets.includes(number));
    if (scored === undefined) this.turn = 1 - this.turn;
    else if (this.groups.length === 0 && !this.breaking) {
      this.groups = groupOf(scored) === GROUPS[this.turn] ? GROUPS : GROUPS.toReversed();
    }
    this.ballInHand = this.foul !== undefined;
    this.breaking = false;
  }

  private get rolling(): boolean {
    return this.balls.some((ball) => length(ball.velocity) + length(ball.roll) > 1e-4);
  }

  /** A tip half a radius off centre, the most that chalk will hold, turns the ball's surface at 5/4 of its speed. */
  private strike({ angle, speed, tip: [side, top] }: Shot): void {
    this.cue.velocity = polar(angle, speed);
    this.cue.roll = polar(angle, 1.25 * speed * top);
    this.cue.angular_velocity = (-1.25 * speed * side) / BALL_RADIUS;
  }

  /** The object ball in a hit between it and the cue ball. */
  struckBy({ a, b }: WorldEvent): Body | undefined {
    const other = a === this.cue ? b : b === this.cue ? a : null;
    return other?.type === "dynamic" ? other : undefined;
  }

  /** Brings a ball back at the first free place from a spot toward the middle of the table. */
  private spot(number: number, [x, y]: Vec2): Body {
    const shift = -Math.sign(x) * BALL_RADIUS;
    while (this.balls.some(({ position }) => Math.hypot(position[0] - x, position[1] - y) < 2.1 * BALL_RADIUS)) {
      x += shift;
    }
    this.pocketed.delete(number);
    return addBall(this.world, number, [x, y]);
  }

  private isFree(position: Vec2): boolean {
    const shape = { type: "circle", radius: 1.02 * BALL_RADIUS } as const;
    return this.world.overlapping(shape, { position }, { exclude: this.cue, sensors: true }).length === 0;
  }
}
