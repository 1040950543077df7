// What has the stage: a scene, a game or a lesson. The playback buttons work through this.
import type { Camera, Loop, World } from "carom";

export interface Activity {
  /** Its name in the gallery and in links, if it is one of the playground's own. */
  readonly name: string | undefined;
  /** In the reader's language. A game leaves it to its name. */
  readonly title?: string;
  readonly world: World;
  readonly camera: Camera;
  readonly loop: Loop;
  /** Takes one step while paused. */
  step(): void;
  /** Starts again. */
  requestRestart(): void;
  /** Lets go of every key and finger, as when the window loses the focus. */
  release(): void;
  /** Gives up the stage for good. */
  stop(): void;
}
