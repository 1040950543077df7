// The drags that aren't throws: drawing a ramp, and carrying a body that is fixed or paused.
import type { BodyDefinition, Camera, Vec2, World } from "carom";
import type { Thing } from "../things";
import { add, distance, midpoint, subtract } from "../vector";
import type { Settings } from "./settings";

/** In CSS pixels: how far a press may stray and still be a tap, and the length of a ramp's pieces. */
const SLOP = 6;
const PIECE = 12;

/** What sketching needs of the scene that it changes. */
export interface EditableScene {
  readonly world: World;
  readonly camera: Camera;
  readonly selected: Thing | undefined;
  thingsNear(position: Vec2): Thing[];
  place(thing: Thing, position: Vec2): void;
  add(body: BodyDefinition): void;
}

export class Sketching {
  /** The ramp being drawn. */
  stroke: Vec2[] = [];
  private press: { id: number; start: Vec2; moved: boolean; carried?: { body: Thing; offset: Vec2 } } | undefined;
  private readonly listeners = new AbortController();

  /** Make this after the package's dragging, so that `isThrowing` already knows of each press. */
  constructor(
    private readonly scene: EditableScene,
    canvas: HTMLCanvasElement,
    private readonly settings: Settings,
    isThrowing: () => boolean,
  ) {
    const options = { signal: this.listeners.signal };
    canvas.addEventListener("pointerdown", (event) => event.button === 0 && !isThrowing() && this.down(event), options);
    canvas.addEventListener("pointermove", (event) => this.move(event), options);
    canvas.addEventListener("pointerup", (event) => this.up(event), options);
    canvas.addEventListener("pointercancel", (event) => this.up(event), options);
  }

  /** Whether a body is being carried. */
  get carrying(): boolean {
    return this.press?.carried !== undefined && this.press.moved;
  }

  stop(): void {
    this.listeners.abort();
  }

  private down(event: PointerEvent): void {
    if (this.press) {
      // A second finger makes it a pinch.
      this.press = undefined;
      this.stroke = [];
      return;
    }
    const { camera, selected } = this.scene;
    const position = camera.toWorld([event.offsetX, event.offsetY]);
    const near = this.scene.thingsNear(position);
    // A ramp may start on another body, so with that tool only the selected body is carried.
    const drawing = this.settings.tool === "ramp";
    const body = near.find((other) => other === selected) ?? (drawing ? undefined : near.at(-1));
    const carried = body && { body, offset: subtract(body.position, position) };
    this.press = { id: event.pointerId, start: position, moved: false, carried };
    if (drawing && !body) this.stroke = [position];
  }

  private move(event: PointerEvent): void {
    const { press, scene, stroke } = this;
    if (press?.id !== event.pointerId) return;
    const point = scene.camera.toWorld([event.offsetX, event.offsetY]);
    const pixels = (from: Vec2) => distance(from, point) * scene.camera.scale;
    press.moved ||= pixels(press.start) > SLOP;
    const { carried } = press;
    if (carried && press.moved && scene.world.contains(carried.body)) {
      scene.place(carried.body, add(point, carried.offset));
    } else if (stroke.length > 0 && event.shiftKey && pixels(press.start) >= PIECE) this.stroke = [press.start, point];
    else if (stroke.length > 0 && pixels(stroke.at(-1)!) >= PIECE) stroke.push(point);
  }

  private up(event: PointerEvent): void {
    if (this.press?.id !== event.pointerId) return;
    const drawn = this.stroke;
    this.press = undefined;
    this.stroke = [];
    if (event.type === "pointercancel" || drawn.length < 2) return;
    const position = midpoint(drawn[0], drawn.at(-1)!);
    const points = smooth(smooth(drawn)).map((point) => subtract(point, position));
    this.scene.add({ type: "static", position, shape: { type: "chain", points } });
  }
}

/** Takes the shake of a hand out of a line, and leaves its ends where they are. */
function smooth(points: readonly Vec2[]): Vec2[] {
  return points.map((point, i) =>
    i === 0 || i === points.length - 1 ? point : midpoint(point, midpoint(points[i - 1], points[i + 1])),
  );
}
