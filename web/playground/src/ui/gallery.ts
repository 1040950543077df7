// The gallery: the user's own scenes, the games, the lessons and the built-in scenes.
import { html } from "lit-html";
import { FolderOpen } from "lucide";
import type { Address } from "../address";
import type { App } from "../app";
import { titleIn } from "../document/dialect";
import { GAME_NAMES } from "../games";
import { sceneName, sceneTitle, text } from "../language";
import { LESSON_NAMES } from "../lessons";
import { SCENES } from "../scenes";
import { card } from "./card";
import { icon, pickFile } from "./controls";
import { ownScenes } from "./own-scenes";
import { paintGame, paintLesson, paintNext, paintScene, picture } from "./pictures";

const TITLES = new Map([...SCENES].map(([name, source]) => [name, titleIn(source)]));

export function gallery(app: App, close: () => void) {
  const opener = (address: Address) => () => {
    close();
    void app.go(address);
  };
  const own = ownScenes(app, (id) => opener({ kind: "mine", value: id }));
  const games = GAME_NAMES.map((name) =>
    card({
      name,
      title: text[name].title,
      about: text[name].about,
      picture: picture(name, (canvas) => paintGame(name, canvas)),
      current: name === app.name,
      open: opener({ kind: "game", value: name }),
    }),
  );
  const lessons = LESSON_NAMES.map((name) =>
    card({
      name,
      ...text.lessons.each[name],
      picture: picture(name, (canvas) => paintLesson(name, canvas)),
      current: name === app.name,
      open: opener({ kind: "lesson", value: name }),
    }),
  );
  const scenes = [...SCENES].map(([name, source]) =>
    card({
      name,
      title: sceneName(name),
      about: sceneTitle(name, TITLES.get(name)),
      picture: picture(name, (canvas) => paintScene(source, canvas)),
      current: name === app.name,
      open: opener({ kind: "scene", value: name }),
    }),
  );
  paintNext();

  const openFile = (file: File) => {
    close();
    void app.openFile(file);
  };
  return html`${own}
    <h3>${text.gallery.games}</h3>
    <div class="cards games">${games}</div>
    <h3>${text.lessons.title}</h3>
    <div class="cards lessons">${lessons}</div>
    <h3>${text.gallery.scenes}</h3>
    <div class="cards">
      ${scenes}
      <button class="card" @click=${() => pickFile(openFile)}>
        <span class="picture">${icon(FolderOpen)}</span><b>${text.gallery.open}</b><small>${text.gallery.drop}</small>
      </button>
    </div>`;
}
