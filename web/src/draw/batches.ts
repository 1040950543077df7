// The figures of the bodies in view, from back to front, in as few draw calls as their images allow.

import { FIGURE_WORDS, Figures } from "./figures.js";
import type { Picture } from "./images.js";
import type { Look } from "./look.js";
import { TEXTURE_UNITS } from "./shaders.js";

/** A look keeps the figures of its parts, since a polygon is slow to cut into triangles. */
export type Prepared = Uint32Array;

/** Gives the picture of this name, if it can be drawn. */
type FindPicture = (name: string) => Picture | undefined;

/** One draw call: it ends before this figure, and has these pictures on the texture units. */
interface Batch {
  end: number;
  readonly pictures: Picture[];
}

export class Batches {
  readonly figures = new Figures();
  list: Batch[] = [];
  /** For each look, the place after its last figure. */
  ends = new Uint32Array(0);
  /** What each image's name stood for when its figures were made. */
  readonly #named = new Map<string, Picture | undefined>();
  readonly #scratch = new Figures();

  /** Whether every name still stands for the same picture, or for none. It asks for each. */
  holdsFor(find: FindPicture): boolean {
    return [...this.#named].every(([name, picture]) => find(name) === picture);
  }

  rebuild(looks: readonly Look<Prepared>[], find: FindPicture): void {
    const { figures } = this;
    let batch: Batch = { end: 0, pictures: [] };
    this.list = [batch];
    this.#named.clear();
    figures.count = 0;
    if (this.ends.length < looks.length) this.ends = new Uint32Array(2 * looks.length);
    for (let index = 0; index < looks.length; index++) {
      while (!this.#add(looks[index], batch, find)) this.list.push((batch = { end: 0, pictures: [] }));
      batch.end = this.ends[index] = figures.count;
    }
  }

  /**
   * Writes one look over its old figures, and returns the range of their bytes. Returns `null` if it doesn't fit in
   * their place, and then all must be rebuilt.
   */
  replace(index: number, look: Look<Prepared>, find: FindPicture): [start: number, end: number] | null {
    const { figures } = this;
    const [start, end, total] = [index > 0 ? this.ends[index - 1] : 0, this.ends[index], figures.count];
    const batch = this.list.find((batch) => batch.end >= end);
    figures.count = start;
    const fits = batch && this.#add(look, batch, find) && figures.count === end;
    figures.count = total;
    return fits ? [4 * FIGURE_WORDS * start, 4 * FIGURE_WORDS * end] : null;
  }

  /** Returns false if the batch has no texture unit left for it. */
  #add(look: Look<Prepared>, { pictures }: Batch, find: FindPicture): boolean {
    const { figures } = this;
    const { sprite } = look;
    const picture = sprite && find(sprite.image);
    if (sprite) this.#named.set(sprite.image, picture);
    if (picture) {
      if (!pictures.includes(picture)) {
        if (pictures.length === TEXTURE_UNITS) return false;
        pictures.push(picture);
      }
      figures.addSprite(sprite, picture, pictures.indexOf(picture), look.mayAbut);
    } else if (look.radius > 0) {
      figures.paint(look.rgba, look.opacity);
      figures.addBall(look.radius, look.moves);
    } else {
      figures.append((look.prepared ??= this.#prepare(look)));
    }
    return true;
  }

  #prepare(look: Look): Prepared {
    const scratch = this.#scratch;
    scratch.count = 0;
    for (const { shape, rgba, opacity } of look.parts) {
      scratch.paint(rgba, opacity);
      scratch.addShape(shape, look.tileSize(shape) !== undefined);
    }
    return scratch.copy();
  }
}
