// Small settings that outlast a visit. A browser may refuse storage, and then they last as long as the page.
const thisVisit = new Map<string, string>();

export function recall(key: string): string | undefined {
  try {
    return thisVisit.get(key) ?? localStorage.getItem(`carom.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string): void {
  thisVisit.set(key, value);
  try {
    localStorage.setItem(`carom.${key}`, value);
  } catch {
    // Storage is full or turned off; `thisVisit` has the value.
  }
}
