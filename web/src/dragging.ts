// Dragging and throwing with a mouse, a pen or any number of fingers. The engine pulls a held body toward the
// pointer, so walls still stop it, and the speed that it has when let go is the throw.

import type { Body } from "./body.js";
import type { Camera } from "./camera.js";
import * as check from "./check.js";
import { CaromError } from "./error.js";
import type { Vec2 } from "./geometry.js";
import { type Grip, grip, partsFrom } from "./grip.js";
import type { World } from "./world.js";

/** How far from a body a press still takes it, in CSS pixels. */
const REACH = { touch: 16, other: 3 };
/** A press that strays less than this many CSS pixels is a tap. */
const TAP_SLOP = 6;
const EVENTS = ["pointerdown", "pointermove", "pointerup", "pointercancel", "lostpointercapture"] as const;

/** What may be dragged, and what to call when it is. */
export interface DragOptions {
  /** Whether this dynamic body may be taken. By default all may. */
  canGrab?: (body: Body) => boolean;
  /** Called when a body is taken. */
  onGrab?: (body: Body) => void;
  /** Called when a body is let go. */
  onRelease?: (body: Body) => void;
  /** Called for a press and release without movement, with the body of any type that lay there. */
  onTap?: (point: Vec2, body: Body | null) => void;
}

/** The fields of a `PointerEvent` that dragging needs, as plain data that can be posted to a worker. */
export interface PointerInput {
  /** `pointerdown`, `pointermove`, `pointerup`, `pointercancel` or `lostpointercapture`. */
  type: string;
  /** In CSS pixels from the canvas's left edge. */
  offsetX: number;
  /** In CSS pixels from the canvas's top edge. */
  offsetY: number;
  pointerId?: number;
  pointerType?: string;
  button?: number;
}

/** Dragging on one element. */
export interface Dragging {
  /** Turning this off lets go of everything, and leaves touches to the page. */
  enabled: boolean;
  /** The bodies being dragged. A soft body is given by one of its parts. */
  readonly held: readonly Body[];
  /** Takes pointer input from elsewhere, as it must with an `OffscreenCanvas`. */
  send(input: PointerInput): void;
  /** Lets go of everything and stops listening. */
  stop(): void;
}

/** One pointer, at one moment. */
interface Pointer {
  id: number;
  /** On the canvas. */
  at: Vec2;
  /** On the page, which is where a tap keeps still. */
  onPage: Vec2;
  touch: boolean;
}

interface Press {
  start: Vec2;
  moved: boolean;
  under: Body | null;
  held: Body | undefined;
  grip: Grip | undefined;
}

/** The visible first, and then from front to back. Of equals, the later is drawn on top. */
function frontToBack(bodies: Body[]): Body[] {
  return bodies.reverse().sort((a, b) => Number(!a.visible) - Number(!b.visible) || b.draw_order - a.draw_order);
}

