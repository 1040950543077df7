// One run of a lesson: its world, and the observer that is shown each step of it once.
import { World, type Camera, type Context2D, type Scene } from "carom";
import { LESSONS } from "./index";
import type { Observer } from "./lesson";
import { quantitiesOf, type Setup } from "./setup";

export class Trial {
  readonly scene: Scene;
  readonly world: World;
  readonly observer: Observer;
  /** Whether there is nothing more to see. The readings then stay as they are. */
  finished = false;
  private measured = -1;

  constructor(setup: Setup) {
    const [lesson, quantities] = [LESSONS[setup.name], quantitiesOf(setup)];
    this.scene = { ...lesson.scene(quantities), sleep: false };
    this.world = new World(this.scene);
    this.observer = lesson.observe(this.world, quantities);
    this.catchUp();
  }

  /** Measures the last step, if that hasn't been done. */
  catchUp(): void {
    if (this.finished || this.measured === this.world.steps) return;
    this.measured = this.world.steps;
    this.finished = this.observer.measure();
  }

  /** Runs for this many seconds, or to its end. */
  run(seconds: number): void {
    for (const end = this.world.time + seconds; !this.finished && this.world.time < end; this.catchUp()) {
      this.world.step();
    }
  }

  /** Draws the lesson's own marks, over a picture of its world. */
  annotate(context: Context2D, camera: Camera): void {
    camera.apply(context);
    this.observer.draw?.(context, 1 / camera.scale);
  }
}
