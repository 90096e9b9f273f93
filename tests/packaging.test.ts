import { cpSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { ROOT } from "../scripts/run.mjs";
import { startServer } from "./support/authority.ts";
import { codeBlocks, expectExamples, expectTranscripts } from "./support/markdown.ts";
import { spawn, succeed, USER_ENV } from "./support/processes.ts";
import { expectWorkingDemo, expectWorkingSdk, pack, projectWith } from "./support/projects.ts";
import { startSample } from "./support/sample.ts";
import { group, key } from "./support/vectors.ts";

const has = (page, language) => codeBlocks(page, language).length > 0;
const MANUALS = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", ...MANUALS.map((name) => `docs/${name}`)];
const pagesWith = (...languages) =>
  PAGES.filter((page) => languages.some((language) => has(page, language)));

/** Nothing reads its log while a command runs, so it writes none. */
const startQuietServer = () => startServer({ args: ["--workers", "0", "--log-level", "silent"] });

const installedPackages = (project) =>
  readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith("."));

function bundleForBrowser(project, specifier, names = "*") {
  const { outputFiles } = buildSync({
    stdin: { contents: `export ${names} from "${specifier}"`, resolveDir: project },
    bundle: true,
    platform: "browser",
    globalName: "bundle",
    write: false,
  });
  return outputFiles[0].text;
}

/** The exports of an entry point, bundled for a browser and run with these globals alone. */
function runBundled(project, specifier, globals) {
  return runInNewContext(`${bundleForBrowser(project, specifier)}; bundle`, globals);
}

const useOfSdk = (specifier) => `
    import { createMember, createVerifier, createVerifierPool, provideWasm, type Verdict } from "${specifier}";
    import wasm from "${specifier}-fp256bn.wasm";
    import blsWasm from "${specifier}-bls12-381.wasm";
    import { type Curve, CURVES, curveOf } from "${specifier}";
    for (const module of [wasm, blsWasm]) provideWasm(module);
    export const curves: Curve[] = [...CURVES, curveOf("text")];
    export async function use(group: Uint8Array, key: ArrayBuffer): Promise<Verdict["status"]> {
      using member = await createMember({ group, key });
      // @ts-expect-error: a group is required
      await createVerifier({});
      const pool = await createVerifierPool({ group, workers: 1 });
      // @ts-expect-error: only lists can be updated
      await pool.update({ group });
      return (await createVerifier({ group })).verify(member.sign("text"), "text").status;
    }`;

const useOfDaa = (specifier) => `
    import * as daa from "${specifier}";
    import daaWasm from "${specifier}-fp256bn.wasm";
    daa.provideWasm(daaWasm);
    export async function useDaa(group: Uint8Array): Promise<daa.Verdict> {
      using signer = await daa.createSoftwareSigner({ issuerName: "text" });
      // @ts-expect-error: there is no such curve
      await daa.createIssuer({ curve: "p256" });
      const host = await daa.createHost({ group, signer });
      await host.join(await daa.createIssuer({ admit: ({ kind }) => kind === "p256" }));
      // @ts-expect-error: there is no SigRL
      await daa.createVerifier({ group, sigRl: group });
      const pool = await daa.createVerifierPool({ group });
      return pool.verify(await host.sign("text", { nonce: "n" }), "text", { nonce: "n" });
    }`;

const useOfEta = (specifier) => `
    import * as eta from "${specifier}";
    export async function useEta(): Promise<eta.Gt> {
      const curve = await eta.createCurve({ m: 47, multiplier: "comb" });
      // @ts-expect-error: a scalar is a bigint
      curve.generator.multiply(2);
      // @ts-expect-error: it takes points that a curve has checked
      curve.pair({ x: 1n, y: 1n, isInfinity: false }, curve.generator);
      eta.createSkKem(curve, { pair: (p, q) => eta.pairOnProcessor(curve, "ronan", p, q).pairing });
      return curve.pair(curve.generator, curve.hashToPoint("text"));
    }`;

function typeErrors(cwd, source, lib = "es2022") {
  const files = ["types.mts", "types.cts"];
  for (const name of files) writeFileSync(join(cwd, name), source);
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const flags = ["--noEmit", "--strict", "--module", "node16", "--target", "es2022", "--lib", lib];
  const { exit, stdout } = spawn(process.execPath, [tsc, ...flags, ...files], { cwd });
  return { exit, stdout };
}

