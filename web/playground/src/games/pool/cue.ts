// The cue: the shot that is being lined up, and the gestures that aim it, pull it back and place the cue ball.
import type { Vec2 } from "carom";
import { heading, SLOP, type Heading } from "../../input/swipe";
import { angleOf, clamp, distance, dot, length, polar, scale, subtract } from "../../vector";
import type { GamePointer, Gesture } from "../game";
import type { Pool, Shot } from "./rules";
import { BALL_RADIUS } from "./table";

export const CUE_LENGTH = 1.2;
/** The cue ball's speed at no power and at full power, in metres a second. */
const SPEED = { least: 0.25, most: 9 };
/** How far the cue is drawn back at full power. On a small table the finger goes further than the cue does. */
const FULL_PULL = { metres: 0.3, leastPixels: 70 };
/** How far from the cue or the cue ball a press still takes it, in CSS pixels. */
const REACH = 18;

export class Cue {
  angle = 0;
  /** From 0 to 1. */
  power = 1;
  tip: Vec2 = [0, 0];
  /** The power of the pull under way, if letting go would shoot. */
  private pull: number | undefined;

  constructor(private readonly rules: Pool) {}

  /** The power that a shot would have now. */
  get strength(): number {
    return this.pull ?? this.power;
  }

  get shot(): Shot {
    // Squared, so that gentle shots get most of the slider.
    return { angle: this.angle, speed: SPEED.least + (SPEED.most - SPEED.least) * this.strength ** 2, tip: this.tip };
  }

  /** How far the cue is drawn back, in metres. */
  get drawn(): number {
    return (this.pull ?? 0) * FULL_PULL.metres;
  }

  shoot(): void {
    if (!this.rules.ready) return;
    this.rules.shoot(this.shot);
    this.tip = [0, 0];
    this.power = 0.5;
    this.pull = undefined;
  }

  moveTip(tip: Vec2): void {
    this.tip = scale(tip, 1 / Math.max(length(tip), 1));
  }

  press(pointer: GamePointer): Gesture {
    const { rules } = this;
    const reach = REACH * pointer.pixel;
    if (rules.ballInHand && distance(pointer.point, rules.cue.position) < BALL_RADIUS + reach) {
      return { move: ({ point }) => rules.place(point) };
    }
    const offset = subtract(pointer.point, rules.cue.position);
    const [behind, beside] = [-dot(offset, polar(this.angle)), dot(offset, polar(this.angle + Math.PI / 2))];
    if (behind > 0 && behind < CUE_LENGTH && Math.abs(beside) < reach) return this.grip(pointer.point);
    const move = ({ point }: GamePointer) => (this.angle = this.bearing(point));
    move(pointer);
    return { move };
  }

  /** A hand on the cue. If it sets off backward it pulls, and otherwise it swings the cue round the ball. */
  private grip(from: Vec2): Gesture {
    const { angle } = this;
    let setOff: Heading | undefined;
    const move = ({ point, pixel }: GamePointer) => {
      const pixels = scale(subtract(point, from), 1 / pixel);
      const now = heading(pixels, polar(this.angle));
      setOff ??= now;
      if (setOff === "across") this.angle = angle + this.bearing(point) - this.bearing(from);
      if (setOff !== "backward") return;
      // Sliding back to the start, or off to one side, calls the shot off.
      const full = Math.max(FULL_PULL.metres / pixel, FULL_PULL.leastPixels);
      this.pull = now === "backward" ? clamp((-dot(pixels, polar(this.angle)) - SLOP) / full, 0, 1) : undefined;
    };
    return { move, lift: () => this.pull !== undefined && this.shoot(), cancel: () => (this.pull = undefined) };
  }

  private bearing(point: Vec2): number {
    return angleOf(subtract(point, this.rules.cue.position));
  }
}
