// The playground's state, and everything that a person can ask of it. The interface in ui/ only shows this.
import type { World } from "carom";
import type { Activity } from "./activity";
import { HOME, readAddress, showAddress, urlOf, type Address } from "./address";
import { builtInText } from "./document/built-in";
import { spellScene, titleIn } from "./document/dialect";
import { SceneDocument } from "./document/document";
import { decode, download, MAX_FILE_MEBIBYTES } from "./files";
import { GAME_NAMES, type GameName } from "./games";
import { GameSession } from "./games/session";
import { explain, text } from "./language";
import { LessonSession } from "./lessons/session";
import { readSetup, writeSetup } from "./lessons/setup";
import { pack, unpack } from "./link";
import { refusalOf } from "./refusal";
import type { Sandbox } from "./sandbox/sandbox";
import { defaultSettings } from "./sandbox/settings";
import { Library } from "./saving/library";
import { SCENES } from "./scenes";
import { Stage } from "./stage";
import { Workbench, type WorkbenchHost } from "./workbench";

export const TABS = ["world", "body", "editor"] as const;
export type Tab = (typeof TABS)[number];

export interface LinkDialog {
  name: "link";
  url: string;
  /** Whether the scene in the link has a mistake. */
  flawed: boolean;
  copied?: boolean;
}

const SLOW_MOTION = 0.2;
/** In milliseconds. */
const ADDRESS_DELAY = 300;

export class App implements WorkbenchHost {
  readonly stage = new Stage();
  readonly settings = defaultSettings();
  readonly library = new Library({
    failed: (failure) => this.tell(text.saving[failure]),
    forked: (document) => {
      this.readdress(document);
      this.tell(text.saving.forked(document.name || text.untitled));
    },
  });
  activity: Activity = this.builtIn(HOME.value);
  /** The open tab of the side panel, if it is open. */
  tab: Tab | undefined;
  /** Whether the plots are shown. They have a place of their own, so that they can be watched beside any tab. */
  plotting = false;
  dialog: { name: "gallery" | "help" } | LinkDialog | undefined;
  /** Why something was refused. It stays until it is dismissed or put right. */
  notice: string | undefined;
  slow = false;
  /** Of the activity. */
  private address = HOME;
  /** Counts the things that were asked for, so that one which is slow to load can't replace a later one. */
  private requests = 0;

  get world(): World {
    return this.activity.world;
  }

  get workbench(): Workbench | undefined {
    return this.activity instanceof Workbench ? this.activity : undefined;
  }

  get sandbox(): Sandbox | undefined {
    return this.workbench?.sandbox;
  }

  get session(): GameSession | undefined {
    return this.activity instanceof GameSession ? this.activity : undefined;
  }

  get lesson(): LessonSession | undefined {
    return this.activity instanceof LessonSession ? this.activity : undefined;
  }

  /** The name of the game, lesson or built-in scene that is running. */
  get name(): string | undefined {
    return this.activity.name;
  }

  /** The id of the user's own scene that is running. */
  get ownId(): string | undefined {
    return this.workbench && this.library.idOf(this.workbench.document);
  }

  get title(): string {
    return this.session ? text[this.session.name].title : (this.activity.title ?? text.untitled);
  }

  get paused(): boolean {
    return this.activity.loop.paused;
  }

  togglePause(): void {
    this.activity.loop.paused = !this.paused;
  }

  toggleSlow(): void {
    this.slow = !this.slow;
    this.activity.loop.speed = this.slow ? SLOW_MOTION : 1;
  }

  toggleTab(tab: Tab): void {
    this.tab = this.tab === tab ? undefined : tab;
  }

  /** Opens a tab, but never in the editor's place. */
  show(tab: Tab): void {
    if (this.tab !== "editor") this.tab = tab;
  }

  step(): void {
    this.activity.loop.paused = true;
    this.activity.step();
  }

  reset(): void {
    this.activity.requestRestart();
  }

  /** Opens something, so that Back returns to what is open now. */
  async go(address: Address): Promise<void> {
    if (address.kind === "game" && this.session?.name === address.value) return this.session.requestRestart();
    if (await this.open(address)) showAddress(address, "push");
  }

  /** Opens what the page's address names or holds. */
  async follow(): Promise<void> {
    const address = readAddress(location.hash);
    const opening = address ? this.open(address) : this.refuse(text.notices.unknownLink);
    const { requests } = this;
    const opened = await opening;
    // The user's own scene keeps its address while it stays on the stage, so that reloading still returns to it.
    if (requests === this.requests && (opened || this.ownId)) showAddress(this.address, "replace");
  }

  /** Makes a file one of the user's own scenes, mistakes and all. */
  async openFile(file: File): Promise<void> {
    const refuse = (why = "") => this.tell(`${text.notices.fileRefused(file.name)} ${why}`.trim());
    if (file.size > MAX_FILE_MEBIBYTES * 2 ** 20) return refuse(text.notices.fileTooLarge(MAX_FILE_MEBIBYTES));
    const buffer = await file.arrayBuffer().catch(() => undefined);
    if (!buffer) return refuse();
    const source = decode(new Uint8Array(buffer));
    if (source.includes("\0")) return refuse(text.notices.notText);
    this.adopt(new SceneDocument(source, titleIn(source) ?? file.name.replace(/\.\w+$/, "")));
    if (source.includes("\ufffd")) this.tell(text.notices.notUnicode);
  }

