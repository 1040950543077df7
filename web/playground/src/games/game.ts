// What the playground asks of a game. Each game's `rules.ts` needs only the package; its `view.ts` implements this.
import type { Camera, Region, Vec2, World } from "carom";
import type { TemplateResult } from "lit-html";

export interface GamePointer {
  phase: "down" | "move" | "up" | "cancel";
  id: number;
  /** In the world's units. */
  point: Vec2;
  /** In CSS pixels from the canvas's top left corner. */
  screen: Vec2;
  /** The size of a CSS pixel in the world's units. */
  pixel: number;
}

export interface Game {
  readonly world: World;
  /** The part of the world to show, or a function that aims the camera, given the real seconds since the last frame. */
  readonly region: Region | ((camera: Camera, elapsed: number) => void);
  /** Whether to turn the picture a quarter turn on a screen taller than wide. */
  readonly turnsUpright?: boolean;
  /** Runs before each fixed step. */
  update(): void;
  /** The context is in the world's units. */
  draw(context: CanvasRenderingContext2D, camera: Camera): void;
  pointer(event: GamePointer): void;
  /** `code` is a key's place on the keyboard. Returns whether the game uses that key. */
  key(code: string, down: boolean, shift: boolean): boolean;
  /** Lets go of every key and finger, as when the window loses focus. */
  release(): void;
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
