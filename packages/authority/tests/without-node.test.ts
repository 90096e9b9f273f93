import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { createClient } from "@anonattest/client";
import { buildSync } from "esbuild";
import { createLocalJWKSet, jwtVerify } from "jose";
import { expect, test } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";
import { scratchFolder } from "../../../tests/support/processes.ts";
import { enrolDevice, SCHEMES } from "./support/devices.ts";
import { withDatabase } from "./support/store.ts";

const WEB_GLOBALS = [
  ...["Request", "Response", "Headers", "URL", "URLSearchParams", "ReadableStream"],
  ...["TextEncoder", "TextDecoder", "atob", "btoa", "crypto", "CryptoKey", "performance"],
  ...["setTimeout", "AbortController", "structuredClone", "Uint8Array", "ArrayBuffer"],
];

test("the app bundles for a browser, and runs with web globals alone", async () => {
  const { outputFiles } = buildSync({
    entryPoints: [join(ROOT, "packages/authority/src/index.ts")],
    bundle: true,
    platform: "browser",
    globalName: "bundle",
    write: false,
  });
  const globals = Object.fromEntries(WEB_GLOBALS.map((name) => [name, globalThis[name]]));
  const { openAuthority } = runInNewContext(`${outputFiles[0].text}; bundle`, globals);

  await withDatabase({ data: scratchFolder() }, async (database) => {
    const { app } = await openAuthority({
      ...{ database, create: true, version: "0", settings: { workers: 0 } },
      masterKey: async () => new Uint8Array(32).fill(7),
    });
    const trusted = { name: "tab", role: "admin" };
    const client = createClient({
      url: "http://tab",
      fetch(url, init) {
        // As in Firefox.
        const request = Object.defineProperty(new Request(url, init), "body", { value: undefined });
        return app.fetch(request, { trusted });
      },
    });
    for (const name of SCHEMES) {
      await client.createGroup({ name, scheme: name });
      const device = await enrolDevice(client, name);
      await jwtVerify((await device.attest()).token, createLocalJWKSet(await client.getJwks()));
      await client.revokeKey({ name, key: device.key });
      expect(await device.status()).toBe("revoked-key");
    }
    expect(await (await client.getBackup()).text()).toMatch(/\n\{"end":/);
    expect(await (await client.getOpenApi()).json()).toHaveProperty("paths");
  });
});
