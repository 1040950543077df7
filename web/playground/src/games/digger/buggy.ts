// The buggy: a chassis on two sprung wheels, each with a motor.
import { atan2, type Body, cos, type Joint, sin, type Vec2, type World } from "carom";
import { add } from "../../vector";
import type { DiggerButtons } from "./buttons";
import { BUGGY_START } from "./camp";
import { CREW } from "./hero";
import { sprite } from "./sprites";

/** The middle of the roll cage. That is larger than the hero, so there is room to get out whichever way up it lies. */
const SEAT: Vec2 = [0, -0.5];
export const AXLES: readonly Vec2[] = [
  [-1.05, 0.55],
  [1.05, 0.55],
];
const WHEEL_RADIUS = 0.5;
/** The springs' `target` makes up for their sag under the chassis. */
const SUSPENSION = { stiffness: 420, damping: 34, target: 0.2, limits: [-0.25, 0.25] } as const;
/** In tiles a second. */
const TOP_SPEED = 15;
const HOP_SPEED = 11;
/** For each wheel. */
const TORQUE = { drive: 48, coast: 10, parked: 100 };
/** A spring that turns it upright during a hop, and a weak one that steadies it over a crest. */
const RIGHTING = { stiffness: 330, damping: 85, seconds: 0.8, inFlight: 0.3 };

export class Buggy {
  readonly chassis: Body;
  readonly wheels: Body[];
  private readonly axles: Joint[];
  private facing = 1;
  private hoppedAt = -Infinity;

  constructor(private readonly world: World) {
    this.chassis = world.add({
      shapes: [
        { type: "capsule", a: [-1.2, 0], b: [1.2, 0], radius: 0.28 },
        { type: "circle", radius: 0.6, offset: SEAT },
      ],
      position: BUGGY_START,
      mass: 6,
      // A low centre of mass keeps it on its wheels.
      local_center: [0, 0.35],
      inertia: 6,
      friction: 0.3,
      group: CREW,
      sprite: sprite("buggy"),
      draw_order: 4,
    });
    this.wheels = AXLES.map((axle) =>
      world.add({
        shape: { type: "circle", radius: WHEEL_RADIUS },
        position: add(BUGGY_START, axle),
        mass: 1,
        friction: 3,
        group: CREW,
        sprite: sprite("wheel"),
        draw_order: 5,
      }),
    );
    this.axles = this.wheels.map((a) =>
      world.addJoint({ type: "wheel", a, b: this.chassis, anchor: a.position, axis: [0, 1], ...SUSPENSION }),
    );
    this.park();
  }

  get seat(): Vec2 {
    return this.chassis.worldPoint(SEAT);
  }

  /** From upright, between -π and π. */
  get tilt(): number {
    return atan2(sin(this.chassis.angle), cos(this.chassis.angle));
  }

  drive(buttons: DiggerButtons): void {
    const { chassis, world } = this;
    const direction = buttons.axis("left", "right");
    this.turnWheels(direction * TOP_SPEED, direction ? TORQUE.drive : TORQUE.coast);
    this.facing = direction || this.facing;
    chassis.sprite = sprite("buggy", 1, this.facing);

    const grounded = this.parts.some((part) => part.contacts.length > 0);
    const hopping = world.time - this.hoppedAt < RIGHTING.seconds;
    if (buttons.held("jump") && grounded && !hopping) {
      this.hoppedAt = world.time;
      for (const part of this.parts) part.applyImpulse([0, -HOP_SPEED * part.mass]);
    }
    const strength = hopping ? 1 : grounded ? 0 : RIGHTING.inFlight;
    const torque = RIGHTING.stiffness * this.tilt + RIGHTING.damping * chassis.angular_velocity;
    if (strength) chassis.applyTorque(-strength * torque);
  }

  park(): void {
    this.turnWheels(0, TORQUE.parked);
    this.chassis.sprite = sprite("buggy", 0, this.facing);
  }

  /** Stands it still and upright somewhere else. */
  appear(position: Vec2): void {
    for (const part of this.parts) Object.assign(part, { angle: 0, velocity: [0, 0], angular_velocity: 0 });
    this.chassis.position = position;
    this.wheels.forEach((wheel, index) => (wheel.position = add(position, AXLES[index])));
  }

  private get parts(): Body[] {
    return [this.chassis, ...this.wheels];
  }

  private turnWheels(speed: number, max_force: number): void {
    for (const axle of this.axles) axle.motor = { speed: speed / WHEEL_RADIUS, max_force };
  }
}
