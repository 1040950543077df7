// Dragging and throwing with a mouse, a pen or any number of fingers. The engine pulls a held body toward the
// pointer, so walls still stop it, and the speed that it has when let go is the throw.

import type { Body } from "./body.js";
import type { Camera } from "./camera.js";
import { CaromError } from "./error.js";
import type { Vec2 } from "./geometry.js";
import type { World } from "./world.js";

/** How far from a body a press still takes it, in CSS pixels. */
const REACH = { touch: 16, other: 3 };
/** A press that strays less than this many CSS pixels is a tap. */
const TAP_SLOP = 6;
const ENDINGS = ["pointerup", "pointercancel", "lostpointercapture"] as const;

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

/** Dragging on one element. */
export interface Dragging {
  /** Turning this off lets go of everything, and leaves touches to the page. */
  enabled: boolean;
  /** The bodies being dragged. */
  readonly held: readonly Body[];
  /** Lets go of everything and stops listening. */
  stop(): void;
}

interface Press {
  start: Vec2;
  moved: boolean;
  under: Body | null;
  held: Body | undefined;
}

/** Lets people drag and throw dynamic bodies on `element`, which shows the world through `camera`. */
export function dragging(world: World, element: HTMLElement, camera: Camera, options: DragOptions = {}): Dragging {
  const presses = new Map<number, Press>();
  const touchAction = element.style.touchAction;
  let listening: AbortController | undefined;

  const held = () => [...presses.values()].flatMap(({ held }) => (held && world.contains(held) ? [held] : []));

  function locate(event: PointerEvent): Vec2 {
    // The ratios undo any CSS scaling.
    const { left, top, width, height } = element.getBoundingClientRect();
    const x = ((event.clientX - left) * element.offsetWidth) / (width || 1) - element.clientLeft;
    const y = ((event.clientY - top) * element.offsetHeight) / (height || 1) - element.clientTop;
    return camera.toWorld([x, y]);
  }

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    letGo(event.pointerId);
    const position = locate(event);
    const radius = REACH[event.pointerType === "touch" ? "touch" : "other"] / camera.scale;
    // Later bodies are drawn on top.
    const near = [
      ...world.bodiesAt(position, { sensors: true }).reverse(),
      ...world.overlapping({ type: "circle", radius }, { position }, { sensors: true }).reverse(),
    ];
    const taken = held();
    const body = near.find((it) => it.type === "dynamic" && !taken.includes(it) && (options.canGrab?.(it) ?? true));
    if (body) world.grab(body, position);
    const start: Vec2 = [event.clientX, event.clientY];
    presses.set(event.pointerId, { start, moved: false, under: body ?? near[0] ?? null, held: body });
    // Events made by a script have no pointer to capture.
    if (event.isTrusted) element.setPointerCapture(event.pointerId);
    if (body) options.onGrab?.(body);
  }

  function move(event: PointerEvent): void {
    const press = presses.get(event.pointerId);
    if (!press) return;
    press.moved ||= Math.hypot(event.clientX - press.start[0], event.clientY - press.start[1]) > TAP_SLOP;
    if (!press.held) return;
    try {
      world.drag(press.held, locate(event));
    } catch (error) {
      // The program has removed the body, released it, or gone back to before it was held.
      if (!(error instanceof CaromError)) throw error;
      letGo(event.pointerId);
    }
  }

  function lift(event: PointerEvent): void {
    const press = presses.get(event.pointerId);
    letGo(event.pointerId);
    if (event.type !== "pointerup" || !press || press.moved) return;
    options.onTap?.(locate(event), press.under && world.contains(press.under) ? press.under : null);
  }

  function letGo(pointer: number): void {
    const body = presses.get(pointer)?.held;
    presses.delete(pointer);
    if (!body || !world.contains(body)) return;
    world.release(body);
    options.onRelease?.(body);
  }

  function enable(on: boolean): void {
    listening?.abort();
    listening = on ? new AbortController() : undefined;
    if (listening) {
      const { signal } = listening;
      element.addEventListener("pointerdown", press, { signal });
      element.addEventListener("pointermove", move, { signal });
      for (const type of ENDINGS) element.addEventListener(type, lift, { signal });
    }
    element.style.touchAction = on ? "none" : touchAction;
    if (!on) for (const pointer of presses.keys()) letGo(pointer);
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
    stop: () => enable(false),
  };
}
