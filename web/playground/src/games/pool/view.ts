// Pool on screen: aiming and shooting by pointer and keyboard, and the two players' scores.
import type { Region, Vec2 } from "carom";
import { html } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { hands } from "../../input";
import { Buttons, type KeyMap } from "../../input/buttons";
import { Phase } from "../../input/phase";
import { text } from "../../language";
import { keyList } from "../../ui/controls";
import { slider } from "../../ui/slider";
import { add, clamp, scale } from "../../vector";
import type { Game, GamePointer, Gesture } from "../game";
import { Cue } from "./cue";
import { ballColor, drawAim, drawBalls, drawCue, drawTable, RAIL } from "./draw";
import { groupOf, Pool } from "./rules";
import { BALL_RADIUS, HALF_LENGTH, HALF_WIDTH } from "./table";

/** What one nudge changes: the aim in radians, the power, the tip in radii, or the cue ball's place in metres. */
interface Nudge {
  turn?: number;
  power?: number;
  tip?: Vec2;
  place?: Vec2;
}

const DEGREE = Math.PI / 180;
/** Each of these keys is a button of its own name. */
const NUDGES: Record<string, Nudge> = {
  ArrowLeft: { turn: -DEGREE },
  ArrowRight: { turn: DEGREE },
  "Shift+ArrowLeft": { turn: -0.001 },
  "Shift+ArrowRight": { turn: 0.001 },
  ArrowUp: { power: 0.05 },
  ArrowDown: { power: -0.05 },
  KeyA: { tip: [-0.25, 0] },
  KeyD: { tip: [0.25, 0] },
  KeyW: { tip: [0, 0.25] },
  KeyS: { tip: [0, -0.25] },
  KeyJ: { place: [-0.025, 0] },
  KeyL: { place: [0.025, 0] },
  KeyI: { place: [0, -0.025] },
  KeyK: { place: [0, 0.025] },
};
const KEYS: KeyMap<string> = {
  ...Object.fromEntries(Object.keys(NUDGES).map((key) => [key, [key]])),
  Space: ["shoot"],
  Enter: ["shoot"],
};

export class PoolView implements Game {
  readonly rules = new Pool();
  readonly world = this.rules.world;
  readonly turnsUpright = true;
  readonly region: Region = {
    min: [-HALF_LENGTH - RAIL, -HALF_WIDTH - RAIL],
    max: [HALF_LENGTH + RAIL, HALF_WIDTH + RAIL],
  };
  readonly keys = KEYS;
  readonly buttons = new Buttons<string>();
  readonly phase = new Phase(() => this.rules.winner ?? this.rules.ready);
  readonly cue = new Cue(this.rules);
  /** The last prediction, kept until the shot or the table changes. */
  private aimed: { key: string; aim: ReturnType<Pool["aim"]> } | undefined;

  get begun(): boolean {
    return !this.rules.breaking || !this.rules.ready;
  }

  update(): void {
    const { rules, buttons } = this;
    for (const [button, amount] of buttons.nudges(this.world.dt)) {
      if (rules.ready && button in NUDGES) this.nudge(NUDGES[button], amount);
    }
    if (buttons.pressed("shoot")) this.cue.shoot();
    if (!rules.ready) this.aimed = undefined;
    rules.update();
  }

  draw(context: CanvasRenderingContext2D): void {
    const { rules, cue } = this;
    const { shot } = cue;
    drawTable(context, rules);
    if (rules.ready) {
      const key = JSON.stringify([shot, rules.cue.position]);
      if (this.aimed?.key !== key) this.aimed = { key, aim: rules.aim(shot) };
      drawAim(context, rules, this.aimed.aim);
    }
    drawBalls(context, rules);
    if (rules.ready) drawCue(context, rules, shot, 2 * BALL_RADIUS + cue.drawn);
  }

  press(pointer: GamePointer): Gesture | undefined {
    return this.rules.ready ? this.cue.press(pointer) : undefined;
  }

  pose(): Region {
    return this.region;
  }

  result(): string | undefined {
    return this.rules.winner === undefined ? undefined : text.pool.wins(this.rules.winner + 1);
  }

  scoreboard() {
    const { rules } = this;
    const chips = (numbers: number[]) =>
      numbers.map((number) => {
        const style = styleMap({ "--ball": ballColor(number) });
        return html`<i class="chip ${groupOf(number)}" style=${style} role="img" aria-label=${number}></i>`;
      });
    const down = [...rules.pocketed];
    const player = (index: number) => {
      const group = rules.groups.at(index);
      const own = down.filter((number) => group && groupOf(number) === group);
      return html`<div class="score player" aria-current=${index === rules.turn}>
        <span>${text.pool.player(index + 1)} · ${text.pool[group ?? "open"]}</span>
        <div class="chips"><strong>${own.length}</strong>${chips(own)}</div>
      </div>`;
    };
    const state = rules.breaking ? text.pool.toBreak : rules.ballInHand ? text.pool.inHand : text.pool.toShoot;
    return html`${player(0)}${player(1)}
      <p class="call">
        <span role="status">${rules.foul && text.pool[rules.foul]} ${rules.ready ? state(rules.turn + 1) : ""}</span>
        ${rules.groups.length === 0 ? chips(down) : ""}
      </p>`;
  }

  controls() {
    const { cue } = this;
    const [side, top] = cue.tip;
    return html`<div class="cue-controls">
        <button
          class="tip"
          aria-label=${text.pool.spin}
          title=${text.pool.spin}
          @pointerdown=${this.pointTip}
          @keydown=${this.stepTip}
        >
          <i style=${styleMap({ left: `${50 + 36 * side}%`, top: `${50 - 36 * top}%` })}></i>
        </button>
        ${slider({
          id: "power",
          label: text.pool.power,
          value: cue.strength,
          shown: `${cue.shot.speed.toFixed(1)} m/s`,
          set: (power) => (cue.power = power),
        })}
        <button class="button primary" aria-disabled=${!this.rules.ready} @click=${() => cue.shoot()}>
          ${text.pool.shoot}
        </button>
      </div>
      <p class="how">${text.pool.how}</p>
      ${keyList(text.pool.keys)}`;
  }

  private nudge({ turn, power, tip, place }: Nudge, times: number): void {
    const { cue, rules } = this;
    if (turn) cue.angle += times * turn;
    if (power) cue.power = clamp(cue.power + times * power, 0, 1);
    if (tip) cue.moveTip(add(cue.tip, scale(tip, times)));
    if (place) rules.place(add(rules.cue.position, scale(place, times)));
  }

  private readonly pointTip = (down: PointerEvent) => {
    if (down.button !== 0 || hands.isTouching(down.currentTarget)) return;
    const { x, y, width } = (down.currentTarget as Element).getBoundingClientRect();
    const move = ({ clientX, clientY }: PointerEvent) =>
      this.cue.moveTip(scale([clientX - x - width / 2, y + width / 2 - clientY], 1 / (0.36 * width)));
    hands.holdPointer(down, { move });
    move(down);
  };

  /** While the spin control has the focus, the arrows move the tip. */
  private readonly stepTip = (event: KeyboardEvent) => {
    const code = { ArrowLeft: "KeyA", ArrowRight: "KeyD", ArrowUp: "KeyW", ArrowDown: "KeyS" }[event.code];
    if (!code) return;
    event.preventDefault();
    this.nudge(NUDGES[code], 1);
  };
}
