// Looking ahead, with or without a trial move first.

import type { Body } from "./body.js";
import * as check from "./check.js";
import type { Core } from "./core.js";
import { CaromError } from "./error.js";
import { readEvents, type WorldEvent } from "./events.js";

/** What will happen, bit for bit, if the world is left alone. */
export interface Prediction {
  /** For each body followed: x, y and angle after each step. */
  readonly paths: ReadonlyMap<Body, Float64Array>;
  /** The recorded events of those steps. */
  readonly events: readonly WorldEvent[];
}

/** @internal */
export function predict(core: Core, seconds: number, bodies: readonly Body[]): Prediction {
  const ids = BigUint64Array.from(bodies, (body) => core.bodyId(body, "bodies"));
  const forecast = core.engine.predict(check.number("seconds", seconds), ids);
  const paths = new Map(bodies.map((body) => [body, forecast.path(core.bodyId(body))]));
  const events = readEvents(core, forecast.events());
  forecast.free();
  return { paths, events };
}

/** @internal */
export function predictAfter(core: Core, seconds: number, bodies: readonly Body[], trial: () => void): Prediction {
  if (core.inTrial) throw new CaromError("a trial can't hold another", "trial");
  const checkpoint = core.checkpoint();
  const before = core.bodies.all;
  core.engine.begin_trial();
  core.inTrial = true;
  try {
    trial();
    const known = core.bodies.all === before ? undefined : new Set(before);
    const added = known ? core.bodies.all.filter((body) => !known.has(body)) : [];
    return predict(core, seconds, [...bodies, ...added]);
  } finally {
    try {
      core.restore(checkpoint, () => core.engine.end_trial());
    } finally {
      core.inTrial = false;
    }
  }
}
