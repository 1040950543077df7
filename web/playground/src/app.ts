// The playground's state, and everything that a person can ask of it. The interface in ui/ only shows this.
import { CaromError, World } from "carom";
import { capture, decode, download, MAX_FILE_MEBIBYTES } from "./files";
import { GAME_NAMES, type GameName } from "./games";
import { GameSession } from "./games/session";
import { sceneTitle, text } from "./language";
import { pack, unpack } from "./link";
import { Sandbox } from "./sandbox/sandbox";
import { defaultSettings } from "./sandbox/settings";
import { DEFAULT_SCENE, SCENES } from "./scenes";
import { Stage } from "./stage";

export const TABS = ["world", "body", "plots", "editor"] as const;
export type Tab = (typeof TABS)[number];

const SLOW_MOTION = 0.2;

/** Where the running scene came from. Reset goes back to this text. */
interface Source {
  text: string;
  builtIn?: string;
}

export class App {
  readonly stage = new Stage();
  readonly settings = defaultSettings();
  activity: Sandbox | GameSession;
  /** The open tab of the side panel, if it is open. */
  tab: Tab | undefined;
  dialog: { name: "gallery" | "help" } | { name: "link"; url: string; copied?: boolean } | undefined;
  /** Why something was refused. It stays until it is dismissed or put right. */
  notice: string | undefined;
  slow = false;
  /** The editor's text, and what was wrong with it when it was last read. */
  draft: string;
  problem: CaromError | undefined;
  private source: Source = { text: SCENES.get(DEFAULT_SCENE)!, builtIn: DEFAULT_SCENE };

  constructor() {
    this.draft = this.source.text;
    this.activity = this.sandboxFor(World.parse(this.source.text));
  }

  get world(): World {
    return this.activity.world;
  }

  get sandbox(): Sandbox | undefined {
    return this.activity instanceof Sandbox ? this.activity : undefined;
  }

  get session(): GameSession | undefined {
    return this.activity instanceof GameSession ? this.activity : undefined;
  }

  /** The name of the game or built-in scene that is running. */
  get name(): string | undefined {
    return this.session?.name ?? this.source.builtIn;
  }

  get title(): string {
    if (this.session) return text[this.session.name].title;
    return sceneTitle(this.source.builtIn, this.world.title);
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

  step(): void {
    this.activity.loop.paused = true;
    if (this.session) this.session.step();
    else this.world.step();
  }

  reset(): void {
    const { session, paused } = this;
    if (session) return session.requestRestart();
    const world = World.parse(this.source.text);
    this.start(() => this.sandboxFor(world, this.sandbox?.walls.following));
    this.activity.loop.paused = paused;
  }

  openScene(name: string): void {
    this.load({ text: SCENES.get(name)!, builtIn: name });
    setAddress(name === DEFAULT_SCENE ? "" : `#scene=${name}`);
  }

  openGame(name: GameName): void {
    if (this.session?.name === name) return this.session.requestRestart();
    this.startGame(name);
    setAddress(`#game=${name}`);
  }

  /** Opens what an address's fragment names or holds. */
  async follow(fragment: string): Promise<void> {
    const fields = new URLSearchParams(fragment.slice(1));
    const [scene, packed] = [fields.get("scene"), fields.get("data")];
    const game = GAME_NAMES.find((name) => name === fields.get("game"));
    if (game) this.openGame(game);
    else if (scene !== null && SCENES.has(scene)) this.openScene(scene);
    else if (packed !== null) {
      const source = await unpack(packed);
      if (source === undefined) this.tell(text.notices.badLink);
      else this.attempt(() => this.load({ text: source }), text.notices.linkRefused);
    } else if (fragment.length > 1) this.tell(text.notices.unknownLink);
    else if (this.name !== DEFAULT_SCENE) this.openScene(DEFAULT_SCENE);
  }

  async openFile(file: File): Promise<void> {
    const refused = text.notices.fileRefused(file.name);
    if (file.size > MAX_FILE_MEBIBYTES * 2 ** 20) {
      return this.tell(`${refused} ${text.notices.fileTooLarge(MAX_FILE_MEBIBYTES)}`);
    }
    const buffer = await file.arrayBuffer().catch(() => undefined);
    if (!buffer) return this.tell(refused);
    const bytes = new Uint8Array(buffer);
    if (this.attempt(() => this.load({ text: decode(bytes) }, bytes), refused)) setAddress("");
  }

  /** Reads the editor's text without running it, to find what is wrong. */
  checkDraft(): void {
    this.problem = refusalOf(() => World.parse(this.draft).dispose());
  }

  runDraft(): void {
    const source = this.draft === this.source.text ? this.source : { text: this.draft };
    this.problem = refusalOf(() => this.load(source));
    if (!this.problem && !source.builtIn) setAddress("");
  }

  /** Writes the world as it is now into the editor. */
  captureDraft(): void {
    this.draft = capture(this.world);
    this.problem = undefined;
  }

  download(): void {
    download(this.source.builtIn ?? "scene", this.sceneText());
  }

  async share(): Promise<void> {
    const url = new URL(location.href);
    const source = this.session ? undefined : this.sceneText();
    if (source === undefined) url.hash = `game=${this.name}`;
    else if (this.source.builtIn && source === this.source.text) url.hash = `scene=${this.source.builtIn}`;
    else {
      if (!this.attempt(() => World.parse(source).dispose(), text.notices.fixFirst)) return;
      const packed = await pack(source);
      if (packed === undefined) return this.tell(text.notices.linkTooLarge);
      url.hash = `data=${packed}`;
    }
    this.dialog = { name: "link", url: url.href };
  }

  /** Does something that the engine may refuse. If it does, says why and returns false. */
  attempt(action: () => void, context = ""): boolean {
    const refusal = refusalOf(action);
    this.notice = refusal && `${context} ${refusal.message}`.trim();
    return !refusal;
  }

  private tell(message: string): void {
    this.notice = message;
  }

  /** The scene as its author last left it: unrun edits in the editor, else changes on the stage, else its file. */
  private sceneText(): string {
    if (this.draft !== this.source.text) return this.draft;
    return this.sandbox?.edited ? capture(this.world) : this.source.text;
  }

  /** Throws, and leaves the running scene alone, if the new one is wrong. */
  private load(source: Source, file: string | Uint8Array = source.text): void {
    const world = World.parse(file);
    this.source = source;
    this.draft = source.text;
    this.problem = undefined;
    this.start(() => this.sandboxFor(world));
  }

  private startGame(name: GameName): void {
    const host = { isCovered: () => this.dialog !== undefined, restart: () => this.startGame(name) };
    this.slow = false;
    this.start(() => new GameSession(name, this.stage, host));
  }

  private start(next: () => Sandbox | GameSession): void {
    this.activity.stop();
    this.activity = next();
    this.activity.loop.speed = this.slow ? SLOW_MOTION : 1;
    this.notice = undefined;
  }

  private sandboxFor(world: World, following = this.source.builtIn === DEFAULT_SCENE): Sandbox {
    const sandbox = new Sandbox(world, this.stage, this.settings, {
      attempt: (action) => this.attempt(action),
      inspect: () => (this.tab = this.tab === "editor" ? "editor" : "body"),
    });
    sandbox.walls.following = following;
    return sandbox;
  }
}

function refusalOf(action: () => void): CaromError | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof CaromError) return error;
    throw error;
  }
}

/** Adds a history entry, so that the browser's Back button returns to the last scene. */
function setAddress(fragment: string): void {
  if (location.hash !== fragment) history.pushState(null, "", fragment || location.pathname + location.search);
}
