// How the packed SDK treats its surroundings, and what it says when they lack something.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { createContext, runInContext } from "node:vm";
import { buildSync } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { ROOT } from "../../scripts/run.mjs";
import { CURVES, epidOn } from "../support/curves.ts";
import { scratchFolder, succeed } from "../support/processes.ts";
import { group, message, vector } from "../support/vectors.ts";
import { installApp, success, unavailable } from "./app.ts";

const signature = vector("sigs/sha256-plain-random-base.bin");

/** Enough of a module's base64 to tell it from the others. */
const sampleOf = (name) =>
  readFileSync(join(ROOT, `wasm/prebuilt/${name}.wasm`))
    .subarray(0, 3000)
    .toString("base64");

let cwd: string;
let script: string;
beforeAll(() => {
  cwd = installApp();
  const { outputFiles } = buildSync({
    stdin: { contents: 'export * from "@anonattest/sdk/epid"', resolveDir: cwd },
    bundle: true,
    globalName: "sdk",
    write: false,
  });
  script = `${outputFiles[0].text}; sdk`;
});

const runNode = (...args) => JSON.parse(succeed(process.execPath, args, { cwd }));

/** The SDK in a realm of its own, with a few web globals and no workers. */
function sdkInRealm(options) {
  const globals = { AbortController, atob, crypto, setTimeout, TextDecoder, TextEncoder };
  return runInContext(script, createContext(globals, options));
}

describe("importing", () => {
  test.each(["import", "require"])("with %s changes no global, and adds no listener", (loader) => {
    const entryPoints = ["@anonattest/sdk/epid", "@anonattest/sdk/daa", "@anonattest/eta"];
    expect(runNode("side-effects.mjs", loader, ...entryPoints)).toEqual([]);
  });

  test("a module that does such things is caught by the same check", () => {
    const rude = `globalThis.leak = 1; Array.prototype.at = () => {}; process.on("exit", () => {});`;
    writeFileSync(join(cwd, "rude.cjs"), rude);
    expect(runNode("side-effects.mjs", "require", "./rude.cjs").sort()).toEqual([
      "Array.prototype.at",
      "globalThis.leak",
      "listeners.exit",
    ]);
  });
});

test("the bundle holds each .wasm once", () => {
  for (const curve of CURVES) expect(script.split(sampleOf(`epid-${curve}`))).toHaveLength(2);
});

describe.each(["epid", "daa"])("/%s", (scheme) => {
  const specifier = `@anonattest/sdk/${scheme}`;

  test("has BLS12-381 in a chunk of its own, where a bundler splits code", () => {
    const { outputFiles } = buildSync({
      stdin: { contents: `export * from "${specifier}"`, resolveDir: cwd },
      ...{ bundle: true, splitting: true, format: "esm", outdir: "split", write: false },
    });
    const holders = (curve) =>
      outputFiles
        .filter(({ text }) => text.includes(sampleOf(`${scheme}-${curve}`)))
        .map(({ path }) => basename(path));
    expect(CURVES.map(holders)).toEqual([["stdin.js"], [expect.stringContaining("bls12-381")]]);
  });

  test.each(["import", "require"])("with %s reads it only on first use", (loader) => {
    const copy = scratchFolder();
    cpSync(join(cwd, "node_modules/@anonattest"), join(copy, "node_modules/@anonattest"), {
      recursive: true,
    });
    for (const format of ["esm", "cjs"]) {
      rmSync(
        join(
          copy,
          `node_modules/@anonattest/sdk/dist/${format}/${scheme}/${scheme}-bls12-381-wasm.js`,
        ),
      );
    }
    const program = `(async () => {
      const { createIssuer, CURVES } = await ${loader}("${specifier}");
      const outcomes = CURVES.map((curve) => createIssuer({ curve }).catch((error) => error));
      console.log(JSON.stringify((await Promise.all(outcomes)).map((it) => it.curve ?? it.reason)));
    })()`;
    const output = succeed(process.execPath, ["-e", program], { cwd: copy });
    expect(JSON.parse(output)).toEqual(["fp256bn", "webassembly-unavailable"]);
  });
});

test.each([
  ["this realm, with workers", () => createRequire(join(cwd, "any.js"))("@anonattest/sdk/epid"), 1],
  ["another realm", sdkInRealm, 0],
])("a pool in %s takes Buffers, offset views and foreign arrays", async (_, load, workers) => {
  const padded = (bytes) => Uint8Array.of(7, ...bytes, 7).buffer;
  const forms = [
    (bytes) => Buffer.from(padded(bytes), 1, bytes.length),
    (bytes) => new DataView(padded(bytes), 1, bytes.length),
    (bytes) => runInContext("Uint8Array", createContext()).from(bytes),
    (bytes) => runInContext("Uint8Array", createContext()).from(bytes).buffer,
  ];
  const sdk = load();
  for (const form of forms) {
    const pool = await sdk.createVerifierPool({ group: form(group), workers: 1 });
    const { status } = await pool.verify(form(signature), form(message));
    expect([status, pool.workers]).toEqual(["valid", workers]);
    await pool.close();
  }
});

describe("a runtime that cannot load the module is told why", () => {
  test("which is not so of this one", () => expect(runNode("node.mjs")).toEqual(success(2)));

  test("without WebAssembly", () => {
    expect(runNode("--jitless", "node.mjs")).toEqual(unavailable(/has no WebAssembly/));
  });

  test.runIf(process.arch === "x64")("on a processor without SIMD", () => {
    expect(runNode("--no-enable-sse4-1", "node.mjs")).toEqual(unavailable(/lacks SIMD/));
  });

  test("also by eta", () => {
    expect(runNode("--jitless", "eta-node.mjs")).toEqual({ code: "webassembly-unavailable" });
  });

  test("where compiling is blocked", async () => {
    const sdk = sdkInRealm({ codeGeneration: { wasm: false } });
    await expect(sdk.createVerifier({ group })).rejects.toMatchObject(unavailable(/blocked.*CSP/));
  });
});

describe("provideWasm", () => {
  const exportedFile = (from, name, curve = "fp256bn") =>
    readFileSync(createRequire(join(from, "any.js")).resolve(`${name}/epid-${curve}.wasm`));

  test.each(CURVES)(
    "takes either package's file for %s, and then compiles nothing",
    async (curve) => {
      const { group, message, read } = epidOn(curve);
      const signature = read("sig-plain");
      for (const file of [
        exportedFile(cwd, "@anonattest/sdk", curve),
        exportedFile(ROOT, "anonattest", curve),
      ]) {
        const sdk = sdkInRealm({ codeGeneration: { wasm: false } });
        sdk.provideWasm(new WebAssembly.Module(file));
        expect((await sdk.createVerifier({ group })).verify(signature, message).status).toBe(
          "valid",
        );
      }
    },
  );

  test("refuses bytes, and the module of another version", () => {
    const { provideWasm } = sdkInRealm();
    const file = exportedFile(cwd, "@anonattest/sdk");
    expect(() => provideWasm(file)).toThrow(/takes a compiled WebAssembly.Module/);
    file[file.length - 1] ^= 1; // The file ends in its label.
    expect(() => provideWasm(new WebAssembly.Module(file))).toThrow(/this version of the package/);
  });
});
