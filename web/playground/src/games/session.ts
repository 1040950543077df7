// Runs a game on the stage: its loop, its picture, and its input. A game hears input only while it runs, and whatever
// is held when it stops, or passes into another phase, is cancelled.
import { Camera, fitCanvas, loop, type Loop, type Region, type Vec2, type World } from "carom";
import { hands } from "../input";
import type { Hold } from "../input/hands";
import type { Stage } from "../stage";
import type { Game, GamePointer } from "./game";
import { GAMES, type GameName } from "./index";

/** Around a picture that is fitted to the canvas: a share of its shorter side, up to a number of CSS pixels. */
const PADDING = { share: 0.02, most: 12 };

/** What a game needs of the page around it. */
export interface GameHost {
  /** Whether a dialog is open over the game. */
  isCovered(): boolean;
  /** Puts a new game of the same kind in this one's place. */
  restart(): void;
}

export class GameSession {
  readonly game: Game;
  readonly world: World;
  readonly camera = new Camera();
  /** The player's own pause and speed. A dialog stops the game without touching these. */
  readonly loop: Loop;
  /** Whether the player is being asked to confirm a restart. */
  asking = false;
  private readonly canvas: HTMLCanvasElement;
  /** The loop that takes the steps. */
  private readonly frames: Loop;

  constructor(
    readonly name: GameName,
    stage: Stage,
    private readonly host: GameHost,
  ) {
    this.canvas = stage.top;
    this.game = GAMES[name]();
    this.world = this.game.world;
    hands.release();
    // The camera must be in place for a press that comes before the first frame.
    this.draw(0);
    const endFrame = (elapsed: number) => {
      this.catchUp();
      this.draw(elapsed);
    };
    this.frames = loop(this.world, endFrame, { beforeStep: () => this.update() });
    this.loop = withOwnPause(this.frames, () => this.catchUp());
  }

  /** Whether the game stands still: paused, or behind a dialog. */
  get halted(): boolean {
    return this.loop.paused || this.asking || this.host.isCovered();
  }

  /** Where a point of the world is on the canvas, in CSS pixels. */
  toScreen([x, y]: Vec2): Vec2 {
    return this.camera.toScreen(isTurned(this.game, this.camera) ? [y, -x] : [x, y]);
  }

  step(): void {
    this.update();
    this.world.step();
  }

  /** Starts again, but asks first if that would lose a game under way. */
  requestRestart(): void {
    if (!this.game.begun || this.game.result() !== undefined) return this.host.restart();
    this.asking = true;
    this.catchUp();
  }

  /** The answer to that question. */
  answer(restart: boolean): void {
    if (!this.asking) return;
    this.asking = false;
    if (restart) this.host.restart();
  }

  /** Offers the game a key that has come down. Returns its hold, if the game uses it. */
  pressKey({ code, shiftKey }: KeyboardEvent): Hold<KeyboardEvent> | undefined {
    const { keys, buttons } = this.game;
    const held = (shiftKey ? keys[`Shift+${code}`] : undefined) ?? keys[code];
    return held && this.admit() ? buttons.hold(code, held) : undefined;
  }

  /** Offers the game a pointer that has come down in its play area. */
  pressPointer(event: PointerEvent): void {
    if (event.button !== 0 || !this.admit()) return;
    if (!this.game.multitouch && hands.isTouching(event.currentTarget)) return;
    const gesture = this.game.result() === undefined ? this.game.press(this.locate(event)) : undefined;
    if (!gesture) return;
    hands.holdPointer(event, {
      move: (event) => gesture.move?.(this.locate(event)),
      lift: (event) => gesture.lift?.(this.locate(event)),
      cancel: () => gesture.cancel?.(),
    });
  }

  /** Tells the game of a pointer that moves over its play area without pressing. */
  hover(event: PointerEvent): void {
    if (event.buttons !== 0 || this.halted || hands.isTouching(event.currentTarget)) return;
    this.game.hover?.(this.locate(event));
  }

  /** Cancels every key and finger, and the presses that no step has seen yet. */
  release(): void {
    hands.release();
    this.game.buttons.cancelAll();
  }

  stop(): void {
    this.release();
    this.loop.stop();
    this.game.dispose?.();
    this.world.dispose();
  }

  /** Acts on a halt or a change of phase. Neither is announced, so this runs before each step and press, and each frame. */
  private catchUp(): void {
    const halting = this.halted && !this.frames.paused;
    this.frames.paused = this.halted;
    if (this.game.phase.changed() || halting) this.release();
  }

  /** Takes note of a press. Returns whether the game is running to hear it. */
  private admit(): boolean {
    this.catchUp();
    this.game.phase.disturb();
    return !this.halted;
  }

  private update(): void {
    const { game, world } = this;
    this.catchUp();
    game.update();
    game.buttons.endStep(world.dt);
    // Hands are no slower in slow motion.
    game.phase.pass(world.dt / Math.min(this.loop.speed || 1, 1));
  }

  private draw(elapsed: number): void {
    const { game, camera, canvas } = this;
    fitCanvas(canvas, camera);
    const padding = Math.min(PADDING.share * Math.min(camera.width, camera.height), PADDING.most);
    if (typeof game.region === "function") game.region(camera, elapsed);
    else fitGame(game, camera, game.region, padding);
    drawGame(game, canvas, camera);
  }

  private locate({ pointerId: id, clientX, clientY }: PointerEvent): GamePointer {
    const { left, top } = this.canvas.getBoundingClientRect();
    const screen: Vec2 = [clientX - left, clientY - top];
    const [x, y] = this.camera.toWorld(screen);
    const point: Vec2 = isTurned(this.game, this.camera) ? [-y, x] : [x, y];
    return { id, point, screen, pixel: 1 / this.camera.scale };
  }
}

/** A loop's controls, with a `paused` that only reports its changes. */
function withOwnPause(frames: Loop, changed: () => void): Loop {
  let paused = false;
  return {
    get paused() {
      return paused;
    },
    set paused(value) {
      paused = value;
      changed();
    },
    get speed() {
      return frames.speed;
    },
    set speed(value) {
      frames.speed = value;
    },
    stop: () => frames.stop(),
  };
}

/** Makes a camera show a region of a game. */
export function fitGame(game: Game, camera: Camera, region: Region, padding: number): void {
  const { min, max } = region;
  camera.y = game.world.view.y ?? "down";
  camera.fit(isTurned(game, camera) ? { min: [min[1], -max[0]], max: [max[1], -min[0]] } : region, padding);
}

/** Draws a game on a canvas that the camera is sized to. */
export function drawGame(game: Game, canvas: HTMLCanvasElement, camera: Camera): void {
  const context = canvas.getContext("2d")!;
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  camera.apply(context);
  if (isTurned(game, camera)) context.rotate(-Math.PI / 2);
  game.draw(context, camera);
}

function isTurned(game: Game, camera: Camera): boolean {
  return game.turnsUpright === true && camera.height > camera.width;
}
