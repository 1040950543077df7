// Where the camera looks: at the targets, back at the sling, after the shot, and at what it does.
import type { Body, Camera, Region, Vec2 } from "carom";
import { clamp } from "../../vector";
import { FIELD, type Slingshot } from "./rules";

/** The seconds for which a level opens on its targets. */
const OPENING = 2;
const SMOOTHING = 0.3;
/** The left edge of the picture at the sling. */
const BEHIND = -5.5;
/** The height that a shot's flight needs. */
const SKY = 11.5;
/** The least scale at which the seeds' faces can be made out, in CSS pixels to a metre. */
const CLOSE = 24;
/** The share of the picture that is below the ground. The hints are written there. */
const SOIL = 0.17;

export class Director {
  /** Whether the player has asked to see the targets. */
  looking = false;
  /** What is followed when no shot is. */
  private readonly spot = { x: 0, y: 0 };
  /** Whether the player has taken up the sling since the level began, or since the last shot. */
  private interrupted = false;

  constructor(private readonly rules: Slingshot) {}

  /** Call when a level begins or a shot leaves. */
  action(): void {
    this.looking = this.interrupted = false;
  }

  direct(camera: Camera, elapsed: number, aiming: boolean): void {
    if (aiming) [this.looking, this.interrupted] = [false, true];
    const { target, scale } = this.choose(camera, aiming);
    const share = camera.target ? 1 - Math.exp(-elapsed / SMOOTHING) : 1;
    camera.y = "up";
    camera.scale *= (scale / camera.scale) ** share;
    // The lower limit keeps the ground at one height on the screen. It changes with the zoom, so it is given anew.
    const floor = (-SOIL * camera.height) / camera.scale;
    const limits: Region = { min: [FIELD.left - 20, floor], max: [FIELD.right + 20, 200] };
    const offset: Vec2 = target === this.spot ? [0, floor] : [4, (-0.25 * camera.height) / camera.scale];
    camera.follow(target, { smoothing: SMOOTHING, limits, offset });
    camera.update(elapsed);
  }

  private choose(camera: Camera, aiming: boolean): { target: Body | Director["spot"]; scale: number } {
    const { level, sling, world, settled, armed } = this.rules;
    const { min, max } = level.site;
    const fitting = (width: number, height: number) =>
      Math.min(camera.width / width, ((0.92 - SOIL) * camera.height) / height);
    const at = (x: number, scale: number) => ({ target: Object.assign(this.spot, { x }), scale });
    const whole = fitting(max[0] + 1 - BEHIND, Math.max(max[1], SKY));
    const near = clamp(fitting(max[0] - min[0] + 3, max[1] + 1), whole, Math.max(1.45 * whole, CLOSE));

    const watching = !this.interrupted && (sling.last ? !settled : world.time < OPENING);
    if (watching && !this.looking && sling.last && sling.flying.has(sling.last)) {
      return { target: sling.last, scale: (whole + near) / 2 };
    }
    if (watching || this.looking || !armed) return at((min[0] + max[0]) / 2, near);
    // A narrow screen shows the whole field only during a pull.
    if (aiming || whole > 0.75 * CLOSE) return at((BEHIND + max[0] + 1) / 2, whole);
    return at(BEHIND + camera.width / CLOSE / 2, CLOSE);
  }
}
