/** Numbers from 0 to 1 that are the same for the same seed: the minimal standard generator of Park and Miller. */
export function seeded(seed: number): () => number {
  let state = 1 + ((seed * 7919 + 104729) % 2147483646);
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
