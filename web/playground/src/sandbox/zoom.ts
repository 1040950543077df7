// A closer look at a scene, by wheel, pinch or keys. The view never leaves the picture that it started from.
import type { Camera, Vec2 } from "carom";
import { add, clamp, distance, midpoint, scale, subtract } from "../vector";

const CLOSEST = 16;
/** The pixels of scrolling that double the size. Wheels that count lines give about 30 pixels a line. */
const DOUBLING = 400;

export class Zoom {
  /** Whether the present touch, or the last one, became a pinch. */
  pinched = false;
  private factor = 1;
  /** From the middle of the whole picture to the middle of the view, in the world's units. */
  private offset: Vec2 = [0, 0];
  private readonly fingers = new Map<number, Vec2>();
  private readonly listeners = new AbortController();

  /** Fingers that hold bodies don't pinch. */
  constructor(
    private readonly camera: Camera,
    canvas: HTMLCanvasElement,
    private readonly isThrowing: () => boolean,
  ) {
    const options = { signal: this.listeners.signal, passive: false };
    const lift = ({ pointerId }: PointerEvent) => this.fingers.delete(pointerId);
    canvas.addEventListener("wheel", (event) => this.scroll(event), options);
    canvas.addEventListener("pointerdown", (event) => this.press(event), options);
    canvas.addEventListener("pointermove", (event) => this.move(event), options);
    canvas.addEventListener("pointerup", lift, options);
    canvas.addEventListener("pointercancel", lift, options);
  }

  /** Call each frame, once the camera shows the whole picture. */
  apply(): void {
    const { camera } = this;
    const slack = (pixels: number) => (pixels / 2 / camera.scale) * (1 - 1 / this.factor);
    const [across, down] = [slack(camera.width), slack(camera.height)];
    this.offset = [clamp(this.offset[0], -across, across), clamp(this.offset[1], -down, down)];
    camera.center = add(camera.center, this.offset);
    camera.scale *= this.factor;
  }

  /** Magnifies, and brings what is at `from` on the canvas to `to`. */
  magnify(ratio: number, from: Vec2 = scale([this.camera.width, this.camera.height], 0.5), to = from): void {
    const { camera } = this;
    const factor = clamp(this.factor * ratio, 1, CLOSEST);
    const held = camera.toWorld(from);
    camera.scale *= factor / this.factor;
    const shift = subtract(held, camera.toWorld(to));
    camera.center = add(camera.center, shift);
    this.offset = add(this.offset, shift);
    this.factor = factor;
  }

  /** Looks where another zoom was looking. */
  takeOver(other: Zoom): void {
    [this.factor, this.offset] = [other.factor, other.offset];
  }

  stop(): void {
    this.listeners.abort();
  }

  private scroll(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.magnify(2 ** (-pixels / DOUBLING), [event.offsetX, event.offsetY]);
  }

  private press({ pointerId, offsetX, offsetY }: PointerEvent): void {
    this.fingers.set(pointerId, [offsetX, offsetY]);
    this.pinched = this.fingers.size > 1 && !this.isThrowing();
  }

  private move({ pointerId, offsetX, offsetY }: PointerEvent): void {
    if (!this.fingers.has(pointerId)) return;
    const [a, b] = this.fingers.values();
    this.fingers.set(pointerId, [offsetX, offsetY]);
    if (!this.pinched || this.fingers.size !== 2 || distance(a, b) === 0) return;
    const [nextA, nextB] = this.fingers.values();
    this.magnify(distance(nextA, nextB) / distance(a, b), midpoint(a, b), midpoint(nextA, nextB));
  }
}