  /** Sets one of the lesson's sliders. Its address follows once that has stopped, as browsers ration the changes. */
  turnKnob(knob: string, value: number): void {
    const { lesson } = this;
    if (!lesson) return;
    lesson.turn(knob, value);
    const address = (this.address = { kind: "lesson", value: writeSetup(lesson.setup) });
    setTimeout(() => this.address === address && showAddress(address, "replace"), ADDRESS_DELAY);
  }

  openLessonAsScene(): void {
    const { lesson, title } = this;
    if (lesson) this.adopt(new SceneDocument(spellScene({ version: 1, title, ...lesson.trial.scene }), title));
  }

  async renameScene(id: string, name: string): Promise<void> {
    const open = id === this.ownId ? this.workbench : undefined;
    open?.endGesture();
    const document = open?.document ?? (await this.library.open(id));
    if (!document) return;
    document.rename(name);
    this.library.keep(document);
    open?.settle();
  }

  async duplicateScene(id: string, name: string): Promise<void> {
    const source = await this.library.peek(id);
    if (source === undefined) return;
    const copy = new SceneDocument(source);
    copy.rename(name);
    this.library.keep(new SceneDocument(copy.text, name));
  }

  async deleteScene(id: string): Promise<void> {
    if (id === this.ownId && (await this.open(HOME))) showAddress(HOME, "replace");
    await this.library.remove(id);
  }

  download(): void {
    const { workbench } = this;
    workbench?.settle();
    if (workbench) download(`${workbench.name ?? workbench.title}.json`, "application/json", workbench.document.text);
  }

  async share(): Promise<void> {
    const { workbench } = this;
    workbench?.settle();
    let { address } = this;
    if (workbench && workbench.name === undefined) {
      const packed = await pack(workbench.document.linkText);
      if (packed === undefined) return this.tell(text.notices.linkTooLarge);
      address = { kind: "data", value: packed };
    }
    this.dialog = { name: "link", url: urlOf(address), flawed: workbench?.problem !== undefined };
  }

  /** Does something that the engine may refuse. If it does, says why and returns false. */
  attempt(action: () => void): boolean {
    const refusal = refusalOf(action);
    this.notice = refusal && explain(refusal);
    return !refusal;
  }

  tell(message: string | undefined): void {
    this.notice = message;
  }

  /** Saves a document that has changed. A built-in scene or a link becomes the user's own copy. */
  keep(document: SceneDocument): void {
    this.library.keep(document);
    this.readdress(document);
  }

  /** Opens a new document, as one of the user's own scenes. */
  private adopt(document: SceneDocument): void {
    this.request();
    this.startDocument(document);
    this.library.keep(document);
    showAddress((this.address = { kind: "mine", value: this.ownId! }), "push");
  }

  /** Has the address name the open document by its id, so that reloading and coming back find it. */
  private readdress(document: SceneDocument): void {
    if (document !== this.workbench?.document) return;
    showAddress((this.address = { kind: "mine", value: this.ownId! }), "replace");
  }

  /** Returns whether it opened. If not, says why, and what was running carries on. */
  private async open(address: Address): Promise<boolean> {
    const { kind, value } = address;
    const request = this.request();
    const game = kind === "game" && GAME_NAMES.find((name) => name === value);
    const setup = kind === "lesson" && readSetup(value);
    if (game) this.startGame(game);
    else if (setup) this.start(() => new LessonSession(setup, this.stage));
    else if (kind === "scene" && SCENES.has(value)) this.start(() => this.builtIn(value));
    else if (kind !== "mine" && kind !== "data") return this.refuse(text.notices.unknownLink);
    else {
      const document = await (kind === "mine" ? this.library.open(value) : linked(value));
      if (request !== this.requests) return false;
      if (!document) return this.refuse(kind === "mine" ? text.notices.notHere : text.notices.badLink);
      this.startDocument(document);
    }
    this.address = address;
    return true;
  }

  /** Begins to open something. A notice about what was open goes, and one that comes while it loads stays. */
  private request(): number {
    this.notice = undefined;
    return ++this.requests;
  }

  private refuse(why: string): false {
    this.tell(why);
    return false;
  }

  private builtIn(name: string): Workbench {
    return new Workbench(new SceneDocument(builtInText(name, this.stage.fullSize)), name, this);
  }

  private startDocument(document: SceneDocument): void {
    this.start(() => new Workbench(document, undefined, this));
    if (this.workbench?.problem) this.tab = "editor";
  }

  private startGame(name: GameName): void {
    const host = { isCovered: () => this.dialog !== undefined, restart: () => this.startGame(name) };
    this.slow = false;
    this.start(() => new GameSession(name, this.stage, host));
  }

  private start(next: () => Activity): void {
    this.activity.stop();
    this.activity = next();
    this.activity.loop.speed = this.slow ? SLOW_MOTION : 1;
  }
}

async function linked(packed: string): Promise<SceneDocument | undefined> {
  const source = await unpack(packed);
  return source === undefined ? undefined : new SceneDocument(source, titleIn(source));
}
