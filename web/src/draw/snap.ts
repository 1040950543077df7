// Tiles without seams. Where two tiles each cover half of a pixel, a quarter of the background would show through. So
// the edges of a tile that is square to the screen are moved to the nearest edges of pixels.

export const SNAP = {
  /** A rectangle is square to the screen if the sine or the cosine of its angle is less than this. */
  tilt: 1e-5,
  /**
   * What is added to a tile's lower and upper edges before they are rounded down. They differ so that a rounding error
   * can make two tiles overlap, but never part. Neither is a half, since levels are full of edges at half a pixel.
   */
  lower: 0.55,
  upper: 0.56,
  /** A box with a side of fewer pixels than this is left smooth, or its thickness would flicker. */
  leastBox: 2,
};

/** The first pixel of a tile along one axis, and how many it covers. */
export function snap(center: number, size: number): [start: number, length: number] {
  const start = Math.floor(center - size / 2 + SNAP.lower);
  return [start, Math.max(Math.floor(center + size / 2 + SNAP.upper) - start, 1)];
}
