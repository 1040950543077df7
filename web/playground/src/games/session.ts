// Runs a game on the stage: its loop, its picture, and its pointer events in the world's units.
import { Camera, fitCanvas, loop, type Loop, type Region, type Vec2, type World } from "carom";
import type { Stage } from "../stage";
import type { Game, GamePointer } from "./game";
import { GAMES, type GameName } from "./index";

const PHASES = { pointerdown: "down", pointermove: "move", pointerup: "up", pointercancel: "cancel" } as const;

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
  readonly loop: Loop;
  private readonly canvas: HTMLCanvasElement;
  private readonly listeners = new AbortController();
  private readonly pressed = new Set<number>();

  constructor(
    readonly name: GameName,
    stage: Stage,
    private readonly host: GameHost,
  ) {
    const canvas = (this.canvas = stage.top);
    this.game = GAMES[name]();
    this.world = this.game.world;
    const draw = (elapsed = 0) => {
      const { game, camera } = this;
      fitCanvas(canvas, camera);
      if (typeof game.region === "function") game.region(camera, elapsed);
      else fitGame(game, camera, game.region, 12);
      drawGame(game, canvas, camera);
    };
    // The camera must be in place for a press that comes before the first frame.
    draw();
    this.loop = loop(this.world, draw, { beforeStep: () => this.game.update() });
    for (const type of Object.keys(PHASES) as (keyof typeof PHASES)[]) {
      canvas.addEventListener(type, (event) => this.pointer(PHASES[type], event), { signal: this.listeners.signal });
    }
    // Chromium takes a flick for a fling even with `touch-action: none`, and spends the next tap on stopping it.
    canvas.addEventListener("touchmove", (event) => event.preventDefault(), {
      passive: false,
      signal: this.listeners.signal,
    });
  }

  /** Where a point of the world is on the canvas, in CSS pixels. */
  toScreen([x, y]: Vec2): Vec2 {
    return this.camera.toScreen(isTurned(this.game, this.camera) ? [y, -x] : [x, y]);
  }

  step(): void {
    this.game.update();
    this.world.step();
  }

  requestRestart(): void {
    this.host.restart();
  }

  release(): void {
    this.game.release();
  }

  stop(): void {
    this.loop.stop();
    this.listeners.abort();
    this.game.dispose?.();
    this.world.dispose();
  }

  private pointer(phase: GamePointer["phase"], event: PointerEvent): void {
    const id = event.pointerId;
    if (phase === "down") {
      if (event.button !== 0 || this.loop.paused) return;
      this.pressed.add(id);
      this.canvas.setPointerCapture(id);
    } else if (phase !== "move" && !this.pressed.delete(id)) return;
    const screen: Vec2 = [event.offsetX, event.offsetY];
    const [x, y] = this.camera.toWorld(screen);
    const point: Vec2 = isTurned(this.game, this.camera) ? [-y, x] : [x, y];
    this.game.pointer({ phase, id, point, screen, pixel: 1 / this.camera.scale });
  }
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
