// The slingshot game on screen. It ties the rules to the input, the camera and the picture.
import { CanvasRenderer, type Camera, type Region, type Vec2 } from "carom";
import { Buttons, type KeyMap } from "../../input/buttons";
import { Phase } from "../../input/phase";
import { text } from "../../language";
import { clamp } from "../../vector";
import type { Game, GamePointer, Gesture } from "../game";
import { Aiming, type Nudge } from "./aiming";
import { Effects } from "./art/effects";
import { drawDots, drawDrag, drawRopes, drawSling, drawStrain } from "./art/rigging";
import { drawLandscape, drawTurf, drawWind } from "./art/scenery";
import { dress, IMAGES } from "./art/sprites";
import { Director } from "./director";
import { controls, scoreboard, type Actions } from "./hud";
import { Slingshot } from "./rules";
import { FORK } from "./sling";

type Command = "confirm" | "slacken" | "look" | "retry";
const KEYS: KeyMap<Nudge | Command> = {
  ArrowUp: ["higher"],
  KeyW: ["higher"],
  ArrowDown: ["lower"],
  KeyS: ["lower"],
  ArrowRight: ["harder"],
  KeyD: ["harder"],
  ArrowLeft: ["softer"],
  KeyA: ["softer"],
  Space: ["confirm"],
  Enter: ["confirm"],
  Escape: ["slacken"],
  KeyL: ["look"],
  Backspace: ["retry"],
};

export class SlingshotView implements Game {
  readonly rules = new Slingshot();
  readonly world = this.rules.world;
  readonly keys = KEYS;
  readonly buttons = new Buttons<Nudge | Command>();
  /** Each attempt has a sling of its own. */
  readonly phase = new Phase(() => (this.rules.state === "playing" ? this.rules.sling : this.rules.state));
  readonly aiming = new Aiming((aim) => this.rules.shoot(aim));
  private readonly director = new Director(this.rules);
  private readonly effects = new Effects();
  /** Made at the first `draw`, which is when the canvas is known. */
  private renderer: CanvasRenderer | undefined;
  /** The way that the last shot went. */
  private trail: Vec2[] = [];
  private readonly actions: Actions = {
    look: () => {
      this.aiming.slacken();
      this.director.looking = !this.director.looking;
    },
    retry: () => this.rules.retry(),
    proceed: () => this.rules.proceed(),
  };
  private readonly commands: Record<Command, () => void> = {
    confirm: () => this.confirm(),
    slacken: () => this.aiming.slacken(),
    look: this.actions.look,
    retry: this.actions.retry,
  };

  constructor() {
    this.rules.onHappening = (happening) => {
      if (happening.type !== "start" && happening.type !== "fire") return this.effects.add(happening, this.world.time);
      this.trail = [];
      this.director.action();
      if (happening.type === "fire") return;
      this.effects.clear();
      this.aiming.slacken();
    };
  }

  readonly region = (camera: Camera, elapsed: number): void => {
    this.aiming.reach = clamp(0.25 * Math.min(camera.width, camera.height), 90, 150);
    this.director.direct(camera, elapsed, this.rules.armed && this.aiming.pull !== undefined);
  };

  get begun(): boolean {
    return this.rules.index > 0 || this.rules.sling.last !== undefined;
  }

  update(): void {
    const { rules, aiming, world, buttons } = this;
    for (const [button, amount] of buttons.nudges(world.dt)) {
      if (!this.isCommand(button)) aiming.nudge(button, amount);
    }
    for (const button of buttons.presses) if (this.isCommand(button)) this.commands[button]();
    rules.aim = aiming.pull;
    rules.update();
    const { last, flying } = rules.sling;
    if (last && flying.has(last)) this.trail.push(last.position);
  }

  draw(context: CanvasRenderingContext2D, camera: Camera): void {
    const { rules, world } = this;
    const { sling, level } = rules;
    const pull = rules.armed && sling.loaded ? this.aiming.pull : undefined;
    const pouch = sling.loaded ? sling.waiting[0].position : FORK;
    this.renderer ??= new CanvasRenderer(context.canvas, { images: IMAGES, joints: false });
    this.renderer.options.drawUnder = () => {
      drawLandscape(context, camera, level.name, world.time);
      drawDots(context, this.trail, camera, "trail");
      drawRopes(context, world.joints);
      drawSling(context, pouch, world.time - sling.firedAt);
    };
    dress(rules);
    this.renderer.draw(world, camera);

    drawTurf(context, camera, level.name);
    if (level.wind) drawWind(context, camera, level.wind, sling.wind, world.time);
    drawStrain(context, world);
    if (pull) drawDots(context, sling.path(pull), camera, "aim");
    this.effects.draw(context, camera, world.time);
    if (this.aiming.drag && rules.armed) drawDrag(context, camera, this.aiming.drag);
  }

  press(pointer: GamePointer): Gesture | undefined {
    return this.rules.state === "playing" ? this.aiming.press(pointer) : undefined;
  }

  pose(): Region {
    const { rules, world } = this;
    rules.start(1);
    rules.shoot({ angle: 0.4, power: 1 });
    while (world.time < 1.15) {
      this.update();
      world.step();
    }
    return { min: [8, -0.8], max: [25, 9.2] };
  }

  dispose(): void {
    this.renderer?.dispose();
    this.rules.dispose();
  }

  result(): string | undefined {
    return this.rules.state === "finished" ? text.slingshot.end(this.rules.score) : undefined;
  }

  scoreboard() {
    return scoreboard(this.rules);
  }

  controls() {
    return controls(this.rules, this.director.looking, this.phase.settled, this.actions);
  }

  private confirm(): void {
    if (this.rules.state === "playing") this.aiming.trigger();
    else if (this.phase.settled) this.rules.proceed();
  }

  private isCommand(button: string): button is Command {
    return button in this.commands;
  }
}
