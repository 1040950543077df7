// The sliders that act on a whole scene at once: gravity, restitution and friction.
import type { Body, BodyDefinition, Region, Vec2, World } from "carom";
import type { Builder } from "../document/builder";
import { isFluid } from "../things";
import { angleOf, length, polar } from "../vector";

export type Surface = "restitution" | "friction";

/** Between two bodies that set none, friction is this × (1 − their restitution). */
const UNSET_FRICTION = 0.5;
/** The gravity slider has this many steps, and the scene's own gravity is at a third of them. */
export const GRAVITY_STEPS = 60;
/** A scene's material is judged by this many of its bodies. */
const SAMPLE = 200;

export class Tuning {
  /** The top of the gravity slider. Scenes come in any unit, so it is taken from the scene. */
  strongestGravity: number;
  private readonly world: World;
  /** The way that is down on screen, as an angle in the world. */
  private readonly down: number;
  /** Kept here so that it outlasts a spell of no gravity. */
  private heading: number;
  /** What added bodies are made of: the scene's most ordinary material, then whatever the sliders set. */
  readonly material: Pick<BodyDefinition, Surface | "density">;
  /** Which surface properties differ from body to body. */
  readonly mixed: Record<Surface, boolean>;
  /** The friction that the scene's fixed bodies set, if they do. */
  private readonly groundFriction: number | undefined;

  constructor(
    private readonly builder: Builder,
    { min, max }: Region,
  ) {
    const world = (this.world = builder.world);
    const gravity = length(world.gravity);
    this.strongestGravity = 3 * (gravity || max[1] - min[1]);
    this.down = world.view.y === "up" ? -Math.PI / 2 : Math.PI / 2;
    this.heading = gravity > 0 ? angleOf(world.gravity) : this.down;

    const bodies = this.solids;
    const some = (dynamic: boolean) => bodies.filter((body) => (body.type === "dynamic") === dynamic).slice(0, SAMPLE);
    const sample = some(true);
    const values = (name: Surface | "density") => sample.map((body) => body[name]);
    this.groundFriction = median(some(false).flatMap((body) => body.friction ?? []));
    this.mixed = {
      restitution: new Set(values("restitution")).size > 1,
      friction: new Set(sample.map((body) => this.frictionOf(body))).size > 1,
    };
    // A ball that is far denser than a skin would go through it.
    const skins = world.soft_bodies.filter(({ area }) => area > 0).map(({ mass, area }) => mass / area);
    const density = median([...values("density"), ...skins]);
    this.material = {
      restitution: median(values("restitution")),
      friction: median(values("friction")),
      density: density === undefined || density === 1 ? undefined : tidy(density, 3),
    };
  }

  get gravity(): number {
    return length(this.world.gravity);
  }

  set gravity(strength: number) {
    // Rounding leaves a trace of sideways pull in "straight down", which would topple a balanced scene.
    const [x, y] = polar(this.heading).map((part) => (Math.abs(part) < 1e-12 ? 0 : tidy(part * strength)));
    const gravity: Vec2 = [x || 0, y || 0];
    this.builder.configure((world) => (world.gravity = gravity));
  }

  /** Degrees from straight down, positive toward the right of the screen. */
  get tilt(): number {
    const [x, y] = polar(this.heading);
    return Math.round((Math.atan2(x, y * Math.sign(this.down)) * 180) / Math.PI) || 0;
  }

  set tilt(degrees: number) {
    const strength = this.gravity;
    this.heading = this.down - (Math.sign(this.down) * degrees * Math.PI) / 180;
    this.gravity = strength;
  }

  /** Keeps the gravity slider's scale over a restart, if gravity is still on it. */
  keepScaleOf({ strongestGravity }: Tuning): void {
    const step = (GRAVITY_STEPS * this.gravity) / strongestGravity;
    if (step === 0 || (step > 0.5 && step < GRAVITY_STEPS + 0.5)) this.strongestGravity = strongestGravity;
  }

  surface(name: Surface): number {
    return name === "friction" ? this.frictionOf(this.material) : (this.material.restitution ?? 0);
  }

  /** Gives every rigid body and the walls the same value, and leaves the other property as it is. */
  setSurface(name: Surface, value: number): void {
    const { builder, material } = this;
    // Friction that is unset would follow the restitution, so it is first written down as it stands.
    material.friction = this.frictionOf(material);
    for (const body of this.solids) {
      const friction = body.type === "dynamic" ? this.frictionOf(body) : body.friction;
      builder.change(body, (it) => Object.assign(it, { friction, [name]: value }));
    }
    builder.configure((world) => world.bounds && (world.bounds = { ...world.bounds, [name]: value }));
    material[name] = value;
    this.mixed[name] = false;
  }

  /** A fluid has no surface, and a soft body's bounce is that of its springs. */
  private get solids(): Body[] {
    return this.builder.bodies.filter((body) => !isFluid(body));
  }

  /** A body's own friction, or else what it has against the ground. */
  private frictionOf({ friction, restitution }: Pick<Body | BodyDefinition, Surface>): number {
    const bounce = restitution ?? this.world.bounds?.restitution ?? 0;
    return friction ?? this.groundFriction ?? tidy(UNSET_FRICTION * (1 - bounce));
  }
}

/** Without the last digits, which arithmetic has left. */
function tidy(value: number, digits = 10): number {
  return Number(value.toPrecision(digits));
}

function median(values: (number | undefined)[]): number | undefined {
  // Sorting puts the unset values last.
  return values.sort((a, b) => a! - b!)[Math.floor(values.length / 2)];
}
