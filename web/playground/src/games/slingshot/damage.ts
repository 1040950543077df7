// How things break: by blows, which `hit` events tell of, and by load, which `force` events do.
import type { Body, Shape, Vec2, World, WorldEvent } from "carom";
import { dot, scale, subtract } from "../../vector";
import { HELMET, isBreakable, isOverloaded, MATERIALS, newPart, partOf, type Breakable } from "./materials";

export type Cause = "blow" | "load";

/** The seconds for which a sound piece creaks under too great a load before it gives. */
const ENDURANCE = 0.7;

export class Damage {
  /** What was over its threshold in the last step. One that is pressed from both ends has two events, and suffers once. */
  private readonly pressed = new Set<Body>();
  /** How the shots and boulders were moving before the step. */
  private readonly velocities = new Map<Body, Vec2>();

  /** `onBreak` is called just before a body is removed. */
  constructor(
    private readonly world: World,
    private readonly onBreak: (body: Body, kind: Breakable, cause: Cause) => void,
  ) {
    world.on("force", ({ a }) => this.pressed.add(a));
  }

  /** Call before each step. Returns whether anything is overloaded. */
  update(): boolean {
    const { world, pressed, velocities } = this;
    velocities.clear();
    for (const body of world.bodies) {
      const part = partOf(body);
      if (!part) continue;
      if (!isBreakable(part.kind)) velocities.set(body, body.velocity);
      part.strain = pressed.has(body) ? part.strain + world.dt : 0;
      if (isOverloaded(part)) this.harm(body, world.dt / ENDURANCE, "load");
    }
    const straining = pressed.size > 0;
    pressed.clear();
    return straining;
  }

  /** Call with each `hit` event. */
  hit({ a, b, shape_a, shape_b, normal, impulse }: WorldEvent): void {
    if (!b) return;
    this.strike(a, shape_a, b, scale(normal, -1), impulse);
    this.strike(b, shape_b, a, normal, impulse);
  }

  /** `direction` is the way that the striker pushed. */
  private strike(body: Body, shape: Shape | null, striker: Body, direction: Vec2, impulse: number): void {
    const part = partOf(body);
    if (!part || !isBreakable(part.kind)) return;
    const { tolerance, toughness } = MATERIALS[part.kind];
    if (impulse <= tolerance) return;
    if (shape?.user === HELMET) return this.knockOff(body, shape);
    // The same blow drives a robot against its floor, and the helmet takes that too.
    if (this.world.events.some((event) => isOnHelmet(event, body))) return;
    this.carryThrough(striker, direction, impulse - tolerance - toughness * (1 - part.damage));
    this.harm(body, (impulse - tolerance) / toughness, "blow");
  }

  /**
   * The step took the piece to be unbreakable, but it can't push back with more than breaks it. The striker gets the
   * surplus back, up to what it lost: one that was squeezed only passed the blow on.
   */
  private carryThrough(striker: Body, direction: Vec2, surplus: number): void {
    const before = this.velocities.get(striker);
    if (!before) return;
    const returned = Math.min(surplus, striker.mass * dot(subtract(before, striker.velocity), direction));
    if (returned > 0) striker.applyImpulse(scale(direction, returned));
  }

  private harm(body: Body, damage: number, cause: Cause): void {
    const part = partOf(body)!;
    part.damage += damage;
    if (part.damage < 1 || !isBreakable(part.kind)) return;
    this.onBreak(body, part.kind, cause);
    this.world.remove(body);
  }

  private knockOff(robot: Body, shape: Shape): void {
    // Two blows in one step may both name the helmet.
    if (!robot.shapes.includes(shape)) return;
    const { position, angle } = robot;
    const [across, up] = robot.velocityAt(robot.worldPoint([0, 0.5]));
    const motion = { velocity: [across, up + 4], angular_velocity: -6 } as const;
    const helmet = this.world.add({ shape, position, angle, ...motion, data: newPart("helmet") });
    robot.removeShape(shape);
    // The helmet starts round the robot's head.
    this.world.setPairRule(robot, helmet, { ignore: true, until_apart: true });
  }
}

function isOnHelmet({ type, a, b, shape_a, shape_b }: WorldEvent, robot: Body): boolean {
  return type === "hit" && ((a === robot && shape_a?.user === HELMET) || (b === robot && shape_b?.user === HELMET));
}
