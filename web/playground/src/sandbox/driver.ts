// Drives a scene's car: every wheel joint that has a motor. Until someone takes over, the motors do as the scene says.
import type { Joint, Motor, World } from "carom";
import { Buttons, type Holder } from "../input/buttons";

export class Driver {
  /** -1 for left, 1 for right, 0 to coast. */
  private direction = 0;
  /** The direction of the last press that no step has seen. */
  private unseen = 0;
  private readonly pedals = new Buttons<"left" | "right">();
  private readonly wheels = new Map<Joint, Motor>();

  constructor(private readonly world: World) {
    for (const joint of world.joints) {
      if (joint.type !== "wheel" || !joint.motor) continue;
      // A parked motor gives no top speed, so it gets three turns a second.
      this.wheels.set(joint, { ...joint.motor, speed: Math.abs(joint.motor.speed) || 6 * Math.PI });
    }
  }

  get hasCar(): boolean {
    return this.wheels.size > 0;
  }

  /** Holds a pedal down. The holder is that direction's arrow key, unless another is given. */
  press(direction: number, holder: Holder = keyFor(direction)): void {
    if (direction === 0) return;
    this.pedals.hold(holder, [direction < 0 ? "left" : "right"]);
    if (this.pedals.presses.length > 0) this.unseen = direction;
    this.follow();
  }

  /** Lets go of one direction, or of everything. A pedal that is still held takes over. */
  lift(direction?: number, holder?: Holder): void {
    if (direction === undefined) this.pedals.cancelAll();
    else this.pedals.lift(holder ?? keyFor(direction));
    this.follow();
  }

  /** As `lift`, but a press that no step has seen is taken back. */
  cancel(direction?: number, holder?: Holder): void {
    if (direction === undefined || direction === this.unseen) this.unseen = 0;
    this.lift(direction, holder);
  }

  /** Call before each step. A press that has come and gone since the last drives for this one. */
  beforeStep(): void {
    this.drive(this.unseen || this.pedals.axis("left", "right"));
    this.unseen = 0;
  }

  /** Sets the motors at once, so that no press needs to wait for a step. */
  private follow(): void {
    this.pedals.endStep(0);
    this.drive(this.pedals.axis("left", "right"));
  }

  private drive(direction: number): void {
    if (direction === this.direction) return;
    this.direction = direction;
    for (const [joint, { speed, max_force }] of this.wheels) {
      // A pedal may come up after its wheel, or its whole world, has gone.
      if (!this.world.contains(joint)) continue;
      // Rolling right is a positive turn when +y is down.
      const turn = this.world.view.y === "up" ? -direction : direction;
      // With no key down the motors brake gently.
      joint.motor = { speed: turn * speed, max_force: max_force * (turn ? 1 : 0.3) };
    }
  }
}

const keyFor = (direction: number): Holder => `arrow ${direction}`;
