// The slingshot game on screen. It ties the rules to the input, the camera and the picture.
import { CanvasRenderer, type Camera, type Region, type Vec2 } from "carom";
import { text } from "../../language";
import { clamp } from "../../vector";
import type { Game, GamePointer } from "../game";
import { Aiming } from "./aiming";
import { Effects } from "./art/effects";
import { drawDots, drawDrag, drawRopes, drawSling, drawStrain } from "./art/rigging";
import { drawLandscape, drawTurf, drawWind } from "./art/scenery";
import { dress, IMAGES } from "./art/sprites";
import { Director } from "./director";
import { controls, scoreboard, type Actions } from "./hud";
import { Slingshot } from "./rules";
import { FORK } from "./sling";

export class SlingshotView implements Game {
  readonly rules = new Slingshot();
  readonly world = this.rules.world;
  readonly aiming = new Aiming((aim) => this.rules.shoot(aim));
  private readonly director = new Director(this.rules);
  private readonly effects = new Effects();
  /** Made at the first `draw`, which is when the canvas is known. */
  private renderer: CanvasRenderer | undefined;
  /** The way that the last shot went. */
  private trail: Vec2[] = [];
  /** The command keys that are down, so that one which repeats acts once. */
  private readonly held = new Set<string>();
  private readonly actions: Actions = {
    look: () => {
      this.aiming.release();
      this.director.looking = !this.director.looking;
    },
    retry: () => this.rules.retry(),
    proceed: () => this.rules.proceed(),
  };
  private readonly commands: Record<string, () => void> = {
    Space: () => this.confirm(),
    Enter: () => this.confirm(),
    Escape: () => this.aiming.release(),
    KeyL: this.actions.look,
    Backspace: this.actions.retry,
  };

  constructor() {
    this.rules.onHappening = (happening) => {
      if (happening.type !== "start" && happening.type !== "fire") return this.effects.add(happening, this.world.time);
      this.trail = [];
      this.director.action();
      if (happening.type === "fire") return;
      this.effects.clear();
      this.aiming.release();
    };
  }

  readonly region = (camera: Camera, elapsed: number): void => {
    this.aiming.reach = clamp(0.25 * Math.min(camera.width, camera.height), 90, 150);
    this.director.direct(camera, elapsed, this.rules.armed && this.aiming.pull !== undefined);
  };

  update(): void {
    const { rules, aiming, world } = this;
    aiming.update(world.dt);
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

  pointer(event: GamePointer): void {
    this.aiming.pointer(event);
  }

  key(code: string, down: boolean): boolean {
    if (!(code in this.commands)) return this.aiming.key(code, down);
    if (!down) this.held.delete(code);
    else if (!this.held.has(code)) {
      this.held.add(code);
      this.commands[code]();
    }
    return true;
  }

  release(): void {
    this.held.clear();
    this.aiming.release();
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
    return controls(this.rules, this.director.looking, this.actions);
  }

  private confirm(): void {
    if (this.rules.state === "playing") this.aiming.trigger();
    else this.rules.proceed();
  }
}
