// Aiming by pointer and by keys.
import { atan2, type Vec2 } from "carom";
import { clamp, length, subtract } from "../../vector";
import type { GamePointer, Gesture } from "../game";
import type { Aim } from "./sling";

const DEGREE = Math.PI / 180;
const ANGLES = [-30 * DEGREE, 85 * DEGREE] as const;
/** A weaker pull is no shot, which is the way to call one off. */
const LEAST_POWER = 0.2;
/** What one nudge adds to the angle and the power. */
const NUDGES = {
  higher: [DEGREE, 0],
  lower: [-DEGREE, 0],
  harder: [0, 0.01],
  softer: [0, -0.01],
} satisfies Record<string, Vec2>;

export type Nudge = keyof typeof NUDGES;

export class Aiming {
  /** The aim that the keys work on. A drag leaves its own here. */
  aim: Aim = { angle: 25 * DEGREE, power: 0.8 };
  /** The drag that makes a full pull, in CSS pixels. */
  reach = 140;
  /** On the screen, because the camera moves during a drag. */
  drag: { from: Vec2; to: Vec2 } | undefined;
  private byKeys = false;

  constructor(private readonly shoot: (aim: Aim) => void) {}

  /** How the sling is drawn back, if it is. */
  get pull(): Aim | undefined {
    if (!this.drag) return this.byKeys ? this.aim : undefined;
    const [across, down] = subtract(this.drag.from, this.drag.to);
    const power = Math.min(length([across, down]) / this.reach, 1);
    return power < LEAST_POWER ? undefined : { angle: clamp(atan2(-down, across), ...ANGLES), power };
  }

  press({ screen }: GamePointer): Gesture {
    const drag = (this.drag = { from: screen, to: screen });
    this.byKeys = false;
    // A key may have let this pull go, or called it off, while the finger stayed down.
    const finish = (shoot: boolean) => {
      if (this.drag !== drag) return;
      if (shoot && this.pull) this.letGo();
      this.slacken();
    };
    return { move: ({ screen }) => (drag.to = screen), lift: () => finish(true), cancel: () => finish(false) };
  }

  /** Draws the sling back if it is slack, and otherwise lets it go. */
  trigger(): void {
    if (this.pull) this.letGo();
    else this.byKeys = true;
  }

  /** Calls the shot off. */
  slacken(): void {
    this.drag = undefined;
    this.byKeys = false;
  }

  nudge(way: Nudge, times: number): void {
    const [angle, power] = NUDGES[way];
    this.aim = {
      angle: clamp(this.aim.angle + times * angle, ...ANGLES),
      power: clamp(this.aim.power + times * power, LEAST_POWER, 1),
    };
    this.byKeys = true;
  }

  private letGo(): void {
    this.aim = this.pull!;
    this.slacken();
    this.shoot(this.aim);
  }
}
