// Looking ahead, with or without a trial move first.

import { max_predicted_steps } from "../generated/carom_wasm.js";
import type { Body } from "./body.js";
import * as check from "./check.js";
import type { Core } from "./core.js";
import { refusal, term } from "./error.js";
import { ALL_TYPES, readEvents, type WorldEvent } from "./events.js";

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

/** The same, but by the steps of the world itself, which `step` takes until it says no. A body that is removed has its path end there. */
function follow(core: Core, seconds: number, bodies: readonly Body[], step: () => boolean): Prediction {
  const longest = max_predicted_steps() * core.engine.dt();
  if (!(check.number("seconds", seconds) >= 0 && seconds <= longest))
    throw check.wrong("seconds", term("number_up_to", { max: longest }), seconds);
  for (const body of bodies) core.bodyId(body, "bodies");
  const paths = new Map(bodies.map((body): [Body, number[]] => [body, []]));
  const events: WorldEvent[] = [];
  for (let left = Math.round(seconds / core.engine.dt()); left > 0; left--) {
    if (!step()) break;
    for (const event of readEvents(core, core.engine.events(ALL_TYPES))) events.push(event);
    for (const [body, path] of paths) if (core.bodies.has(body)) path.push(...body.position, body.angle);
  }
  return { paths: new Map([...paths].map(([body, path]) => [body, Float64Array.from(path)])), events };
}

/** @internal */
export function predictAfter(
  core: Core,
  seconds: number,
  bodies: readonly Body[],
  trial?: () => void,
  step?: () => boolean,
): Prediction {
  if (core.inTrial) throw refusal("nested_trial", "trial");
  const checkpoint = core.checkpoint();
  const before = core.bodies.all;
  core.engine.begin_trial();
  core.inTrial = true;
  try {
    trial?.();
    const known = core.bodies.all === before ? undefined : new Set(before);
    const added = known ? core.bodies.all.filter((body) => !known.has(body)) : [];
    const followed = [...bodies, ...added];
    return step ? follow(core, seconds, followed, step) : predict(core, seconds, followed);
  } finally {
    try {
      core.restore(checkpoint, () => core.engine.end_trial());
    } finally {
      core.inTrial = false;
    }
  }
}
