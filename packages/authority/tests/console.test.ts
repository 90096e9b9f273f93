import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startServer as spawnServer } from "../../../tests/support/authority.ts";
import { scratchFolder } from "../../../tests/support/processes.ts";
import { startServer } from "../src/node/server.ts";

const PAGE = `<!doctype html>
<meta
  http-equiv="Content-Security-Policy"
  content="default-src &#39;none&#39;;
    script-src 'self';" />
<meta name="anonattest-backend" content="tab" />`;
const SCRIPT = "console.log(1);\n".repeat(100);
const TYPES = {
  "assets/app-1a.js": "text/javascript; charset=utf-8",
  "assets/app-2b.css": "text/css; charset=utf-8",
  "assets/core-3c.wasm": "application/wasm",
  "assets/inter-4d.woff2": "font/woff2",
  "favicon.svg": "image/svg+xml; charset=utf-8",
  "licences.txt": "text/plain; charset=utf-8",
};

const running = [];
afterAll(() => Promise.all(running.map((server) => server.close())));

async function serve(consoleFolder) {
  const location = { data: scratchFolder() };
  const options = { location, settings: {}, host: "127.0.0.1", port: 0, logLevel: "silent" };
  running.push(await startServer({ ...options, consoleFolder }));
  const { url } = running.at(-1);
  return (path, headers, method = "GET") => fetch(url + path, { headers, method });
}

const folder = join(scratchFolder(), "console");
let get: Awaited<ReturnType<typeof serve>>;
beforeAll(async () => {
  mkdirSync(join(folder, "assets"), { recursive: true });
  writeFileSync(join(folder, "index.html"), PAGE);
  for (const name of [...Object.keys(TYPES), "gone.txt", ".hidden", "../beside.txt"]) {
    writeFileSync(join(folder, name), SCRIPT);
  }
  symlinkSync(join(folder, "../beside.txt"), join(folder, "link.txt"));
  get = await serve(folder);
});

test.each(["/", "/index.html", "/?from=mail"])(
  "%s is the page, told that it has a server",
  async (path) => {
    const response = await get(path);
    expect(await response.text()).toBe(PAGE.replace('"tab"', '"server"'));
    expect(response.headers.get("content-type")).toBe("text/html; charset=utf-8");
    expect(response.headers.get("cache-control")).toBe("no-cache");
  },
);

test.each(Object.entries(TYPES))("%s is %s, under the page's policy", async (name, type) => {
  const response = await get(`/${name}`);
  expect(await response.text()).toBe(SCRIPT);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "content-type": type,
    "cache-control": name.startsWith("assets/")
      ? "public, max-age=31536000, immutable"
      : "no-cache",
    "content-security-policy": "default-src 'none'; script-src 'self'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
  });
});

test.each([
  ["br, GZIP;q=0.5", "gzip"],
  ["*", "gzip"],
  ["gzip;q=0, *", null],
  ["identity", null],
])("to %j a file is sent as %s, with a tag of its own and a HEAD", async (accepted, encoding) => {
  const [path, headers] = ["/assets/app-1a.js", { "accept-encoding": accepted }];
  const response = await get(path, headers);
  const [etag, length] = ["etag", "content-length"].map((name) => response.headers.get(name));
  expect([response.headers.get("content-encoding"), await response.text()]).toEqual([
    encoding,
    SCRIPT,
  ]);
  expect(Number(length) < SCRIPT.length).toBe(encoding !== null);
  expect(Object.fromEntries((await get(path, headers, "HEAD")).headers)).toMatchObject({
    ...{ etag, "content-length": length, vary: "accept-encoding" },
  });
  const cached = await get(path, { ...headers, "if-none-match": etag });
  expect([cached.status, cached.headers.has("content-security-policy")]).toEqual([304, true]);
  const other = { "accept-encoding": encoding ? "identity" : "gzip", "if-none-match": etag };
  expect((await get(path, other)).status).toBe(200);
});

test("nothing else is served, and the API answers as it does alone", async () => {
  rmSync(join(folder, "gone.txt"));
  writeFileSync(join(folder, "late.txt"), SCRIPT);
  for (const path of [
    "/groups",
    "/assets/",
    "/..%2fbeside.txt",
    "/link.txt",
    "/.hidden",
    "/late.txt",
    "/gone.txt",
  ]) {
    expect(await (await get(path)).json(), path).toMatchObject({ status: 404, code: "not-found" });
  }
  expect((await get("/", {}, "POST")).status).toBe(404);
  expect((await get("/healthz")).status).toBe(200);
});

test("the API runs without a console that is missing, has no policy or is turned off", async () => {
  const unguarded = scratchFolder();
  writeFileSync(join(unguarded, "index.html"), "<!doctype html>");
  const { url } = await spawnServer({ args: ["--no-console"] });
  for (const get of [
    await serve(join(folder, "absent")),
    await serve(unguarded),
    (path) => fetch(url + path),
  ]) {
    expect([(await get("/")).status, (await get("/healthz")).status]).toEqual([404, 200]);
  }
});
