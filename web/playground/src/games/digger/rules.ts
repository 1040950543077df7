// Digger: find three stars and board the rocket before sunset, with as many gems as there is time for.
import { type Body, type BodyDefinition, type Vec2, World } from "carom";
import { Buttons } from "../../input/buttons";
import { add } from "../../vector";
import { Buggy } from "./buggy";
import type { Button } from "./buttons";
import { BUGGY_START, HERO_START, PAD, ROCKET_START, UP } from "./camp";
import { Hero } from "./hero";
import { HEIGHT, Landscape, WIDTH } from "./landscape";
import { addLifts, type Lift } from "./lifts";
import { sprite } from "./sprites";
import { Terrain } from "./terrain";
import { Tools } from "./tools";

export const DAY_SECONDS = 360;
export const STARS = 3;
const GEM_POINTS = [10, 25, 50, 100];
const STAR_POINTS = 500;
/** How near the hero must be to get into something. */
const BOARDING_GAP = 1;
const LAUNCH = { acceleration: 5, seconds: 3 };

/** The `data` of a gem or a star. */
export class Prize {
  constructor(
    readonly points: number,
    readonly gem?: number,
  ) {}
}

export class Digger {
  readonly world = new World({ gravity: [0, 30], bounds: { min: [0, 0], max: [WIDTH, HEIGHT] } });
  readonly buttons = new Buttons<Button>();
  readonly hero = new Hero(this.world);
  readonly buggy = new Buggy(this.world);
  readonly lifts = addLifts(this.world);
  readonly terrain: Terrain;
  readonly tools: Tools;
  readonly crates: Body[];
  readonly rocket: Body;
  /** Those still to find. */
  stars: Body[];
  score = 0;
  driving = false;
  launchedAt: number | undefined;
  onPrize?: (prize: Prize, at: Vec2) => void;
  private readonly allLifts: Lift[] = Object.values(this.lifts).flat();

  constructor(seed = 1) {
    const { world } = this;
    const landscape = new Landscape(seed);
    this.terrain = new Terrain(world, landscape);
    this.tools = new Tools(world, this.terrain, this.hero, [PAD, ...this.allLifts.map((lift) => lift.clearance)]);
    world.addAll(landscape.ledges.map(ledge));
    world.addAll(landscape.gems.map(({ position, kind }) => prize(position, new Prize(GEM_POINTS[kind], kind))));
    this.stars = world.addAll(landscape.stars.map((position) => prize(position, new Prize(STAR_POINTS))));
    this.crates = world.addAll(landscape.crates.map(crate));
    this.rocket = world.add({
      type: "kinematic",
      sensor: true,
      shape: { type: "box", size: [2, 6] },
      position: ROCKET_START,
      sprite: sprite("rocket"),
      draw_order: -1,
    });
    world.on("enter", ({ a, b }) => {
      if (a.data instanceof Prize && b && this.isPlayer(b) && !this.over) this.collect(a, a.data);
    });
  }

  /** The body that the player is, or is in. */
  get player(): Body {
    return this.launchedAt !== undefined ? this.rocket : this.driving ? this.buggy.chassis : this.hero.body;
  }

  get secondsLeft(): number {
    return Math.max(DAY_SECONDS - (this.launchedAt ?? this.world.time), 0);
  }

  get over(): boolean {
    return this.launchedAt === undefined ? this.secondsLeft === 0 : this.world.time > this.launchedAt + LAUNCH.seconds;
  }

  /** What the hero is near enough to get into. */
  get beside(): Body | undefined {
    const { body } = this.hero;
    if (!body.enabled) return undefined;
    return [this.buggy.chassis, this.rocket].find((it) => it.nearest(body.position).distance < BOARDING_GAP);
  }

  /** Runs before each step. */
  update(): void {
    const { world, buttons } = this;
    if (this.over) buttons.cancelAll();
    this.terrain.update();
    // The lifts go first, so that the hero knows how far this step carries it.
    for (const { body, path } of this.allLifts) body.moveTo({ position: path(world.time + world.dt) });
    if (this.launchedAt === undefined) this.play();
    else {
      const seconds = Math.min(world.time - this.launchedAt, LAUNCH.seconds);
      this.rocket.moveTo({ position: add(ROCKET_START, [0, (-LAUNCH.acceleration * seconds * seconds) / 2]) });
    }
  }

  private play(): void {
    const { buttons } = this;
    for (const button of buttons.presses) {
      if (this.launchedAt !== undefined) return;
      if (button === "home") this.goHome();
      if (button === "use") this.use();
    }
    this.tools.update(buttons);
    if (this.driving) this.buggy.drive(buttons);
    else if (this.hero.body.enabled) this.hero.update(buttons);
  }

  private use(): void {
    const { beside, hero, buggy } = this;
    if (this.driving) this.getOut();
    else if (beside === buggy.chassis) {
      this.driving = true;
      hero.body.enabled = false;
    } else if (beside === this.rocket && this.stars.length === 0) {
      this.launchedAt = this.world.time;
      this.score *= 2;
      hero.body.enabled = false;
    }
  }

  private getOut(): void {
    this.driving = false;
    this.buggy.park();
    this.hero.appear(this.buggy.seat, this.buggy.chassis.velocity);
  }

  /** The way out of any hole. Both drop in from above, clear of any crate that was left on the pad. */
  private goHome(): void {
    if (this.driving) this.getOut();
    this.hero.appear(add(HERO_START, [0, -2]));
    this.buggy.appear(add(BUGGY_START, [0, -2]));
  }

  private isPlayer(body: Body): boolean {
    return body === this.player || (this.driving && this.buggy.wheels.includes(body));
  }

  private collect(body: Body, prize: Prize): void {
    this.score += prize.points;
    this.stars = this.stars.filter((star) => star !== body);
    this.rocket.sprite = sprite("rocket", STARS - this.stars.length);
    this.onPrize?.(prize, body.position);
    this.world.remove(body);
  }
}

function prize(position: Vec2, data: Prize): BodyDefinition {
  // A buried gem's sensor stays inside its tile, so it has to be dug out.
  const [radius, look] = data.gem === undefined ? [0.9, sprite("star")] : [0.45, sprite("gem", data.gem)];
  return {
    type: "static",
    sensor: true,
    shape: { type: "circle", radius },
    position,
    sprite: look,
    draw_order: 2,
    data,
  };
}

/** `position` is the middle of its top. */
function ledge(position: Vec2): BodyDefinition {
  const shape = { type: "box", size: [3, 0.25], offset: [0, 0.125] } as const;
  return { type: "static", shape, position, one_way: UP, sprite: { ...sprite("ledge"), offset: [0, 0.5] } };
}

/** A little under a tile, so that it drops down a shaft. */
function crate(position: Vec2): BodyDefinition {
  const shape = { type: "box", size: [0.94, 0.94] } as const;
  return { shape, position, mass: 1.5, friction: 0.4, restitution: 0, sprite: sprite("crate"), draw_order: 3 };
}