describe("the root package, installed from its tarball", () => {
  let project: string;
  let env: NodeJS.ProcessEnv;
  beforeAll(() => {
    project = projectWith(pack("."));
    env = { ...USER_ENV, PATH: join(project, "node_modules/.bin") + delimiter + USER_ENV.PATH };
  });

  test("brings only SQLite, with what that needs, and zod", () => {
    const isForSqlite = (name) => /^(@libsql|@neon-rs|detect-libc)$/.test(name);
    const others = installedPackages(project).filter((name) => !isForSqlite(name));
    expect(others).toEqual(["anonattest", "libsql", "zod"]);
  });

  test("runs the demo", () => expectWorkingDemo(project));
  test("verifies from ESM and CommonJS", () => expectWorkingSdk(project, "anonattest/epid"));

  test("serves every file of the console, under the policy that its manual shows", async () => {
    const args = ["serve", "--sample", "--port", "0", "--data", "sample"];
    const { url, stop } = await startSample("anonattest", args, { cwd: project, env });
    const page = await fetch(url);
    expect(await page.text()).toContain('"anonattest-backend" content="server"');
    const policy = codeBlocks("docs/console.md", "text").join("").trim().replace("\n", " ");
    expect(page.headers.get("content-security-policy")).toBe(`${policy}; frame-ancestors 'none'`);
    const assets = readdirSync(join(ROOT, "dist/console/assets")).map((name) => `assets/${name}`);
    for (const path of [...assets, "favicon.svg", "FONT-LICENSE.txt"]) {
      const reply = await fetch(`${url}/${path}`, { headers: { "accept-encoding": "identity" } });
      const built = readFileSync(join(ROOT, "dist/console", path));
      expect(built.equals(new Uint8Array(await reply.arrayBuffer())), path).toBe(true);
    }
    await stop("SIGTERM");
  });

  test("has types for ESM and CommonJS", () => {
    const source =
      useOfSdk("anonattest/epid") + useOfDaa("anonattest/daa") + useOfEta("anonattest/eta");
    expect(typeErrors(project, source)).toEqual({ exit: 0, stdout: "" });
  });

  test("keeps the eta-T pairing out of every entry point but its own", () => {
    const holdsEta = (name) => bundleForBrowser(project, `anonattest/${name}`).includes("59 bits");
    expect(["epid", "daa", "client", "eta"].filter(holdsEta)).toEqual(["eta"]);
  });

  test.each([
    ["cli", /commander\n[\s\S]*MIT/],
    ["console", /## react - [\s\S]*MIT/],
    ["client", /@noble\/hashes\n[\s\S]*MIT/],
    ["eta", /subtle v.*\n[\s\S]*Redistribution/],
    ["device", /rp2040js\n[\s\S]*MIT/],
  ])("carries the licences of what its %s bundles", (part, notice) => {
    const notices = join(project, "node_modules/anonattest/dist", part, "BUNDLED-LICENSES.txt");
    expect(readFileSync(notices, "utf8")).toMatch(notice);
  });

  test("has a device client with types that need neither Node nor a browser", () => {
    const source = `
      import { createSimulator, Device, type Link } from "anonattest/device";
      import { openSerialPort } from "anonattest/device/node";
      export async function use(path?: string): Promise<Uint8Array> {
        const link: Link = await (path ? openSerialPort(path) : createSimulator());
        // @ts-expect-error: a CA is required
        await new Device(link).provision({ group: new Uint8Array() });
        return (await new Device(link).sign("text")).signature;
      }`;
    expect(typeErrors(project, source)).toEqual({ exit: 0, stdout: "" });
  });

  test("starts the simulator from CommonJS", () => {
    const script = `
      const { createSimulator, Device } = require("anonattest/device");
      require("anonattest/device/node");
      createSimulator().then((link) => new Device(link).identify()).then(({ board }) => console.log(board));`;
    expect(succeed(process.execPath, ["-e", script], { cwd: project })).toBe("pico\n");
  });

  test("bundles the client and the simulator for a browser", async () => {
    const globals = { atob, crypto, MessageChannel, performance, structuredClone };
    const { createSimulator, Device } = runBundled(project, "anonattest/device", globals);
    for (const curve of ["fp256bn", "bls12-381"]) {
      const device = new Device(await createSimulator({ curve }));
      expect(await device.identify()).toMatchObject({ curve, state: "blank" });
    }
  });

  test("has an authority's client with types", () => {
    const source = `
      import { createAgent, createClient, deviceSigner, everyItem, hostedSigner, type StateStore } from "anonattest/client";
      import { createTpmSigner } from "anonattest/daa";
      import type { Device } from "anonattest/device";
      export async function use(store: StateStore, device?: Device): Promise<Uint8Array> {
        const client = createClient({ url: "text" });
        // @ts-expect-error: there is no such scheme
        await client.createGroup({ name: "text", scheme: "rsa" });
        await client.getStatus();
        // @ts-expect-error: it needs a name
        await client.getGroup();
        for await (const { sequence } of everyItem(client.listAudit, { action: "revoke" })) sequence.toFixed();
        // @ts-expect-error: it needs a name too
        everyItem(client.listTokens, {});
        // @ts-expect-error: this is no device
        deviceSigner(store);
        const inTpm = hostedSigner((issuerName) => createTpmSigner({ tpm: "text", issuerName }));
        const agent = await createAgent({ client, store, signer: device ? deviceSigner(device) : inTpm });
        // @ts-expect-error: there is no such status
        if ((await agent.attest()).status === "revoked") throw new Error();
        return (await client.getSnapshot({ name: "text" })).publicKey;
      }`;
    expect(typeErrors(project, source, "es2022,dom")).toEqual({ exit: 0, stdout: "" });
  });

  test("bundles createClient without WebAssembly, and the rest without the simulator", () => {
    expect(bundleForBrowser(project, "anonattest/client", "{ createClient }")).not.toMatch(
      /WebAssembly/,
    );
    const whole = bundleForBrowser(project, "anonattest/client");
    expect([/WebAssembly/.test(whole), /rp2040js/.test(whole)]).toEqual([true, false]);
  });

  test("runs a fleet from CommonJS, and from a bundle with web globals alone", async () => {
    const server = await startQuietServer();
    const { url, env } = server;
    await server.client.createGroup({ name: "trial" });
    const script = `
      const { createClient, runFleet } = require("anonattest/client");
      const client = createClient({ url: "${url}", token: process.env.ANONATTEST_ADMIN_TOKEN });
      runFleet({ client, name: "trial", devices: 2 }).then((it) => console.log(it.attestation.outcomes));`;
    expect(succeed(process.execPath, ["-e", script], { cwd: project, env })).toBe("{ valid: 2 }\n");

    const { createClient, runFleet } = runBundled(project, "anonattest/client", {
      ...{ AbortController, atob, btoa, clearTimeout, crypto, fetch, performance, setTimeout },
      ...{ TextDecoder, TextEncoder, URL, URLSearchParams },
    });
    const client = createClient({ url, token: env.ANONATTEST_ADMIN_TOKEN });
    const { attestation } = await runFleet({ client, name: "trial", devices: 2 });
    expect(attestation.outcomes).toEqual({ valid: 2 });
    await server.stop();
  });

  test("names the package that a serial port needs", () => {
    const args = ["device", "identify", "--port", join(project, "port")];
    expect(spawn("anonattest", args, { env })).toMatchObject({
      exit: 69,
      stderr: expect.stringMatching(
        /not installed\nhint: run npm install @serialport\/bindings-cpp/,
      ),
    });
  });

  test.each(pagesWith("console", "js"))("does what %s shows", (page) => {
    const cwd = mkdtempSync(join(project, "page-"));
    if (has(page, "console")) expectTranscripts(page, { cwd, env });
    if (has(page, "js")) expectExamples(page, cwd);
  });

  test.each(pagesWith("console server", "js server"))(
    "does what %s shows with a server",
    async (page) => {
      const server = await startQuietServer();
      const cwd = mkdtempSync(join(project, "page-"));
      // A relying party installs jose for itself.
      cpSync(join(ROOT, "node_modules/jose"), join(cwd, "node_modules/jose"), { recursive: true });
      const options = { cwd, env: { ...server.env, PATH: env.PATH } };
      if (has(page, "console server")) expectTranscripts(page, options, "console server");
      if (has(page, "js server")) expectExamples(page, cwd, "js server", options.env);
      await server.stop();
    },
  );
});

describe("the SDK, installed from its own tarball", () => {
  let project: string;
  beforeAll(() => {
    project = projectWith(pack("packages/sdk"));
  });

  test("brings no other package, and has its licence", () => {
    expect(installedPackages(project)).toEqual(["@anonattest"]);
    expect(readdirSync(join(project, "node_modules/@anonattest/sdk"))).toContain("LICENSE");
  });

  test("verifies from ESM and CommonJS", () => expectWorkingSdk(project, "@anonattest/sdk/epid"));
  test("does what its README shows", () => expectExamples("packages/sdk/README.md", project));

  test("has types for ESM and CommonJS", () => {
    expect(
      typeErrors(project, useOfSdk("@anonattest/sdk/epid") + useOfDaa("@anonattest/sdk/daa")),
    ).toEqual({ exit: 0, stdout: "" });
  });

  test("bundles for a browser, and runs with web globals alone", async () => {
    const sdk = runBundled(project, "@anonattest/sdk/epid", { atob, crypto, TextEncoder });
    const signature = (await sdk.createMember({ group, key })).sign("hello");
    expect((await sdk.createVerifier({ group })).verify(signature, "hello").status).toBe("valid");
  });
});

describe("eta, installed from its own tarball", () => {
  let project: string;
  beforeAll(() => {
    project = projectWith(pack("packages/eta"));
  });

  test("brings no other package, and has its licence", () => {
    expect(installedPackages(project)).toEqual(["@anonattest"]);
    expect(readdirSync(join(project, "node_modules/@anonattest"))).toEqual(["eta"]);
    expect(readdirSync(join(project, "node_modules/@anonattest/eta"))).toContain("LICENSE");
  });

  test("does what its README shows", () => expectExamples("packages/eta/README.md", project));

  test("has types for ESM and CommonJS", () => {
    expect(typeErrors(project, useOfEta("@anonattest/eta"))).toEqual({ exit: 0, stdout: "" });
  });
});
