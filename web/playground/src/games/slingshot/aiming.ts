// Aiming by pointer and by keys.
import { atan2, type Vec2 } from "carom";
import { clamp, length, subtract } from "../../vector";
import type { GamePointer } from "../game";
import type { Aim } from "./sling";

const DEGREE = Math.PI / 180;
const ANGLES = [-30 * DEGREE, 85 * DEGREE] as const;
/** A weaker pull is no shot, which is the way to call one off. */
const LEAST_POWER = 0.2;
/** What one press adds to the angle and the power. */
const NUDGES: Record<string, Vec2> = {
  ArrowUp: [DEGREE, 0],
  ArrowDown: [-DEGREE, 0],
  ArrowRight: [0, 0.01],
  ArrowLeft: [0, -0.01],
  KeyW: [DEGREE, 0],
  KeyS: [-DEGREE, 0],
  KeyD: [0, 0.01],
  KeyA: [0, -0.01],
};
/** A key that is held for `delay` seconds goes on at `rate` nudges a second. */
const REPEAT = { delay: 0.2, rate: 30 };

export class Aiming {
  /** The aim that the keys work on. A drag leaves its own here. */
  aim: Aim = { angle: 25 * DEGREE, power: 0.8 };
  /** The drag that makes a full pull, in CSS pixels. */
  reach = 140;
  /** On the screen, because the camera moves during a drag. */
  drag: { id: number; from: Vec2; to: Vec2 } | undefined;
  private byKeys = false;
  /** The seconds for which each key has been down. */
  private readonly held = new Map<string, number>();

  constructor(private readonly shoot: (aim: Aim) => void) {}

  /** How the sling is drawn back, if it is. */
  get pull(): Aim | undefined {
    if (!this.drag) return this.byKeys ? this.aim : undefined;
    const [across, down] = subtract(this.drag.from, this.drag.to);
    const power = Math.min(length([across, down]) / this.reach, 1);
    return power < LEAST_POWER ? undefined : { angle: clamp(atan2(-down, across), ...ANGLES), power };
  }

  /** The first finger down has the sling until it lifts. */
  pointer({ phase, id, screen }: GamePointer): void {
    if (phase === "down") this.drag ??= { id, from: screen, to: screen };
    if (this.drag?.id !== id) return;
    this.byKeys = false;
    this.drag.to = screen;
    if (phase === "up" && this.pull) this.letGo();
    if (phase === "up" || phase === "cancel") this.drag = undefined;
  }

  key(code: string, down: boolean): boolean {
    if (!(code in NUDGES)) return false;
    if (!down) this.held.delete(code);
    else if (!this.held.has(code)) {
      this.held.set(code, 0);
      this.nudge(code, 1);
    }
    return true;
  }

  /** Draws the sling back if it is slack, and otherwise lets it go. */
  trigger(): void {
    if (this.pull) this.letGo();
    else this.byKeys = true;
  }

  update(dt: number): void {
    for (const [code, seconds] of this.held) {
      this.held.set(code, seconds + dt);
      if (seconds > REPEAT.delay) this.nudge(code, REPEAT.rate * dt);
    }
  }

  release(): void {
    this.held.clear();
    this.drag = undefined;
    this.byKeys = false;
  }

  private letGo(): void {
    this.aim = this.pull!;
    this.release();
    this.shoot(this.aim);
  }

  private nudge(code: string, times: number): void {
    const [angle, power] = NUDGES[code];
    this.aim = {
      angle: clamp(this.aim.angle + times * angle, ...ANGLES),
      power: clamp(this.aim.power + times * power, LEAST_POWER, 1),
    };
    this.byKeys = true;
  }
}
