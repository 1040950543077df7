// The gallery's pictures, which the engine draws on the spot.
import { Camera, CanvasRenderer, World } from "carom";
import { countListed } from "../document/copies";
import { readScene } from "../document/dialect";
import { GAMES, type GameName } from "../games";
import type { Game } from "../games/game";
import { drawGame, fitGame } from "../games/session";
import { LESSONS, type LessonName } from "../lessons";
import { readSetup } from "../lessons/setup";
import { Trial } from "../lessons/trial";
import { refusalOf } from "../refusal";

const SIZE = { width: 480, height: 300 };
/** A scene runs this many simulated seconds for its picture, or as far as it gets in this many milliseconds. */
const WARM_UP = { seconds: 0.8, milliseconds: 40 };
/** A larger scene would hold the gallery up, so it goes without a picture. */
const LARGEST = { characters: 2_000_000, bodies: 20_000 };

type Painter = (canvas: HTMLCanvasElement) => void;

const pictures = new Map<string, { canvas: HTMLCanvasElement; revision: string }>();
/** The first picture that this frame has asked for and not found. */
let wanted: (() => void) | undefined;

/** The picture with this name, once it has had its turn. A new `revision` has it painted again. */
export function picture(name: string, paint: Painter, revision = ""): HTMLCanvasElement | undefined {
  const known = pictures.get(name);
  if (known?.revision !== revision) {
    wanted ??= () => {
      const canvas = Object.assign(document.createElement("canvas"), SIZE);
      pictures.set(name, { canvas, revision });
      paint(canvas);
    };
  }
  return known?.canvas;
}

/** Call each frame, after asking for the pictures. One new picture a frame keeps the page responsive. */
export function paintNext(): void {
  const paint = wanted;
  wanted = undefined;
  paint?.();
}

/** Leaves the canvas blank if the text has a mistake, or is too large. */
export function paintScene(source: string, canvas: HTMLCanvasElement): void {
  if (source.length > LARGEST.characters || countListed(readScene(source)) > LARGEST.bodies) return;
  refusalOf(() => {
    const world = World.parse(source);
    const camera = Object.assign(new Camera(), SIZE);
    camera.frame(world, 14);
    const deadline = performance.now() + WARM_UP.milliseconds;
    while (world.time < WARM_UP.seconds && performance.now() < deadline) world.step();
    new CanvasRenderer(canvas).draw(world, camera);
    world.dispose();
  });
}

export function paintLesson(name: LessonName, canvas: HTMLCanvasElement): void {
  const trial = new Trial(readSetup(name)!);
  const camera = Object.assign(new Camera(), SIZE);
  camera.frame(trial.world, 14);
  trial.run(LESSONS[name].pose);
  new CanvasRenderer(canvas).draw(trial.world, camera);
  trial.annotate(canvas.getContext("2d")!, camera);
  trial.world.dispose();
}

export function paintGame(name: GameName, canvas: HTMLCanvasElement): void {
  const game: Game = GAMES[name]();
  const camera = Object.assign(new Camera(), SIZE);
  fitGame(game, camera, game.pose(), 14);
  drawGame(game, canvas, camera);
  game.dispose?.();
  game.world.dispose();
}
