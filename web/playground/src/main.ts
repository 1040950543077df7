// Starts the playground, and connects it to the window: address, keyboard, dropped files and focus.
import { init } from "carom/fetch";
import { App } from "./app";
import { listenToEditing } from "./editing";
import { listenToKeys } from "./keyboard";
import { mount } from "./ui/page";

declare global {
  interface Window {
    /** For the browser's console: `playground.world` is the running world. */
    playground: App;
  }
}

await init();
const app = (window.playground = new App());
await app.follow();
document.getElementById("needs")?.remove();
mount(app, document.body);
listenToKeys(app);
listenToEditing(app);

addEventListener("hashchange", () => void app.follow());
addEventListener("blur", () => app.activity.release());
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener(
  "drop",
  (event) => {
    document.body.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    // Caught on the way down, or the editor would paste the file into the scene that it is showing.
    event.preventDefault();
    event.stopPropagation();
    void app.openFile(file);
  },
  { capture: true },
);
