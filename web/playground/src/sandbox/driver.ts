// Drives a scene's car: every wheel joint that has a motor. Until someone takes over, the motors do as the scene says.
import type { Joint, Motor, World } from "carom";

export class Driver {
  /** -1 for left, 1 for right, 0 to coast. */
  private direction = 0;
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

  press(direction: number): void {
    if (direction !== 0) this.drive(direction);
  }

  /** Lets go of one direction, or of either. */
  lift(direction = this.direction): void {
    if (direction !== 0 && direction === this.direction) this.drive(0);
  }

  private drive(direction: number): void {
    this.direction = direction;
    // Rolling right is a positive turn when +y is down.
    const turn = this.world.view.y === "up" ? -direction : direction;
    for (const [joint, { speed, max_force }] of this.wheels) {
      // With no key down the motors brake gently.
      if (this.world.contains(joint)) joint.motor = { speed: turn * speed, max_force: max_force * (turn ? 1 : 0.3) };
    }
  }
}
