// Real Chromium, for the package's tests and the playground's.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";

/** Starts the browser that `CHROMIUM` names, or else the Chromium or Chrome that is installed. */
export function launch(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  // WebGL2 is drawn in software, so that the tests need no graphics card.
  const args = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-accelerated-2d-canvas",
    "--disable-gpu-compositing",
  ];
  return chromium.launch({ ...(executablePath ? { executablePath } : { channel: "chrome" }), args });
}

/** A list that fills with the page's uncaught errors, and the errors and warnings in its console. */
export function watch(page: Page): string[] {
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    // The software driver says this whenever a test reads pixels back.
    if (message.text().includes("GPU stall due to ReadPixels")) return;
    if (["error", "warning"].includes(message.type())) problems.push(message.text());
  });
  return problems;
}
