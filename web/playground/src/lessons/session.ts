// Runs a lesson on the stage. Moving a slider starts a new trial, and one that has finished waits to be run again.
import { Camera, CanvasRenderer, fitCanvas, loop, type Loop, type World } from "carom";
import type { Activity } from "../activity";
import { text } from "../language";
import type { Stage } from "../stage";
import { LESSONS, type LessonName } from "./index";
import { nearestSetting, type Setup } from "./setup";
import { Trial } from "./trial";

/** In CSS pixels. */
const PADDING = 14;

export class LessonSession implements Activity {
  readonly camera = new Camera();
  trial: Trial;
  loop: Loop;
  private readonly renderer: CanvasRenderer;
  /** Whether it is paused because the trial finished, and not because anyone asked. */
  private waiting = false;

  constructor(
    readonly setup: Setup,
    private readonly stage: Stage,
  ) {
    this.renderer = new CanvasRenderer(stage.bodies.canvas);
    stage.show("canvas");
    this.trial = new Trial(setup);
    this.loop = this.startLoop();
  }

  get name(): LessonName {
    return this.setup.name;
  }

  get title(): string {
    return text.lessons.each[this.name].title;
  }

  get world(): World {
    return this.trial.world;
  }

  turn(knob: string, value: number): void {
    this.setup.settings[knob] = nearestSetting(LESSONS[this.name].knobs[knob], value);
    this.requestRestart();
  }

  /** A step is a sixtieth of a second, however many the world takes for that. */
  step(): void {
    this.trial.run(1 / 60 - this.world.dt / 2);
  }

  requestRestart(): void {
    const { paused, speed } = this.loop;
    this.endTrial();
    this.trial = new Trial(this.setup);
    this.loop = Object.assign(this.startLoop(), { paused: paused && !this.waiting, speed });
    this.waiting = false;
  }

  release(): void {
    // Nothing can be held.
  }

  stop(): void {
    this.endTrial();
    this.renderer.dispose();
    this.stage.show(undefined);
  }

  private startLoop(): Loop {
    return loop(this.world, () => this.endFrame(), { beforeStep: () => this.trial.catchUp() });
  }

  private endTrial(): void {
    this.loop.stop();
    this.world.dispose();
  }

  private endFrame(): void {
    this.trial.catchUp();
    if (this.waiting && !this.loop.paused) this.requestRestart();
    else if (this.trial.finished) this.waiting = this.loop.paused = true;
    this.draw();
  }

  private draw(): void {
    const { camera, stage, world } = this;
    for (const canvas of [stage.bodies.canvas, stage.top]) fitCanvas(canvas, camera);
    camera.frame(world, PADDING);
    this.renderer.draw(world, camera);
    const context = stage.top.getContext("2d")!;
    context.reset();
    this.trial.annotate(context, camera);
  }
}
