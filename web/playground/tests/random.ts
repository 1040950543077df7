/** A seeded stand-in for Math.random: the minimal standard generator of Park and Miller. */
export function seeded(seed: number): () => number {
  let state = 1 + seed * 7919;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
