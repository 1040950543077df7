// A server for one folder of static files, on loopback.

import { once } from "node:events";
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const HOST = "127.0.0.1";
const TYPES: Record<string, string | undefined> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".txt": "text/plain; charset=utf-8",
};

export interface Site {
  /** Ends in a slash. */
  url: string;
  close(): Promise<void>;
}

/**
 * Serves the regular files that are in `folder` now. A request is looked up in that list and never becomes a path,
 * so nothing else can be reached. Port 0 takes any free one.
 */
export async function serve(folder: string, port = 0): Promise<Site> {
  const files = new Map(listFiles(folder, "/"));
  const server = createServer((request, response) => {
    answer(files, request, response).catch(() => refuse(response, 404, "Not found"));
  });
  await once(server.listen(port, HOST), "listening");
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function* listFiles(folder: string, address: string): Generator<[address: string, path: string]> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* listFiles(path, `${address}${entry.name}/`);
    if (entry.isFile()) yield [address + entry.name, path];
    if (entry.isFile() && entry.name === "index.html") yield [address, path];
  }
}

async function answer(files: Map<string, string>, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (request.method !== "GET" && request.method !== "HEAD") {
    return refuse(response.setHeader("allow", "GET, HEAD"), 405, "Only GET and HEAD");
  }
  const path = files.get(decodeURIComponent(request.url?.split("?")[0] ?? ""));
  if (path === undefined) return refuse(response, 404, "Not found");
  const content = await readFile(path);
  response.writeHead(200, {
    "content-type": TYPES[extname(path)] ?? "application/octet-stream",
    "content-length": content.length,
    "cache-control": "no-cache",
    "x-content-type-options": "nosniff",
  });
  response.end(content);
}

function refuse(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { "content-type": "text/plain" }).end(`${text}\n`);
}