/** Lets people drag and throw dynamic bodies on `element`, which shows the world through `camera`. */
export function dragging(
  world: World,
  element: HTMLElement | OffscreenCanvas,
  camera: Camera,
  options: DragOptions = {},
): Dragging {
  const presses = new Map<number, Press>();
  const surface = "style" in element ? element : undefined;
  const touchAction = surface?.style.touchAction ?? "";
  let listening: AbortController | undefined;

  const held = () => [...presses.values()].flatMap(({ held }) => (held && world.contains(held) ? [held] : []));

  function hear(surface: HTMLElement, event: PointerEvent): void {
    const { type, pointerId: id, clientX, clientY } = event;
    const begins = type === "pointerdown" && event.button === 0;
    if (!begins && !presses.has(id)) return;
    // Events made by a script have no pointer to capture.
    if (begins && event.isTrusted) surface.setPointerCapture(id);
    // The ratios undo any CSS scaling.
    const { left, top, width, height } = surface.getBoundingClientRect();
    const x = ((clientX - left) * surface.offsetWidth) / (width || 1) - surface.clientLeft;
    const y = ((clientY - top) * surface.offsetHeight) / (height || 1) - surface.clientTop;
    take(type, event.button, { id, at: [x, y], onPage: [clientX, clientY], touch: event.pointerType === "touch" });
  }

  function send(input: PointerInput): void {
    const { type, offsetX, offsetY, pointerId = 0, pointerType, button = 0 } = check.object("input", input);
    check.oneOf<string>("type", type, EVENTS);
    const at: Vec2 = [check.number("offsetX", offsetX), check.number("offsetY", offsetY)];
    const pointer = { id: check.number("pointerId", pointerId), at, onPage: at, touch: pointerType === "touch" };
    if (listening) take(type, check.number("button", button), pointer);
  }

  function take(type: string, button: number, pointer: Pointer): void {
    if (type === "pointermove") move(pointer);
    else if (type !== "pointerdown") lift(pointer, type === "pointerup");
    else if (button === 0) press(pointer);
  }

  function press({ id, at, onPage, touch }: Pointer): void {
    letGo(id);
    const position = camera.toWorld(at);
    const radius = REACH[touch ? "touch" : "other"] / camera.scale;
    // There is no body inside a skin, or between the beads of a cloth.
    const around = world.soft_bodies
      .filter((soft) => soft.covers(position))
      .map((soft) => partsFrom(soft, position)[0]);
    const near = [
      ...frontToBack([...around, ...world.bodiesAt(position, { sensors: true })]),
      ...frontToBack(world.overlapping({ type: "circle", radius }, { position }, { sensors: true })),
    ];
    const isTaken = (it: Body) => [...presses.values()].some(({ grip }) => grip?.has(it));
    const isFree = (it: Body) => it.type === "dynamic" && !isTaken(it) && (options.canGrab?.(it) ?? true);
    const body = near.find(isFree);
    presses.set(id, {
      start: onPage,
      moved: false,
      under: body ?? near[0] ?? null,
      held: body,
      grip: body && grip(world, body, position, isFree),
    });
    if (body) options.onGrab?.(body);
  }

  function move({ id, at, onPage }: Pointer): void {
    const press = presses.get(id);
    if (!press) return;
    press.moved ||= Math.hypot(onPage[0] - press.start[0], onPage[1] - press.start[1]) > TAP_SLOP;
    if (!press.grip) return;
    const [x, y] = camera.toWorld(at);
    try {
      for (const [body, offset] of press.grip) world.drag(body, [x + offset[0], y + offset[1]]);
    } catch (error) {
      // The program has removed the body, released it, or gone back to before it was held.
      if (!(error instanceof CaromError)) throw error;
      letGo(id);
    }
  }

  function lift({ id, at }: Pointer, mayTap: boolean): void {
    const press = presses.get(id);
    letGo(id);
    if (!mayTap || !press || press.moved) return;
    options.onTap?.(camera.toWorld(at), press.under && world.contains(press.under) ? press.under : null);
  }

  function letGo(pointer: number): void {
    const press = presses.get(pointer);
    presses.delete(pointer);
    for (const body of press?.grip?.keys() ?? []) if (world.contains(body)) world.release(body);
    if (press?.held && world.contains(press.held)) options.onRelease?.(press.held);
  }

  function letGoOfAll(): void {
    for (const pointer of presses.keys()) letGo(pointer);
  }

  function enable(on: boolean): void {
    listening?.abort();
    listening = on ? new AbortController() : undefined;
    if (surface && listening) {
      const { signal } = listening;
      for (const type of EVENTS) surface.addEventListener(type, (event) => hear(surface, event), { signal });
      // A page that has lost the focus or been hidden may never hear of the release.
      surface.ownerDocument.defaultView?.addEventListener("blur", letGoOfAll, { signal });
      surface.ownerDocument.addEventListener("visibilitychange", letGoOfAll, { signal });
    }
    if (surface) surface.style.touchAction = on ? "none" : touchAction;
    if (!on) letGoOfAll();
  }

  enable(true);
  return {
    get enabled() {
      return listening !== undefined;
    },
    set enabled(on) {
      enable(on);
    },
    get held() {
      return held();
    },
    send,
    stop: () => enable(false),
  };
}
