import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { CONSOLE_FOLDER } from "./hosts.ts";

/** The console's files that a profile fetches from now on, its workers' too. */
export function watchFiles({ context, url }) {
  const names = new Set<string>();
  context.on("request", (request) => {
    const name = request.url().slice(url.length).replace(/#.*/, "") || "index.html";
    if (!name.startsWith("v1/")) names.add(name);
  });
  const sizeOf = (name) => gzipSync(readFileSync(join(CONSOLE_FOLDER, name))).length;
  return {
    names: () => [...names].join(" "),
    gzippedBytes: () => [...names].reduce((sum, name) => sum + sizeOf(name), 0),
  };
}
