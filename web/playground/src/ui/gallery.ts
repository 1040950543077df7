// The gallery: a card for each game and built-in scene, with a picture that the engine draws on the spot.
import { Camera, CanvasRenderer, World, type Scene } from "carom";
import { html } from "lit-html";
import { FolderOpen } from "lucide";
import type { App } from "../app";
import { GAME_NAMES, GAMES, type GameName } from "../games";
import type { Game } from "../games/game";
import { drawGame, fitGame } from "../games/session";
import { sceneName, sceneTitle, text } from "../language";
import { SCENES } from "../scenes";
import { icon, pickFile } from "./controls";

const SIZE = { width: 480, height: 300 };
/** A scene runs this many simulated seconds for its picture, or as far as it gets in this many milliseconds. */
const WARM_UP = { seconds: 0.8, milliseconds: 40 };

const TITLES = new Map([...SCENES].map(([name, source]) => [name, (JSON.parse(source) as Scene).title]));
const pictures = new Map<string, HTMLCanvasElement>();

interface Card {
  name: string;
  title: string;
  about: string;
  paint: (canvas: HTMLCanvasElement) => void;
  open: () => void;
}

export function gallery(app: App, close: () => void) {
  const games = GAME_NAMES.map((name): Card => ({
    name,
    title: text[name].title,
    about: text[name].about,
    paint: (canvas) => paintGame(name, canvas),
    open: () => app.openGame(name),
  }));
  const scenes = [...SCENES].map(([name, source]): Card => ({
    name,
    title: sceneName(name),
    about: sceneTitle(name, TITLES.get(name)),
    paint: (canvas) => paintScene(source, canvas),
    open: () => app.openScene(name),
  }));

  // One new picture a frame keeps the page responsive.
  const blank = [...games, ...scenes].find(({ name }) => !pictures.has(name));
  if (blank) {
    const canvas = Object.assign(document.createElement("canvas"), SIZE);
    pictures.set(blank.name, canvas);
    blank.paint(canvas);
  }

  const card = ({ name, title, about, open }: Card) => {
    const choose = () => {
      close();
      open();
    };
    const current = name === app.name;
    return html`<button class="card" data-name=${name} aria-current=${current} ?autofocus=${current} @click=${choose}>
      <span class="picture" aria-hidden="true">${pictures.get(name)}</span><b>${title}</b><small>${about}</small>
    </button>`;
  };
  const openFile = (file: File) => {
    close();
    void app.openFile(file);
  };
  return html`<h3>${text.gallery.games}</h3>
    <div class="cards games">${games.map(card)}</div>
    <h3>${text.gallery.scenes}</h3>
    <div class="cards">
      ${scenes.map(card)}
      <button class="card" @click=${() => pickFile(openFile)}>
        <span class="picture">${icon(FolderOpen)}</span><b>${text.gallery.open}</b><small>${text.gallery.drop}</small>
      </button>
    </div>`;
}

function paintScene(source: string, canvas: HTMLCanvasElement): void {
  const world = World.parse(source);
  const camera = Object.assign(new Camera(), SIZE);
  camera.frame(world, 14);
  const deadline = performance.now() + WARM_UP.milliseconds;
  while (world.time < WARM_UP.seconds && performance.now() < deadline) world.step();
  new CanvasRenderer(canvas).draw(world, camera);
  world.dispose();
}

function paintGame(name: GameName, canvas: HTMLCanvasElement): void {
  const game: Game = GAMES[name]();
  const camera = Object.assign(new Camera(), SIZE);
  fitGame(game, camera, game.pose(), 14);
  drawGame(game, canvas, camera);
  game.dispose?.();
  game.world.dispose();
}
