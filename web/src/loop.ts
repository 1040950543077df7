// The animation loop: fixed steps at any frame rate.

import * as check from "./check.js";
import { Pace } from "./pace.js";
import type { World } from "./world.js";

/** A longer frame is a stall, and the world takes it as this many seconds. */
const LONGEST_FRAME = 0.1;

/** What a loop calls besides `draw`. */
export interface LoopOptions {
  /** Called before each frame's steps, unless paused, with the seconds that the world is about to advance. */
  update?: (elapsed: number) => void;
  /** Called once before each fixed step. Input and forces applied here act the same at every frame rate. */
  beforeStep?: () => void;
}

/** A running loop. */
export interface Loop {
  /** While paused the world stands still, and is still drawn. */
  paused: boolean;
  /** Simulated seconds to a real one. A world that is too slow for it runs as fast as it can, and is still drawn. */
  speed: number;
  /** Ends the loop for good. */
  stop(): void;
}

/**
 * Advances the world on every animation frame, then calls `draw` with the real seconds since the last one.
 * Time in a hidden tab doesn't count. An error in a callback reaches the console, and the loop goes on.
 */
export function loop(world: World, draw: (elapsed: number) => void, options: LoopOptions = {}): Loop {
  check.callback("draw", draw);
  const update = check.optional(check.callback, "update", options.update);
  const beforeStep = check.optional(check.callback, "beforeStep", options.beforeStep);
  const page = globalThis.document as Document | undefined;
  let last: number | undefined;
  let speed = 1;
  const pace = new Pace(world, update, beforeStep);

  function frame(now: number): void {
    request = requestAnimationFrame(frame);
    const elapsed = Math.min(Math.max(now - (last ?? now), 0) / 1000, LONGEST_FRAME);
    last = now;
    try {
      if (!handle.paused) pace.advance(elapsed * speed);
    } finally {
      if (!pace.stopped) draw(elapsed);
    }
  }

  const forgetTime = () => (last = undefined);
  page?.addEventListener("visibilitychange", forgetTime);
  let request = requestAnimationFrame(frame);
  const handle: Loop = {
    paused: false,
    get speed() {
      return speed;
    },
    set speed(value) {
      if (check.number("speed", value) < 0) throw check.wrong("speed", "not_negative", value);
      speed = value;
    },
    stop() {
      pace.stopped = true;
      cancelAnimationFrame(request);
      page?.removeEventListener("visibilitychange", forgetTime);
    },
  };
  return handle;
}
