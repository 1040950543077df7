// Pinball: three balls, two flippers and a plunger. Light the three top lanes to raise the multiplier, and all six
// side targets for a bonus.
import type { Body, Vec2, WorldEvent } from "carom";
import { clamp } from "../../vector";
import { BALL_RADIUS, BALL_START, buildTable, FLIPPER_SWING, LANE_X, PLUNGER_REST } from "./table";

const POINTS = { bumper: 100, slingshot: 10, target: 250, allTargets: 5000, rollover: 500 };
const MAX_MULTIPLIER = 5;
/** Radians a second. */
const FLIPPER_SPEED = { up: 27, down: 14 };
/** Millimetres, and millimetres a second. */
const PLUNGER = { pull: 55, pullSpeed: 60, overshoot: 30, slowest: 1620, fastest: 2400 };

export class Pinball {
  readonly table = buildTable();
  readonly world = this.table.world;
  /** The buttons, true while held. */
  readonly input = { left: false, right: false, plunger: false };
  /** The targets and lanes that are lit. */
  readonly lit = new Set<Body>();
  ball: Body | undefined;
  score = 0;
  multiplier = 1;
  /** Called with each part that scores. */
  onScore: (part: Body, points: number, at: Vec2) => void = () => {};
  /** The plunger's speed while it springs forward, else 0. */
  private firing = 0;
  /** Whether the plunger is being let back gently. */
  private easing = false;

  /** `ballsLeft` counts the one in play. */
  constructor(public ballsLeft = 3) {
    this.serve();
    this.world.on("hit", (event) => this.hit(event));
    this.world.on("enter", ({ a: sensor, b }) => {
      if (b !== this.ball) return;
      if (sensor === this.table.drain) this.drain(b);
      else if (this.light(sensor, this.table.rollovers, POINTS.rollover, sensor.position)) {
        this.multiplier = Math.min(this.multiplier + 1, MAX_MULTIPLIER);
      }
    });
  }

  get over(): boolean {
    return this.ballsLeft === 0;
  }

  /** Whether the ball is in the plunger's lane. */
  get waiting(): boolean {
    return this.ball !== undefined && this.ball.position[0] > LANE_X && this.ball.position[1] > 600;
  }

  /** Lets the plunger back without a shot. */
  ease(): void {
    this.easing = true;
  }

  /** Call before each step. Gives the flippers and the plunger the velocities that take them where they should go. */
  update(): void {
    const [left, right] = this.table.flippers;
    this.swing(left, 1, this.input.left);
    this.swing(right, -1, this.input.right);

    const { plunger } = this.table;
    const pulled = plunger.position[1] - PLUNGER_REST[1];
    if (this.input.plunger || pulled <= 0.1) this.easing = false;
    if (pulled <= 1 - PLUNGER.overshoot) this.firing = 0;
    else if (!this.firing && !this.easing && !this.input.plunger && pulled > 0.1) {
      this.firing = PLUNGER.slowest + ((PLUNGER.fastest - PLUNGER.slowest) * pulled) / PLUNGER.pull;
    }
    const goal = this.firing ? -PLUNGER.overshoot : this.input.plunger ? PLUNGER.pull : 0;
    plunger.velocity = [0, this.rate(goal - pulled, this.firing || PLUNGER.pullSpeed)];
  }

  private swing(flipper: Body, side: number, up: boolean): void {
    const goal = side * (up ? -FLIPPER_SWING : FLIPPER_SWING);
    flipper.angular_velocity = this.rate(goal - flipper.angle, up ? FLIPPER_SPEED.up : FLIPPER_SPEED.down);
  }

  /** The rate that closes a gap in one step, or the limit if that is too fast. */
  private rate(gap: number, limit: number): number {
    return clamp(gap / this.world.dt, -limit, limit);
  }

  private hit({ a, b, point }: WorldEvent): void {
    const { ball, table } = this;
    if (!ball || !b || (a !== ball && b !== ball)) return;
    const part = a === ball ? b : a;
    const isBumper = table.bumpers.includes(part);
    if (isBumper || table.slingshots.includes(part)) {
      this.award(part, isBumper ? POINTS.bumper : POINTS.slingshot, point);
    } else if (table.targets.includes(part) && this.light(part, table.targets, POINTS.target, point)) {
      this.award(part, POINTS.allTargets, [LANE_X / 2, point[1]]);
    }
  }

  /** Lights one of a set. If that completes the set, puts its lights out again and returns true. */
  private light(part: Body, set: readonly Body[], points: number, at: Vec2): boolean {
    if (this.lit.has(part)) return false;
    this.award(part, points, at);
    this.lit.add(part);
    if (!set.every((member) => this.lit.has(member))) return false;
    for (const member of set) this.lit.delete(member);
    return true;
  }

  private award(part: Body, points: number, at: Vec2): void {
    this.score += points * this.multiplier;
    this.onScore(part, points * this.multiplier, at);
  }

  private drain(ball: Body): void {
    this.world.remove(ball);
    this.ball = undefined;
    this.multiplier = 1;
    if (--this.ballsLeft > 0) this.serve();
  }

  private serve(): void {
    const shape = { type: "circle", radius: BALL_RADIUS } as const;
    const position: Vec2 = [BALL_START[0], BALL_START[1] - PLUNGER.overshoot];
    this.ball = this.world.add({ shape, position, mass: 0.08, friction: 0.05, linear_damping: 0.08 });
  }
}
