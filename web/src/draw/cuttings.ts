// The frames of sprite sheets, each copied to a canvas of its own for Canvas 2D. Drawn straight from the sheet, a
// frame's edge would be blended with the frame beside it.

import type { Sprite } from "../sprite.js";
import type { Picture } from "./images.js";

/** A frame that keeps sliding over its sheet must not fill the memory. Beyond these, what is out of use is dropped. */
const MOST = { cuttings: 2048, pixels: 2 ** 24 };
/** A larger cutting is made smaller, since a frame may be far larger than its image. */
const LONGEST_SIDE = 8192;

type Frame = NonNullable<Sprite["frame"]>;

interface Cutting {
  readonly context: OffscreenCanvasRenderingContext2D;
  /** The turn in which it was last used, or -1 if it is blank. */
  used: number;
}

export class Cuttings {
  readonly #sheets = new Map<Picture, Map<string, Cutting>>();
  readonly #keys = new WeakMap<Frame, string>();
  #turn = 0;
  #total = { cuttings: 0, pixels: 0 };

  /** Call between one drawing and the next. */
  turn(): void {
    if (this.#total.cuttings > MOST.cuttings || this.#total.pixels > MOST.pixels) this.#drop(this.#turn);
    this.#turn++;
  }

  get(picture: Picture, frame: Frame): OffscreenCanvas {
    let [sheet, key] = [this.#sheets.get(picture), this.#keys.get(frame)];
    if (!sheet) this.#sheets.set(picture, (sheet = new Map<string, Cutting>()));
    if (!key) this.#keys.set(frame, (key = frame.join()));
    let cutting = sheet.get(key);
    if (!cutting) sheet.set(key, (cutting = this.#make(frame)));
    const { context, used } = cutting;
    if (used < 0 || (picture.live && used !== this.#turn)) {
      const { width, height } = context.canvas;
      context.clearRect(0, 0, width, height);
      context.drawImage(picture.source, ...frame, 0, 0, width, height);
    }
    cutting.used = this.#turn;
    return context.canvas;
  }

  clear(): void {
    this.#drop(Infinity);
  }

  #make([, , ...size]: Frame): Cutting {
    const [width, height] = size.map((side) => Math.min(Math.ceil(side), LONGEST_SIDE));
    const cutting = { context: new OffscreenCanvas(width, height).getContext("2d")!, used: -1 };
    cutting.context.imageSmoothingEnabled = false;
    cutting.context.canvas.addEventListener("contextrestored", () => (cutting.used = -1));
    this.#count(cutting, 1);
    return cutting;
  }

  #count({ context: { canvas } }: Cutting, sign: number): void {
    this.#total.cuttings += sign;
    this.#total.pixels += sign * canvas.width * canvas.height;
  }

  /** Drops those last used before this turn. */
  #drop(turn: number): void {
    for (const [picture, sheet] of this.#sheets) {
      for (const [key, cutting] of sheet) if (cutting.used < turn && sheet.delete(key)) this.#count(cutting, -1);
      if (sheet.size === 0) this.#sheets.delete(picture);
    }
  }
}
