import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { ROOT } from "../scripts/run.mjs";
import { codeBlocks, expectExamples, expectTranscripts } from "./support/markdown.ts";
import { spawn, succeed, USER_ENV } from "./support/processes.ts";
import { expectWorkingDemo, expectWorkingSdk, pack, projectWith } from "./support/projects.ts";
import { group, key } from "./support/vectors.ts";

const has = (page, language) => codeBlocks(page, language).length > 0;
const MANUALS = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const PAGES_WITH_EXAMPLES = ["README.md", ...MANUALS.map((name) => `docs/${name}`)].filter(
  (page) => has(page, "console") || has(page, "js"),
);

const installedPackages = (project) =>
  readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith("."));

/** The exports of an entry point, bundled for a browser and run with these globals alone. */
function runBundled(project, specifier, globals) {
  const { outputFiles } = buildSync({
    stdin: { contents: `export * from "${specifier}"`, resolveDir: project },
    bundle: true,
    platform: "browser",
    globalName: "bundle",
    write: false,
  });
  return runInNewContext(`${outputFiles[0].text}; bundle`, globals);
}

const useOfSdk = (specifier) => `
    import { createMember, createVerifier, createVerifierPool, provideWasm, type Verdict } from "${specifier}";
    import wasm from "${specifier}-fp256bn.wasm";
    provideWasm(wasm);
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
      const host = await daa.createHost({ group, signer });
      await host.join(await daa.createIssuer({ admit: ({ kind }) => kind === "p256" }));
      // @ts-expect-error: there is no SigRL
      await daa.createVerifier({ group, sigRl: group });
      const pool = await daa.createVerifierPool({ group });
      return pool.verify(await host.sign("text", { nonce: "n" }), "text", { nonce: "n" });
    }`;

function typeErrors(cwd, source) {
  const files = ["types.mts", "types.cts"];
  for (const name of files) writeFileSync(join(cwd, name), source);
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const flags = [
    "--noEmit",
    "--strict",
    "--module",
    "node16",
    "--target",
    "es2022",
    "--lib",
    "es2022",
  ];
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

  test("brings no other package", () => expect(installedPackages(project)).toEqual(["anonattest"]));
  test("runs the demo", () => expectWorkingDemo(project));
  test("verifies from ESM and CommonJS", () => expectWorkingSdk(project, "anonattest/epid"));

  test("has types for ESM and CommonJS", () => {
    expect(typeErrors(project, useOfSdk("anonattest/epid") + useOfDaa("anonattest/daa"))).toEqual({
      exit: 0,
      stdout: "",
    });
  });

  test.each([
    ["cli", /commander\n[\s\S]*MIT/],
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
    expect((await new Device(await createSimulator()).identify()).state).toBe("blank");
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

  test.each(PAGES_WITH_EXAMPLES)("does what %s shows", (page) => {
    const cwd = mkdtempSync(join(project, "page-"));
    if (has(page, "console")) expectTranscripts(page, { cwd, env });
    if (has(page, "js")) expectExamples(page, cwd);
  });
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
