// What the playground asks of a game. Each game's `rules.ts` needs only the package; its `view.ts` implements this.
import type { Camera, Region, Vec2, World } from "carom";
import type { TemplateResult } from "lit-html";
import type { Buttons, KeyMap } from "../input/buttons";
import type { Hold } from "../input/hands";
import type { Phase } from "../input/phase";

export interface GamePointer {
  id: number;
  /** In the world's units. */
  point: Vec2;
  /** In CSS pixels from the canvas's top left corner. */
  screen: Vec2;
  /** The size of a CSS pixel in the world's units. */
  pixel: number;
}

/** What a game does with one pointer, from its press until it lifts or is cancelled. */
export type Gesture = Hold<GamePointer>;

export interface Game {
  readonly world: World;
  /** The part of the world to show, or a function that aims the camera, given the real seconds since the last frame. */
  readonly region: Region | ((camera: Camera, elapsed: number) => void);
  /** Whether to turn the picture a quarter turn on a screen taller than wide. */
  readonly turnsUpright?: boolean;
  readonly keys: KeyMap<string>;
  /** The keys hold these, and `update` reads them. */
  readonly buttons: Buttons<string>;
  /** Whatever is held when this changes is cancelled. */
  readonly phase: Phase;
  /** Whether each finger has a gesture of its own. Otherwise the first one down is the only one. */
  readonly multitouch?: boolean;
  /** Whether a press beside the picture counts too. A tall picture is far from the thumbs on a phone held sideways. */
  readonly playsBeside?: boolean;
  /** Whether the player has done anything that a restart would lose. */
  readonly begun: boolean;
  /** Runs before each fixed step. */
  update(): void;
  /** The context is in the world's units. */
  draw(context: CanvasRenderingContext2D, camera: Camera): void;
  /** Begins a gesture, if the press is of any use. */
  press(pointer: GamePointer): Gesture | undefined;
  /** A mouse has moved with no button down. */
  hover?(pointer: GamePointer): void;
  /** Sets a new game up for its picture in the gallery, and returns the part of the world to show there. */
  pose(): Region;
  /** Gives back what it holds besides its world. */
  dispose?(): void;
  /** The score, shown beside the game. */
  scoreboard(): TemplateResult;
  /** Buttons and instructions. */
  controls(): TemplateResult;
  /** How the game ended, once it has. */
  result(): string | undefined;
}
