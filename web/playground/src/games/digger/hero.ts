// The hero: a kinematic body. This file decides its velocity, and `moveCharacter` decides where that takes it.
import type { Body, CastHit, Character, Vec2, World } from "carom";
import { clamp } from "../../vector";
import type { DiggerButtons } from "./buttons";
import { HERO_START, UP } from "./camp";
import { sprite } from "./sprites";

/** The hero and the buggy share a group, so each passes through the other. */
export const CREW = 1;
/** Low enough for a tunnel of one tile. */
export const HALF_HEIGHT = 0.45;
const RADIUS = 0.3;

const CHARACTER: Character = { up: UP, max_slope: 0.85, step_height: 0.3, snap: 0.3, push_force: 90 };
/** In tiles a second. */
const SPEED = { run: 7, push: 3.5, jump: 14.5, fall: 24 };
const ACCELERATION = { ground: 60, air: 40 };
/** A held jump rises jump² / (2 × gravity) = 2.5 tiles. One that is let go at once still clears a tile. */
const GRAVITY = { held: 42, released: 84, falling: 52 };
/** A jump still works this many seconds after running off an edge, or before landing. */
const COYOTE_TIME = 0.1;
const JUMP_BUFFER = 0.12;

export class Hero {
  readonly body: Body;
  /** Its own, without that of what carries it. */
  velocity: [number, number] = [0, 0];
  ground: CastHit | null = null;
  facing = 1;
  pushing = false;
  private coyote = 0;
  private buffer = 0;

  constructor(private readonly world: World) {
    const core = HALF_HEIGHT - RADIUS;
    this.body = world.add({
      type: "kinematic",
      shape: { type: "capsule", a: [0, -core], b: [0, core], radius: RADIUS },
      position: HERO_START,
      mass: 2,
      group: CREW,
      sprite: sprite("hero"),
      draw_order: 6,
    });
  }

  update(buttons: DiggerButtons): void {
    this.run(buttons);
    this.jump(buttons);
    if (buttons.held("down")) this.dropThrough();

    const { ground, hits } = this.world.moveCharacter(this.body, this.velocity, CHARACTER);
    const wall = hits.find(({ normal }) => normal[0] * this.velocity[0] < 0 && Math.abs(normal[0]) > 0.9);
    this.ground = ground;
    this.pushing = wall?.body?.type === "dynamic";
    if (wall && !this.pushing && !ground) this.velocity[0] = 0;
    // A crate on its head doesn't end a jump, which goes on to lift it.
    const ceiling = hits.some(({ normal, body }) => normal[1] > 0.8 && body?.type !== "dynamic");
    if (ground || (ceiling && this.velocity[1] < 0)) this.velocity[1] = 0;
  }

  /** Puts it somewhere else at once. */
  appear(position: Vec2, velocity: Vec2 = [0, 0]): void {
    this.body.enabled = true;
    this.body.position = position;
    this.velocity = [...velocity];
    this.ground = null;
    this.coyote = this.buffer = 0;
  }

  private run(buttons: DiggerButtons): void {
    const direction = buttons.axis("left", "right");
    let wanted = direction * (this.pushing ? SPEED.push : SPEED.run);
    if (wanted) this.facing = direction;
    else if (buttons.held("dig") && (buttons.held("down") || buttons.held("up"))) {
      // It steps to the middle of its column, to fit the shaft that it digs.
      wanted = 10 * (0.5 - (this.body.position[0] % 1));
    }
    const most = (this.ground ? ACCELERATION.ground : ACCELERATION.air) * this.world.dt;
    this.velocity[0] += clamp(wanted - this.velocity[0], -most, most);
  }

  private jump(buttons: DiggerButtons): void {
    const { dt } = this.world;
    const aimsUp = buttons.held("up") && buttons.held("dig");
    this.coyote = this.ground ? COYOTE_TIME : this.coyote - dt;
    this.buffer = buttons.pressed("jump") && !aimsUp ? JUMP_BUFFER : this.buffer - dt;
    if (this.coyote > 0 && this.buffer > 0) {
      const lift = this.ground?.body?.velocity[1] ?? 0;
      this.velocity[1] = Math.min(lift, 0) - SPEED.jump;
      this.coyote = this.buffer = 0;
      return;
    }
    const gravity = this.velocity[1] >= 0 ? GRAVITY.falling : buttons.held("jump") ? GRAVITY.held : GRAVITY.released;
    this.velocity[1] = Math.min(this.velocity[1] + gravity * dt, SPEED.fall);
  }

  private dropThrough(): void {
    const ledge = this.ground?.body;
    if (!ledge?.one_way) return;
    this.world.setPairRule(this.body, ledge, { ignore: true, seconds: 0.2, until_apart: true });
    // A head start, or a sinking lift would stay under its feet.
    this.velocity[1] = Math.max(ledge.velocity[1], 0) + 2;
  }
}
