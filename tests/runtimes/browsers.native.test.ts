import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import webpack from "webpack";
import { startExample } from "../support/examples.ts";
import { etaSuccess, installApp, success, unavailable } from "./app.ts";
import { BROWSERS, readFrom } from "./browsers.ts";

const STRICT_CSP = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** Each is told only where its input and output are. */
async function bundle(root) {
  const entry = join(root, "bundled.mjs");
  await esbuild.build({ entryPoints: [entry], bundle: true, outfile: join(root, "esbuild.js") });
  const output = { path: root, filename: "webpack.js" };
  const stats = await promisify(webpack)({ mode: "production", context: root, entry, output });
  const problems = [...stats.compilation.errors, ...stats.compilation.warnings];
  expect(problems.map(String).filter((problem) => !/size limit|performance/.test(problem))).toEqual(
    [],
  );
  const { output: chunks } = await vite.build({ root, logLevel: "warn" });
  return { esbuild: "esbuild.js", webpack: "webpack.js", Vite: `dist/${chunks[0].fileName}` };
}

/** Serves the scripts of a folder, and at /?script=…&csp=… a page that runs one of them. */
function serve(root) {
  return createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    if (pathname === "/") {
      const { script, csp } = Object.fromEntries(searchParams);
      if (csp) response.setHeader("content-security-policy", csp);
      response.setHeader("content-type", "text/html");
      response.end(`<!doctype html><script type="module" src="/${script}"></script>`);
      return;
    }
    const body = await readFile(join(root, pathname)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "content-type": "text/javascript" }).end(body);
  }).listen(0, "127.0.0.1");
}

let root: string;
let bundles: Record<string, string>;
let origin: string;
beforeAll(async () => {
  root = installApp();
  bundles = await bundle(root);
  const server = serve(root);
  await once(server, "listening");
  origin = `http://127.0.0.1:${server.address().port}`;
  return () => server.close();
});

describe.each(Object.keys(BROWSERS))("%s", (name) => {
  let browser: Awaited<ReturnType<typeof BROWSERS.Chromium>>;
  beforeAll(async () => {
    browser = await BROWSERS[name]();
  });
  afterAll(() => browser?.close());

  const reportAt = async (url) => JSON.parse(await readFrom(browser, url, "output"));
  const run = (script, csp = "") => reportAt(`${origin}/?${new URLSearchParams({ script, csp })}`);

  test("runs the SDK from a plain module script", async () => {
    expect(await run("plain.mjs")).toEqual(success(2));
  });

  test("runs it inside a Web Worker", async () => {
    expect(await run("start-worker.mjs")).toEqual(success(name === "Firefox" ? 0 : 2));
  });

  test.each(["Vite", "webpack", "esbuild"])("runs a bundle made by %s", async (bundler) => {
    expect(await run(bundles[bundler])).toEqual(success(2));
  });

  test("runs it from Vite's development server", async ({ onTestFinished }) => {
    const server = await vite.createServer({ root, server: { host: "127.0.0.1", port: 0 } });
    onTestFinished(() => server.close());
    await server.listen();
    expect(await reportAt(server.resolvedUrls.local[0])).toEqual(success(2));
  });

  test("loses nothing when a worker dies", async () => {
    expect(await run("dying-worker.mjs")).toEqual({ ...success(2), hasStruck: true });
  });

  test("verifies on the calling thread under a CSP of 'self' and 'wasm-unsafe-eval'", async () => {
    expect(await run("plain.mjs", STRICT_CSP)).toEqual(success(0));
  });

  test("uses workers if the CSP also allows blob: for them", async () => {
    expect(await run("plain.mjs", `${STRICT_CSP}; worker-src blob:`)).toEqual(success(2));
  });

  test("names the CSP when it blocks WebAssembly", async () => {
    expect(await run("plain.mjs", "default-src 'self'")).toEqual(
      unavailable(/'wasm-unsafe-eval'.*Content Security Policy/),
    );
  });

  test("runs eta under a CSP of 'self' and 'wasm-unsafe-eval'", async () => {
    expect(await run("eta-plain.mjs", STRICT_CSP)).toEqual(etaSuccess());
  });

  test("runs examples/browser", async () => {
    const { url } = await startExample("browser/serve.mjs");
    const table = await readFrom(browser, url, "table[aria-busy=false]");
    expect(table).toMatch(
      /thermostat ?valid.*doorbell ?list-mismatch.*doorbell, updated ?revoked-signature/,
    );
    expect(table).toMatch(/SigRL version 1, 1 entry/);
  });
});
