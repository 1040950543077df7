// Pinball on screen: the lit table, and the buttons by pointer and keyboard.
import { shapePath, type Body, type Region, type Vec2 } from "carom";
import { html } from "lit-html";
import { Buttons, type KeyMap } from "../../input/buttons";
import { Phase } from "../../input/phase";
import { text } from "../../language";
import { keyList, score } from "../../ui/controls";
import { add } from "../../vector";
import { bestScore } from "../best";
import type { Game, GamePointer, Gesture } from "../game";
import { disc, label, line, polygon, Popups, ring, shade, stroke } from "../paint";
import { Pinball } from "./rules";
import { BALL_RADIUS, HEIGHT, LANE_X, WIDTH } from "./table";

type Context = CanvasRenderingContext2D;
type Button = keyof Pinball["input"];

const KEYS: KeyMap<Button> = {
  ArrowLeft: ["left"],
  KeyA: ["left"],
  KeyZ: ["left"],
  ArrowRight: ["right"],
  KeyD: ["right"],
  Slash: ["right"],
  Space: ["plunger"],
  ArrowDown: ["plunger"],
  Enter: ["plunger"],
};
const FLASH_SECONDS = 0.25;
const UNLIT = "#2c3654";

export class PinballView implements Game {
  readonly rules = new Pinball();
  readonly world = this.rules.world;
  readonly region: Region = { min: [-6, -6], max: [WIDTH + 6, HEIGHT + 6] };
  readonly keys = KEYS;
  readonly buttons = new Buttons<Button>();
  readonly phase = new Phase(() => this.rules.ballsLeft);
  readonly multitouch = true;
  readonly playsBeside = true;
  begun = false;
  private readonly scoredAt = new Map<Body, number>();
  private readonly popups = new Popups();

  constructor() {
    this.rules.onScore = (part, points, at) => {
      this.scoredAt.set(part, this.world.time);
      if (points >= 100) this.popups.add(points, at, this.world.time);
    };
  }

  /** Whether a press is for the plunger. Just after a ball has drained, it is a flip that came too late. */
  private get launching(): boolean {
    return this.rules.waiting && this.phase.settled;
  }

  update(): void {
    const { rules, buttons } = this;
    for (const button of ["left", "right", "plunger"] as const) rules.input[button] = buttons.held(button);
    if (buttons.cancelled("plunger")) rules.ease();
    rules.update();
    this.begun ||= !rules.waiting;
  }

  draw(context: Context): void {
    const { table, ball, lit, multiplier } = this.rules;
    drawPlayfield(context);
    for (let level = 2; level <= 5; level++) {
      const at: Vec2 = [LANE_X / 2, 830 - 42 * level];
      disc(context, at, 16, level <= multiplier ? "#ffd43b" : UNLIT);
      label(context, `${level}×`, at, 14, level <= multiplier ? "#10141c" : "#8791b3");
    }
    for (const lane of table.rollovers) {
      disc(context, lane.position, 10, lit.has(lane) || this.flash(lane) ? "#ffd43b" : UNLIT);
      ring(context, lane.position, 10, "#ffd43b70", 2);
    }
    for (const target of table.targets) drawPart(context, target, lit.has(target) ? "#69db7c" : "#9775fa");
    for (const wall of table.walls) drawPart(context, wall, "#6f86c9");
    drawPart(context, table.gate, "#ffa94d");
    for (const sling of table.slingshots) drawPart(context, sling, this.flash(sling) ? "#ffffff" : "#38d9a9");
    for (const bumper of table.bumpers) {
      const flash = this.flash(bumper);
      disc(context, bumper.position, 38 + 14 * flash, `rgb(247 131 172 / ${0.12 + 0.35 * flash})`);
      disc(context, bumper.position, 30, flash ? "#ffffff" : "#f06595");
      ring(context, bumper.position, 21, "#ffdeeb", 3);
      label(context, "100", bumper.position, 16, flash ? "#f06595" : "#ffffff");
    }
    for (const flipper of table.flippers) {
      drawPart(context, flipper, "#ffd43b");
      disc(context, flipper.position, 3.5, "#7a5d00");
    }

    if (this.launching) drawLaunchLights(context, this.world.time);
    const head = table.plunger.interpolated_pose.position;
    const coil = Array.from({ length: 13 }, (_, i): Vec2 => [i % 2 ? 11 : -11, ((HEIGHT - 4 - head[1]) * i) / 12]);
    const spring = coil.map((point) => add(head, point));
    line(context, spring, "#94a3b8", 2.5);
    drawPart(context, table.plunger, "#ff6b6b");
    if (ball) {
      disc(context, ball.interpolated_pose.position, BALL_RADIUS, "#dbe2ee");
      shade(context, ball.interpolated_pose.position, BALL_RADIUS, 1.5);
    }
    this.popups.draw(context, this.world.time, 20);
  }

