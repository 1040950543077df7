// The difference between two texts, as the one stretch that was replaced.

export interface Splice {
  from: number;
  removed: string;
  inserted: string;
}

export function spliceBetween(before: string, after: string): Splice {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before.charCodeAt(head) === after.charCodeAt(head)) head++;
  const fromEnd = (text: string) => text.charCodeAt(text.length - 1 - tail);
  while (head + tail < shorter && fromEnd(before) === fromEnd(after)) tail++;
  // A slice would keep its whole text in memory, and a clone doesn't.
  const middle = (text: string) => structuredClone(text.slice(head, text.length - tail));
  return { from: head, removed: middle(before), inserted: middle(after) };
}

export function apply(text: string, { from, removed, inserted }: Splice): string {
  return text.slice(0, from) + inserted + text.slice(from + removed.length);
}

export function invert({ from, removed, inserted }: Splice): Splice {
  return { from, removed: inserted, inserted: removed };
}
