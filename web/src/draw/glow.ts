// How brightly each body glows after a hit.

import type { World } from "../world.js";

/** Simulated seconds for a glow to fade. */
const FADE = 0.25;

export class Glow {
  #levels = new Float32Array(0);

  /** A level from 0 to 1 for each of the world's bodies, in their order. */
  update(world: World): Float32Array {
    const ages = world.core.hitAges();
    if (this.#levels.length < ages.length) this.#levels = new Float32Array(2 * ages.length);
    for (let index = 0; index < ages.length; index++) this.#levels[index] = Math.max(0, 1 - ages[index] / FADE);
    return this.#levels;
  }
}
