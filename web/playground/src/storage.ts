// Small values that outlast a visit and that all tabs share. A browser may refuse them, and then they last as long as
// the page.
const PREFIX = "carom.";
/** What the browser wouldn't take. */
const refused = new Map<string, string>();

export function recall(key: string): string | undefined {
  return refused.get(key) ?? stored((storage) => storage.getItem(PREFIX + key)) ?? undefined;
}

/** Returns whether the browser took the value. */
export function remember(key: string, value: string): boolean {
  const taken = stored((storage) => (storage.setItem(PREFIX + key, value), true)) ?? false;
  if (taken) refused.delete(key);
  else refused.set(key, value);
  return taken;
}

export function forget(key: string): void {
  refused.delete(key);
  stored((storage) => storage.removeItem(PREFIX + key));
}

/** The keys in the browser's storage that start like this. */
export function keysFrom(start: string): string[] {
  const keys = stored(Object.keys) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}

/** Gives `undefined` if storage is full or turned off. */
function stored<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
