// The fragment of the page's address, which says what is open. Reload, Back and Forward all go by it.
import { DEFAULT_SCENE } from "./scenes";

const KINDS = ["game", "lesson", "scene", "mine", "data"] as const;

/** A game, a lesson or a built-in scene by name, one of the user's own by its id, or a scene packed into the address. */
export interface Address {
  kind: (typeof KINDS)[number];
  value: string;
}

export const HOME: Address = { kind: "scene", value: DEFAULT_SCENE };

export function readAddress(fragment: string): Address | undefined {
  if (fragment.length <= 1) return HOME;
  const fields = new URLSearchParams(fragment.slice(1));
  const kind = KINDS.find((kind) => fields.has(kind));
  return kind && { kind, value: fields.get(kind)! };
}

export function urlOf({ kind, value }: Address): string {
  return Object.assign(new URL(location.href), { hash: `${kind}=${value}` }).href;
}

function isAt({ kind, value }: Address): boolean {
  const here = readAddress(location.hash);
  return here?.kind === kind && here.value === value;
}

/** "push" adds an entry to the browser's history, so that its Back button returns to what was open before. */
export function showAddress(address: Address, how: "push" | "replace"): void {
  if (isAt(address)) return;
  const home = address.kind === HOME.kind && address.value === HOME.value;
  history[`${how}State`](null, "", home ? location.pathname + location.search : urlOf(address));
}
