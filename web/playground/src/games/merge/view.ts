// The merge game on screen: the jar, the balls' faces, and dropping by pointer and keyboard.
import type { Pose, Region, Vec2 } from "carom";
import { html } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { Buttons, type KeyMap } from "../../input/buttons";
import { Phase } from "../../input/phase";
import { text } from "../../language";
import { keyList, score } from "../../ui/controls";
import { add } from "../../vector";
import { bestScore } from "../best";
import type { Game, GamePointer, Gesture } from "../game";
import { disc, line, polygon, Popups, ring, shade, stroke } from "../paint";
import { DROP_Y, HEIGHT, Merge, RADII, WIDTH } from "./rules";

const COLORS = "#ff6b6b #f783ac #b197fc #ffa94d #ffd43b #94d82d #38d9a9 #4dabf7 #748ffc #f1f3f5".split(" ");
const INK = "#1b1f2a";
/** How fast the keys move the hand, in pixels a second, and how far one press moves it at once. */
const HAND = { speed: 320, nudge: 4 };

type Button = "left" | "right" | "drop";
const KEYS: KeyMap<Button> = {
  ArrowLeft: ["left"],
  KeyA: ["left"],
  ArrowRight: ["right"],
  KeyD: ["right"],
  Space: ["drop"],
  Enter: ["drop"],
  ArrowDown: ["drop"],
  KeyS: ["drop"],
};

export class MergeView implements Game {
  readonly rules = new Merge();
  readonly world = this.rules.world;
  readonly region: Region = { min: [-10, DROP_Y - 44], max: [WIDTH + 10, HEIGHT + 10] };
  readonly keys = KEYS;
  readonly buttons = new Buttons<Button>();
  readonly phase = new Phase(() => this.rules.over);
  readonly playsBeside = true;
  /** Where the hand is. */
  x = WIDTH / 2;
  /** Where the drops that are waiting for a ball were asked for. */
  private readonly drops: number[] = [];
  private readonly popups = new Popups();

  constructor() {
    this.rules.onMerge = (position, _, points) => this.popups.add(points, position, this.world.time);
  }

  get begun(): boolean {
    return this.rules.score > 0 || this.world.bodies.length > 0;
  }

  update(): void {
    const { rules, buttons, drops } = this;
    for (const button of buttons.presses) {
      if (button === "drop") drops.push(this.x);
      else this.x += button === "left" ? -HAND.nudge : HAND.nudge;
    }
    this.x = rules.start(this.x + buttons.axis("left", "right") * HAND.speed * this.world.dt)[0];
    if (rules.over) drops.length = 0;
    if (rules.loaded && drops.length > 0) rules.drop(drops.shift()!);
    rules.update();
  }

  draw(context: CanvasRenderingContext2D): void {
    const { rules, world } = this;
    context.beginPath();
    context.roundRect(-4, 0, WIDTH + 8, HEIGHT + 4, [0, 0, 12, 12]);
    context.fillStyle = "#171d2a";
    context.fill();
    const corner = (x: number, y: number): Vec2 => [x * (WIDTH + 8) - 4, y * (HEIGHT + 4)];
    line(context, [corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)], "#475569", 8);

    // A falling ball is above the rim for a moment too, which is no cause for alarm.
    const alarm = rules.danger > 0.25;
    context.setLineDash([2, 9]);
    line(context, [corner(0.03, 0), corner(0.97, 0)], alarm ? "#ff6b6b" : "#475569", alarm ? 2 + 4 * rules.danger : 2);
    const inHand = rules.loaded && this.drops.length === 0;
    if (inHand) this.drawLanding(context);
    context.setLineDash([]);

    for (const ball of world.bodies) drawBall(context, ball.user, ball.radius!, ball.interpolated_pose);
    if (inHand) drawBall(context, rules.held, RADII[rules.held], { position: rules.start(this.x), angle: 0 });
    for (const x of this.drops) drawMarker(context, rules.start(x));
    this.popups.draw(context, world.time, 22);
  }

  press(pointer: GamePointer): Gesture {
    this.hover(pointer);
    return { move: (pointer) => this.hover(pointer), lift: ({ point }) => this.drops.push(point[0]) };
  }

  hover({ point }: GamePointer): void {
    this.x = point[0];
  }

  pose(): Region {
    [6, 3, 5, 1, 4, 0, 2].forEach((tier, place) => this.rules.add(tier, [70 + 44 * place, 420 - 60 * place]));
    while (this.world.time < 2) this.world.step();
    return { min: [-10, HEIGHT / 2], max: [WIDTH + 10, HEIGHT + 10] };
  }

  result(): string | undefined {
    return this.rules.over ? text.games.finalScore(this.rules.score) : undefined;
  }

  scoreboard() {
    const { next, score: points } = this.rules;
    const size = `${12 + 5 * next}px`;
    const style = styleMap({ "--ball": COLORS[next], width: size, height: size });
    const preview = html`<i class="chip" style=${style} role="img" aria-label=${text.merge.size(next + 1)}></i>`;
    return html`${score(text.games.score, points, "score")} ${score(text.games.best, bestScore("merge", points))}
    ${score(text.merge.next, preview)}`;
  }

  controls() {
    return html`<div class="chips ladder" aria-hidden="true">
        ${COLORS.map((color, tier) => {
          const size = `${10 + 2 * tier}px`;
          return html`<i class="chip" style=${styleMap({ "--ball": color, width: size, height: size })}></i>`;
        })}
      </div>
      <p class="how">${text.merge.how}</p>
      ${keyList(text.merge.keys)}`;
  }

  /** A shape cast finds where the ball in hand would first touch. */
  private drawLanding(context: CanvasRenderingContext2D): void {
    const radius = RADII[this.rules.held];
    const start = this.rules.start(this.x);
    const fall = HEIGHT - radius - DROP_Y;
    const hit = this.world.castShape({ type: "circle", radius: radius - 0.5 }, { position: start }, [0, fall]);
    const landing = add(start, [0, fall * (hit?.fraction ?? 1)]);
    line(context, [start, add(landing, [0, -radius])], "#ffffff38", 2);
    ring(context, landing, radius - 1, "#ffffff38", 2);
  }
}

/** Shows where a drop is waiting. */
function drawMarker(context: CanvasRenderingContext2D, at: Vec2): void {
  polygon(context, [add(at, [-9, -6]), add(at, [9, -6]), add(at, [0, 8])], "#ffffff70");
}

function drawBall(context: CanvasRenderingContext2D, tier: number, radius: number, { position, angle }: Pose): void {
  disc(context, position, radius, COLORS[tier]);
  shade(context, position, radius, 0.45);
  context.save();
  context.translate(...position);
  context.rotate(angle);
  // Faces grow more slowly than balls, and smile more widely.
  const size = 1.9 * radius ** 0.8;
  context.scale(size, size);
  for (const x of [-0.3, 0.3]) disc(context, [x, -0.1], 0.085, INK);
  context.beginPath();
  context.arc(0, 0.06, 0.13 + 0.012 * tier, 0.5, Math.PI - 0.5);
  stroke(context, INK, 0.06);
  context.restore();
}
