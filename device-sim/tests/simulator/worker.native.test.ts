import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import * as library from "@anonattest/device-sim";
import { createVerifier } from "@anonattest/sdk/epid";
import { afterAll, beforeAll, expect, test } from "vitest";
import { BROWSERS } from "../../../tests/runtimes/browsers.ts";
import { group } from "../../../tests/support/vectors.ts";
import { FACTORY } from "../app/fixtures.ts";
import { FOREVER, imageOf } from "./programs.ts";
import { signOnce } from "./scenario.mjs";

const SCRIPTS = {
  "/library.js": "../../../dist/device/esm/index.js",
  "/scenario.js": "./scenario.mjs",
};

const server = createServer(({ url }, response) => {
  const script = SCRIPTS[url];
  if (url === "/strict") response.setHeader("content-security-policy", "worker-src 'none'");
  response.setHeader("content-type", script ? "text/javascript" : "text/html");
  response.end(script ? readFileSync(fileURLToPath(new URL(script, import.meta.url))) : "");
});
let browser: Awaited<ReturnType<typeof BROWSERS.Chromium>>;
beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  browser = await BROWSERS.Chromium();
});
afterAll(async () => {
  await browser.close();
  server.close();
});

/** `body` is text, because the test runner would rewrite the imports of a function. */
async function inPage(path, input, body) {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}${path}`);
  return page.evaluate(`(async (input) => {
    const library = await import("/library.js");
    ${body}
  })(${JSON.stringify(input)})`);
}

test("a worker in Chromium gives Node's signature, counters and errors", async () => {
  const factory = await library.createSimulator({ accelerator: "engine" });
  await new library.Device(factory).provision(FACTORY);
  const input = { flash: [...(await factory.readFlash())] };

  const inNode = await signOnce(library, library.createSimulator, input);
  const verifier = await createVerifier({ group });
  expect(verifier.verify(Uint8Array.from(inNode.signature), "hello").status).toBe("valid");
  expect(inNode.saves).toBeGreaterThan(0);
  expect(inNode.failures.map(({ code }) => code)).toEqual(["power-lost", "bad-input", "closed"]);

  const run = `const { signOnce } = await import("/scenario.js");
    return signOnce(library, library.createSimulatorInWorker, input);`;
  expect(await inPage("/", input, run)).toEqual(inNode);
});

test("a worker answers in the middle of a run, and can be closed there", async () => {
  const run = `const simulator = await library.createSimulatorInWorker({ image: Uint8Array.from(input) });
    const received = simulator.receive(Infinity).catch((error) => error.code);
    while ((await simulator.readCounters()).cycles < 3e6);
    await simulator.close();
    return received;`;
  expect(await inPage("/", [...imageOf(FOREVER)], run)).toBe("closed");
});

test("a page that allows no worker is told so", async () => {
  const run = "return library.createSimulatorInWorker().catch((error) => error.message);";
  expect(await inPage("/strict", {}, run)).toContain("blob: workers");
});
