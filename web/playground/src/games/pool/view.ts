// Pool on screen: aiming and shooting by pointer and keyboard, and the two players' scores.
import type { Region, Vec2 } from "carom";
import { html } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { text } from "../../language";
import { keyList } from "../../ui/controls";
import { slider } from "../../ui/slider";
import { add, angleOf, clamp, distance, dot, length, polar, scale, subtract } from "../../vector";
import type { Game, GamePointer } from "../game";
import { ballColor, CUE_LENGTH, drawAim, drawBalls, drawCue, drawTable, RAIL } from "./draw";
import { groupOf, Pool, type Shot } from "./rules";
import { BALL_RADIUS, HALF_LENGTH, HALF_WIDTH } from "./table";

/** The cue ball's speed at no power and at full power, in metres a second. */
const SPEED = { least: 0.25, most: 9 };
/** How far the cue is drawn back at full power, in metres. */
const FULL_PULL = 0.3;
const TIP_KEYS: Record<string, Vec2> = { KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, 1], KeyS: [0, -1] };
const PLACE_KEYS: Record<string, Vec2> = { KeyJ: [-1, 0], KeyL: [1, 0], KeyI: [0, -1], KeyK: [0, 1] };

export class PoolView implements Game {
  readonly rules = new Pool();
  readonly world = this.rules.world;
  readonly turnsUpright = true;
  readonly region: Region = {
    min: [-HALF_LENGTH - RAIL, -HALF_WIDTH - RAIL],
    max: [HALF_LENGTH + RAIL, HALF_WIDTH + RAIL],
  };
  private angle = 0;
  private power = 1;
  private tip: Vec2 = [0, 0];
  private gesture: { kind: "aim" | "place" } | { kind: "pull"; from: Vec2; power: number } | undefined;
  /** The last prediction, kept until the shot or the cue ball changes. */
  private aimed: { key: string; aim: ReturnType<Pool["aim"]> } | undefined;

  private get shot(): Shot {
    // Squared, so that gentle shots get most of the slider.
    return { angle: this.angle, speed: SPEED.least + (SPEED.most - SPEED.least) * this.power ** 2, tip: this.tip };
  }

  update(): void {
    this.rules.update();
  }

  draw(context: CanvasRenderingContext2D): void {
    const { rules, shot } = this;
    drawTable(context, rules);
    if (rules.ready) {
      const key = JSON.stringify([shot, rules.cue.position]);
      if (this.aimed?.key !== key) this.aimed = { key, aim: rules.aim(shot) };
      drawAim(context, rules, this.aimed.aim);
    }
    drawBalls(context, rules);
    const pulled = this.gesture?.kind === "pull" ? this.power * FULL_PULL : 0;
    if (rules.ready) drawCue(context, rules, shot, 2 * BALL_RADIUS + pulled);
  }

  pointer({ phase, point, pixel }: GamePointer): void {
    const { rules } = this;
    if (!rules.ready) return;
    if (phase === "cancel") return this.release();
    if (phase === "down") this.gesture = this.gestureAt(point, 18 * pixel);
    const { gesture } = this;
    if (gesture?.kind === "place") rules.place(point);
    if (gesture?.kind === "aim") this.angle = angleOf(subtract(point, rules.cue.position));
    if (gesture?.kind === "pull") {
      this.power = clamp(dot(subtract(gesture.from, point), polar(this.angle)) / FULL_PULL, 0, 1);
      if (phase === "up" && this.power > 0.04) this.shoot();
    }
    if (phase === "up") this.release();
  }

  key(code: string, down: boolean, shift: boolean): boolean {
    const turn = shift ? 0.001 : 0.0175;
    const actions: Record<string, () => void> = {
      ArrowLeft: () => (this.angle -= turn),
      ArrowRight: () => (this.angle += turn),
      ArrowUp: () => (this.power = Math.min(this.power + 0.05, 1)),
      ArrowDown: () => (this.power = Math.max(this.power - 0.05, 0)),
      Space: () => this.shoot(),
      Enter: () => this.shoot(),
    };
    if (down && this.rules.ready) {
      if (code in TIP_KEYS) this.moveTip(add(this.tip, scale(TIP_KEYS[code], 0.25)));
      if (code in PLACE_KEYS) this.rules.place(add(this.rules.cue.position, scale(PLACE_KEYS[code], 0.025)));
      actions[code]?.();
    }
    return code in actions || code in TIP_KEYS || code in PLACE_KEYS;
  }

  release(): void {
    if (this.gesture?.kind === "pull" && this.rules.ready) this.power = this.gesture.power;
    this.gesture = undefined;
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
    const [side, top] = this.tip;
    return html`<div class="cue-controls">
        <button
          class="tip"
          aria-label=${text.pool.spin}
          title=${text.pool.spin}
          @pointerdown=${this.pointTip}
          @pointermove=${this.pointTip}
          @keydown=${this.stepTip}
        >
          <i style=${styleMap({ left: `${50 + 36 * side}%`, top: `${50 - 36 * top}%` })}></i>
        </button>
        ${slider({
          id: "power",
          label: text.pool.power,
          value: this.power,
          shown: `${this.shot.speed.toFixed(1)} m/s`,
          set: (power) => (this.power = power),
        })}
        <button class="button primary" aria-disabled=${!this.rules.ready} @click=${() => this.shoot()}>
          ${text.pool.shoot}
        </button>
      </div>
      <p class="how">${text.pool.how}</p>
      ${keyList(text.pool.keys)}`;
  }

  private gestureAt(point: Vec2, reach: number): NonNullable<PoolView["gesture"]> {
    const { cue, ballInHand } = this.rules;
    if (ballInHand && distance(point, cue.position) < BALL_RADIUS + reach) return { kind: "place" };
    const offset = subtract(point, cue.position);
    const behind = -dot(offset, polar(this.angle));
    const onCue = behind > 0 && behind < CUE_LENGTH && Math.abs(dot(offset, polar(this.angle + Math.PI / 2))) < reach;
    return onCue ? { kind: "pull", from: point, power: this.power } : { kind: "aim" };
  }

  private shoot(): void {
    if (!this.rules.ready) return;
    this.rules.shoot(this.shot);
    this.aimed = undefined;
    this.tip = [0, 0];
    this.power = 0.5;
  }

  private moveTip(tip: Vec2): void {
    this.tip = scale(tip, 1 / Math.max(length(tip), 1));
  }

  private readonly pointTip = (event: PointerEvent) => {
    if (event.buttons !== 1) return;
    const { x, y, width } = (event.currentTarget as Element).getBoundingClientRect();
    this.moveTip(scale([event.clientX - x - width / 2, y + width / 2 - event.clientY], 1 / (0.36 * width)));
  };

  /** While the spin control has the focus, the arrows move the tip. */
  private readonly stepTip = (event: KeyboardEvent) => {
    const code = { ArrowLeft: "KeyA", ArrowRight: "KeyD", ArrowUp: "KeyW", ArrowDown: "KeyS" }[event.code];
    if (!code) return;
    event.preventDefault();
    this.key(code, true, false);
  };
}