  press({ id, point }: GamePointer): Gesture {
    return this.buttons.hold(id, [this.launching ? "plunger" : point[0] < WIDTH / 2 ? "left" : "right"]);
  }

  pose(): Region {
    this.rules.ball!.position = [262, 215];
    return { min: [0, 70], max: [WIDTH, 410] };
  }

  result(): string | undefined {
    return this.rules.over ? text.games.finalScore(this.rules.score) : undefined;
  }

  scoreboard() {
    const { score: points, ballsLeft } = this.rules;
    return html`${score(text.games.score, points, "score")} ${score(text.games.best, bestScore("pinball", points))}
    ${score(text.pinball.balls, ballsLeft)}`;
  }

  controls() {
    return html`<p class="how">${text.pinball.how}</p>
      ${keyList(text.pinball.keys)}
      <p class="how extra">${text.pinball.goal}</p>`;
  }

  /** 1 when a part has just scored, fading to 0. */
  private flash(part: Body): number {
    return Math.max(0, 1 - (this.world.time - (this.scoredAt.get(part) ?? -Infinity)) / FLASH_SECONDS);
  }
}

function drawPlayfield(context: Context): void {
  const glow = context.createRadialGradient(WIDTH / 2, 300, 40, WIDTH / 2, 420, 640);
  glow.addColorStop(0, "#282a5c");
  glow.addColorStop(1, "#141a30");
  context.beginPath();
  context.roundRect(0, 0, WIDTH, HEIGHT, [WIDTH / 2, WIDTH / 2, 0, 0]);
  context.fillStyle = glow;
  context.fill();
  for (const radius of [135, 175]) ring(context, [WIDTH / 2, 300], radius, "#ffffff0b", 12);
  for (const side of [0, LANE_X]) {
    const fill = (color: string, ...points: Vec2[]) =>
      polygon(
        context,
        points.map(([x, y]) => [Math.abs(side - x), y]),
        color,
      );
    fill("#323d6b", [0, 375], [46, 455], [0, 495]);
    fill("#323d6b", [0, 632], [19, 668], [0, 682]);
    fill("#232b4d", [0, 905], [185, 985], [185, HEIGHT], [0, HEIGHT]);
    fill("#1c5a5a", [84, 705], [84, 785], [134, 814]);
  }
  label(context, "CAROM", [LANE_X / 2, 545], 46, "#ffffff1c");
}

/** Arrows that run up the lane, to say that a press will pull the plunger. */
function drawLaunchLights(context: Context, time: number): void {
  for (let light = 0; light < 4; light++) {
    const tip: Vec2 = [(LANE_X + WIDTH) / 2, 800 - 40 * light];
    const glow = 0.65 + 0.35 * Math.cos(5 * time - 1.2 * light);
    line(context, [add(tip, [-10, 12]), tip, add(tip, [10, 12])], `rgb(255 212 59 / ${glow})`, 5);
  }
}

/** Fills a part's own shape, or strokes it if it has no inside. */
function drawPart(context: Context, part: Body, color: string): void {
  const { position, angle } = part.interpolated_pose;
  const [shape] = part.shapes;
  context.save();
  context.translate(...position);
  context.rotate(angle);
  context.fillStyle = color;
  if (shape.type === "chain" || shape.type === "arc") stroke(context, color, 4, shapePath(shape));
  else context.fill(shapePath(shape));
  context.restore();
}
