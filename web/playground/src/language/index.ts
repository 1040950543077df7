// The interface's language: the one last chosen here, else the first of the browser's that the playground speaks.
import type { CaromError } from "carom";
import { recall, remember } from "../storage";
import { english, type Messages } from "./english";
import { chinese } from "./chinese";
import { inChinese } from "./errors";

const LANGUAGES = { en: english, zh: chinese };

/** Every word of the interface, in the current language. */
export let text: Messages = preferred([recall("language") ?? "", ...navigator.languages]);

export function switchLanguage(): void {
  text = text === english ? chinese : english;
  remember("language", text.tag);
}

/** Why the engine refused something, in the current language. */
export function explain(error: CaromError): string {
  return text === chinese ? inChinese(error) : error.message;
}

/** A built-in scene's title in the current language, or the title that a scene gives itself. */
export function sceneTitle(builtIn: string | undefined, own: string | undefined): string {
  return (builtIn && text.scenes[builtIn]?.title) || own?.trim() || builtIn || text.untitled;
}

/** A built-in scene's short name: "free-fall" is "Free fall". */
export function sceneName(builtIn: string): string {
  return text.scenes[builtIn]?.name ?? builtIn[0].toUpperCase() + builtIn.slice(1).replaceAll("-", " ");
}

function preferred(tags: readonly string[]): Messages {
  const known = tags.map((tag) => tag.toLowerCase().split("-")[0]).find((code) => Object.hasOwn(LANGUAGES, code));
  return LANGUAGES[(known ?? "en") as keyof typeof LANGUAGES];
}
