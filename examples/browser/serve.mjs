// node serve.mjs: serves the page, because browsers do not load modules from files.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";

const FILES = new Map([
  ["/", ["text/html", "./index.html"]],
  ["/main.js", ["text/javascript", "./main.js"]],
  // On FP256BN, the whole SDK is this one file.
  ["/anonattest.js", ["text/javascript", import.meta.resolve("anonattest/epid")]],
]);

const server = createServer((request, response) => {
  if (!FILES.has(request.url)) return response.writeHead(404).end();
  const [type, path] = FILES.get(request.url);
  response.writeHead(200, { "content-type": type });
  response.end(readFileSync(new URL(path, import.meta.url)));
});
server.listen(process.env.PORT ?? 8080, "127.0.0.1", () => {
  console.log(`Open http://127.0.0.1:${server.address().port}`);
});
