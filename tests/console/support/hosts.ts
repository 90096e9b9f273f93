// The two ways to serve the console.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { onTestFinished } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";
import { startServer } from "../../support/authority.ts";

export const CONSOLE_FOLDER = join(ROOT, "dist/console");

const BASE = "/some/folder/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".woff2": "font/woff2",
};

/** A plain file server, with no special headers, that has the console under a path. */
export async function hostStatically(folder = CONSOLE_FOLDER) {
  const server = createServer(async (request, reply) => {
    const { pathname } = new URL(request.url, "http://host");
    const name = pathname.startsWith(BASE) ? pathname.slice(BASE.length) || "index.html" : "?";
    const body = await readFile(join(folder, name)).catch(() => undefined);
    if (body) reply.writeHead(200, { "content-type": TYPES[extname(name)] }).end(body);
    else reply.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}${BASE}` };
}

export async function hostOnServer(args = []) {
  const server = await startServer({ args: ["--workers", "0", "--log-level", "error", ...args] });
  onTestFinished(async () => {
    await server.stop("SIGKILL");
  });
  return server;
}
