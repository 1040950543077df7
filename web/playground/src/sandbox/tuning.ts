// The sliders that act on a whole scene at once: gravity, restitution and friction.
import type { BodyDefinition, Region, World } from "carom";
import { angleOf, length, polar } from "../vector";

export type Surface = "restitution" | "friction";

/** What the engine uses when neither body of a pair says. */
const UNSET: Record<Surface, number> = { restitution: 0, friction: 0.5 };

export class Tuning {
  /** The top of the gravity slider. Scenes come in any unit, so it is taken from the scene. */
  readonly strongestGravity: number;
  /** What added bodies are made of: the scene's most ordinary material, then whatever the sliders set. */
  readonly material: Pick<BodyDefinition, Surface | "density">;
  /** Which surface properties differ from body to body. */
  readonly mixed: Record<Surface, boolean>;
  /** The way that is down on screen, as an angle in the world. */
  private readonly down: number;
  /** Kept here so that it outlasts a spell of no gravity. */
  private heading: number;

  constructor(
    private readonly world: World,
    { min, max }: Region,
  ) {
    const gravity = length(world.gravity);
    this.strongestGravity = 3 * (gravity || max[1] - min[1]);
    this.down = world.view.y === "up" ? -Math.PI / 2 : Math.PI / 2;
    this.heading = gravity > 0 ? angleOf(world.gravity) : this.down;

    const sample = world.bodies.filter((body) => body.type === "dynamic").slice(0, 200);
    const values = (name: Surface | "density") => sample.map((body) => body[name]);
    this.mixed = {
      restitution: new Set(values("restitution")).size > 1,
      friction: new Set(values("friction")).size > 1,
    };
    this.material = {
      restitution: median(values("restitution")),
      friction: median(values("friction")),
      density: median(values("density")),
    };
  }

  get gravity(): number {
    return length(this.world.gravity);
  }

  set gravity(strength: number) {
    // Rounding leaves a trace of sideways pull in "straight down", which would topple a balanced scene.
    const [x, y] = polar(this.heading).map((part) => (Math.abs(part) < 1e-12 ? 0 : part * strength));
    this.world.gravity = [x, y];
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

  surface(name: Surface): number {
    const { restitution = UNSET.restitution } = this.material;
    return this.material[name] ?? UNSET[name] * (1 - restitution);
  }

  /** Gives every body and the walls the same value. */
  setSurface(name: Surface, value: number): void {
    const { world } = this;
    for (const body of world.bodies) body[name] = value;
    if (world.bounds) world.bounds = { ...world.bounds, [name]: value };
    this.material[name] = value;
    this.mixed[name] = false;
  }
}

function median(values: (number | undefined)[]): number | undefined {
  // Sorting puts the unset values last.
  return values.sort((a, b) => a! - b!)[Math.floor(values.length / 2)];
}
