// Digger on screen: the camera, the renderer, the hero's animation, and digging and building by pointer.
import { type Camera, CanvasRenderer, type FollowOptions, type Region, type Vec2 } from "carom";
import { html } from "lit-html";
import { Phase } from "../../input/phase";
import { text } from "../../language";
import { keyList } from "../../ui/controls";
import { add, distance, scale, subtract } from "../../vector";
import type { Game, GamePointer, Gesture } from "../game";
import { Popups } from "../paint";
import { drawBackdrop } from "./art/backdrop";
import { GROUND_COLORS } from "./art/ground";
import { Chips, drawCompass, drawCursor, drawDarkness, drawDigging } from "./art/overlay";
import { sheets } from "./art/sheets";
import { GEM_COLORS, STAR_COLOR } from "./art/things";
import { GROUND, HERO_START } from "./camp";
import { KEYS, pads } from "./controls";
import { scoreboard } from "./hud";
import { HEIGHT, WIDTH } from "./landscape";
import { Digger } from "./rules";
import { MOVES, sprite } from "./sprites";
import { cellAt, middleOf } from "./terrain";

const FOLLOW: FollowOptions = {
  smoothing: 0.18,
  offset: [0, -1],
  dead_zone: [1, 1.5],
  limits: { min: [0, 0], max: [WIDTH, HEIGHT] },
};
/** The tiles that the screen's shorter side shows, unless they would be too small for a finger. */
const VIEW = { tiles: 16, leastPixels: 30 };
/** The camera looks this many seconds ahead of the buggy. */
const LOOK_AHEAD = 0.45;
/** A game has begun once the hero has been this many tiles from where it started. */
const FIRST_STEPS = 3;
const FRAMES_A_SECOND = { stand: 2, run: 18, rise: 1, fall: 1, dig: 18, push: 10 };

/** A pointer that is down. It digs or builds, by what it first pressed on, until it lifts. */
interface Stroke {
  tool: "dig" | "build";
  /** From the hero, so that a finger held still under its feet digs a whole shaft. */
  aim: Vec2;
}

export class DiggerView implements Game {
  readonly rules = new Digger();
  readonly world = this.rules.world;
  readonly keys = KEYS;
  readonly buttons = this.rules.buttons;
  readonly phase = new Phase(() => this.rules.over);
  readonly multitouch = true;
  begun = false;
  private renderer: CanvasRenderer | undefined;
  /** The point that the camera follows. */
  private readonly focus = { x: 0, y: 0 };
  private readonly strokes = new Set<Stroke>();
  /** Presses since the last step. */
  private readonly taps: { tool: Stroke["tool"]; point: Vec2 }[] = [];
  /** Where the mouse is on the canvas. */
  private cursor: Vec2 | undefined;
  private readonly chips = new Chips();
  private readonly popups = new Popups();

  constructor() {
    this.rules.tools.onChange = (cell, ground) => {
      this.chips.add(middleOf(cell), GROUND_COLORS[ground], this.world.time);
      this.begun = true;
    };
    this.rules.onPrize = ({ points, gem }, at) => {
      this.chips.add(at, gem === undefined ? STAR_COLOR : GEM_COLORS[gem], this.world.time);
      this.popups.add(points, at, this.world.time);
    };
  }

  readonly region = (camera: Camera, elapsed: number): void => {
    const { player, driving } = this.rules;
    const [x, y] = player.interpolated_pose.position;
    Object.assign(this.focus, { x: x + (driving ? LOOK_AHEAD * player.velocity[0] : 0), y });
    if (!camera.target) camera.follow(this.focus, FOLLOW);
    camera.scale = Math.max(Math.min(camera.width, camera.height) / VIEW.tiles, VIEW.leastPixels);
    camera.update(elapsed);
  };

  update(): void {
    const { tools, hero, over } = this.rules;
    for (const { tool, point } of this.taps.splice(0)) if (!over) tools[tool](cellAt(point));
    for (const { tool, aim } of this.strokes) {
      if (!over && tools.queue.length === 0) tools[tool](cellAt(add(hero.body.position, aim)));
    }
    this.rules.update();
    this.begun ||= this.rules.score > 0 || distance(this.rules.player.position, HERO_START) > FIRST_STEPS;
    this.animate();
  }

  draw(context: CanvasRenderingContext2D, camera: Camera): void {
    const { rules, world } = this;
    this.renderer ??= new CanvasRenderer(context.canvas, {
      images: sheets(),
      joints: false,
      bounds: false,
      drawUnder: (context, camera) => drawBackdrop(context, camera, rules),
    });
    this.renderer.draw(world, camera);
    drawDigging(context, rules.tools);
    this.chips.draw(context, world.time);
    drawDarkness(context, camera, rules.player.interpolated_pose.position);
    if (this.cursor) {
      const cell = cellAt(camera.toWorld(this.cursor));
      if (rules.tools.canDig(cell) || rules.tools.canBuild(cell)) drawCursor(context, cell, "#ffffffb0");
    }
    this.popups.draw(context, world.time, 0.55);
    if (camera.target) drawCompass(context, camera, rules);
  }

  press({ point, screen: last }: GamePointer): Gesture {
    const tool = this.rules.terrain.at(cellAt(point)) ? "dig" : "build";
    const stroke: Stroke = { tool, aim: subtract(point, this.rules.hero.body.position) };
    this.strokes.add(stroke);
    this.taps.push({ tool, point });
    this.cursor = undefined;
    const move = ({ screen, pixel }: GamePointer) => {
      stroke.aim = add(stroke.aim, scale(subtract(screen, last), pixel));
      last = screen;
    };
    const end = () => this.strokes.delete(stroke);
    return { move, lift: end, cancel: end };
  }

  hover({ screen }: GamePointer): void {
    this.cursor = screen;
  }

  dispose(): void {
    this.renderer?.dispose();
  }

  pose(): Region {
    const { body } = this.rules.hero;
    body.position = [37.2, GROUND - 1.6];
    body.sprite = sprite("hero", MOVES.rise[0]);
    return { min: [32, GROUND - 7], max: [49, GROUND + 4] };
  }

  result(): string | undefined {
    const { over, launchedAt, score } = this.rules;
    if (!over) return undefined;
    return launchedAt === undefined ? text.digger.late(score) : text.digger.won(score);
  }

  scoreboard() {
    return scoreboard(this.rules);
  }

  controls() {
    const { buttons, driving, beside } = this.rules;
    return html`${pads(buttons, "moves")} ${pads(buttons, "actions", driving || beside ? "use" : undefined)}
      <p class="how">${text.digger.how}</p>
      ${keyList(text.digger.keys)}`;
  }

  private animate(): void {
    const { hero, tools } = this.rules;
    const [across, down] = hero.velocity;
    const digging = tools.queue.at(0);
    const walk = hero.pushing ? "push" : Math.abs(across) > 0.5 ? "run" : "stand";
    const move = digging ? "dig" : hero.ground ? walk : down < 0 ? "rise" : "fall";
    const [first, count] = MOVES[move];
    const toward = digging ? Math.sign(digging[0] - Math.floor(hero.body.position[0])) : 0;
    const frame = first + (Math.floor(FRAMES_A_SECOND[move] * this.world.time) % count);
    hero.body.sprite = sprite("hero", frame, toward || hero.facing);
  }
}
