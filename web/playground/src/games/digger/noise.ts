// Seeded randomness that depends on the place alone, so it is the same in whatever order places are asked for.

/** From 0 up to 1. */
export function hash(seed: number, x: number, y = 0): number {
  let bits = Math.imul(seed, 0x9e3779b1) ^ Math.imul(x, 0x85ebca6b) ^ Math.imul(y, 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Value noise: `hash` at whole coordinates, and smooth between them. */
export function noise(seed: number, x: number, y = 0): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const along = (row: number) => blend(hash(seed, column, row), hash(seed, column + 1, row), x - column);
  return blend(along(row), along(row + 1), y - row);
}

const blend = (from: number, to: number, share: number) => from + (to - from) * share * share * (3 - 2 * share);
