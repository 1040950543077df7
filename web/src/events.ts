// Events: reading the engine's records, and handing them to handlers after a step.

import type { Body } from "./body.js";
import * as check from "./check.js";
import type { Core } from "./core.js";
import type { Shape, Vec2 } from "./geometry.js";
import type { Joint } from "./joint.js";
import type { EventGroup } from "./scene.js";
import { numbersOf } from "./values.js";

/**
 * What happened: an impact, a touch that begins or ends, a sensor's visitor, sleep, a joint that breaks, or a contact
 * above a body's `force_threshold`.
 */
export type EventType = "hit" | "begin" | "end" | "enter" | "leave" | "sleep" | "wake" | "break" | "force";

/** Something that happened during a step. */
export interface WorldEvent {
  readonly type: EventType;
  /** The instant, in the world's `time`. */
  readonly time: number;
  /** For `enter` and `leave`, the sensor. For `force`, the body whose threshold was passed. */
  readonly a: Body;
  /** `null` for a wall, and for `sleep` and `wake`. */
  readonly b: Body | null;
  /** The one of `a`'s `shapes` that took part, if any did. It is `null` too if that was removed before the step. */
  readonly shape_a: Shape | null;
  readonly shape_b: Shape | null;
  readonly point: Vec2;
  /** From `a` to `b`. */
  readonly normal: Vec2;
  readonly impulse: number;
  /** The joint that broke. */
  readonly joint: Joint | null;
}

/** In the engine's order, with the group that records each. */
const GROUP_OF: Record<EventType, EventGroup> = {
  hit: "hits",
  begin: "touches",
  end: "touches",
  enter: "sensors",
  leave: "sensors",
  sleep: "sleep",
  wake: "sleep",
  break: "breaks",
  force: "breaks",
};
const TYPES = Object.keys(GROUP_OF) as EventType[];
export const GROUPS: readonly EventGroup[] = ["hits", "touches", "sensors", "sleep", "breaks", "impulses", "energy"];
export const ALL_TYPES = 2 ** TYPES.length - 1;
/** These are about a parting, so they still matter when a body is gone. */
const PARTINGS: readonly EventType[] = ["end", "leave", "break"];
const EVENT_WORDS = 12;

/** Its shapes are looked up only if they are asked for, which is seldom. */
class RecordedEvent implements WorldEvent {
  readonly type: EventType;
  readonly time: number;
  readonly a: Body;
  readonly b: Body | null;
  readonly point: Vec2;
  readonly normal: Vec2;
  readonly impulse: number;
  readonly joint: Joint | null;
  readonly #core: Core;
  readonly #frame: number;
  readonly #placeA: number;
  readonly #placeB: number;

  constructor(core: Core, words: BigUint64Array, numbers: Float64Array, at: number) {
    this.type = TYPES[numbers[at + 3]];
    this.time = numbers[at + 4];
    this.a = core.bodies.get(words[at]);
    this.b = core.bodies.maybe(words[at + 1]);
    this.point = [numbers[at + 6], numbers[at + 7]];
    this.normal = [numbers[at + 8], numbers[at + 9]];
    this.impulse = numbers[at + 5];
    this.joint = core.joints.maybe(words[at + 2]);
    this.#core = core;
    this.#frame = core.inTrial ? Infinity : core.frame;
    this.#placeA = numbers[at + 10];
    this.#placeB = numbers[at + 11];
  }

  get shape_a(): Shape | null {
    return this.#core.shapeOf(this.a, this.#placeA, this.#frame);
  }

  get shape_b(): Shape | null {
    return this.#core.shapeOf(this.b, this.#placeB, this.#frame);
  }
}

/** @internal */
export function readEvents(core: Core, words: BigUint64Array): WorldEvent[] {
  const numbers = numbersOf(words);
  const events: WorldEvent[] = [];
  for (let at = 0; at < words.length; at += EVENT_WORDS) events.push(new RecordedEvent(core, words, numbers, at));
  return events;
}

interface Subscription {
  type: EventType;
  handler: (event: WorldEvent) => void;
  active: boolean;
}

/** @internal */
export class Handlers {
  #subscriptions: readonly Subscription[] = [];

  add(core: Core, type: EventType, handler: (event: WorldEvent) => void): () => void {
    check.oneOf("type", type, TYPES);
    const subscription = { type, handler: check.callback("handler", handler), active: true };
    this.#subscriptions = [...this.#subscriptions, subscription];
    this.record(core);
    return () => {
      subscription.active = false;
      this.#subscriptions = this.#subscriptions.filter((it) => it.active);
    };
  }

  /** Makes sure that the engine records what is being listened for. */
  record({ engine }: Core): void {
    let groups = engine.recorded();
    for (const { type } of this.#subscriptions) groups |= 1 << GROUPS.indexOf(GROUP_OF[type]);
    if (groups !== engine.recorded()) engine.record(groups);
  }

  /** Calls the handlers for the last step's events. If any throw, the rest still run, and the first error follows. */
  dispatch(core: Core): void {
    let types = 0;
    for (const { type } of this.#subscriptions) types |= 1 << TYPES.indexOf(type);
    if (types === 0) return;
    const errors: unknown[] = [];
    for (const event of readEvents(core, core.engine.events(types))) {
      for (const subscription of this.#subscriptions) {
        if (subscription.type !== event.type || !subscription.active || core.disposed) continue;
        const present = core.bodies.has(event.a) && (!event.b || core.bodies.has(event.b));
        if (!present && !PARTINGS.includes(event.type)) continue;
        try {
          subscription.handler(event);
        } catch (error) {
          errors.push(error);
        }
      }
    }
    if (errors.length > 0) throw errors[0];
  }
}
