// Builds the SDK, eta and device-sim, each into its own dist, and the root package (copies of them,
// the client, the CLI and the console) into dist.

import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import * as esbuild from "esbuild";
import { inlineWasm, inlineWorkers, labelledWasm } from "./inline.mjs";
import { ROOT, runPackage, ScriptError, TO_STDERR } from "./run.mjs";

const WASM_FILES = ["epid", "daa"].flatMap((scheme) =>
  ["fp256bn", "bls12-381"].map((curve) => `${scheme}-${curve}.wasm`),
);
const SDK_DIST = join(ROOT, "packages/sdk/dist");
const ETA_DIST = join(ROOT, "packages/eta/dist");
const DEVICE_DIST = join(ROOT, "device-sim/dist");
const ROOT_DIST = join(ROOT, "dist");

const COMMON = { absWorkingDir: ROOT, bundle: true, target: "es2022", logLevel: "warning" };

/** A package without a licence file has the text at the end of its README. */
function licenceOf(folder) {
  const names = readdirSync(folder);
  const read = (pattern) => {
    const name = names.find((candidate) => pattern.test(candidate));
    return name && readFileSync(join(folder, name), "utf8");
  };
  const text = read(/^licen[cs]e/i) ?? read(/^readme/i)?.match(/^#+ licen[cs]e[\s\S]*/im)?.[0];
  if (text) return text;
  throw new ScriptError(`${folder} is bundled, but its licence was not found`);
}

/** The licences of the packages that went into a bundle. */
function writeBundledLicences(folder, { inputs }) {
  const packageOf = (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
  const packages = new Set(Object.keys(inputs).map(packageOf).filter(Boolean));
  if (packages.size === 0) return;
  const notice = (path) => `${path}\n\n${licenceOf(join(ROOT, path))}`;
  writeFileSync(join(folder, "BUNDLED-LICENSES.txt"), [...packages].sort().map(notice).join("\n"));
}

/** What else is in the root package reaches these through its exports, and so holds no copy. */
const OWN_EXPORTS = {
  "@anonattest/sdk": "anonattest",
  "@anonattest/device-sim": "anonattest/device",
  "@anonattest/eta": "anonattest/eta",
};

function emitTypes(folder, outDir) {
  const flags = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly"];
  const paths = ["--project", folder, "--rootDir", `${folder}/src`, "--outDir", outDir];
  runPackage("typescript/bin/tsc", [...flags, ...paths], { stdio: TO_STDERR });
}

/** ESM and CommonJS, each with its types, by default in the package's `dist`. */
async function buildLibrary(folder, entryPoints, options = {}) {
  const { dist = join(ROOT, folder, "dist"), writeTypes = emitTypes, inCjs, ...bundling } = options;
  const esm = join(dist, "esm");
  const cjs = join(dist, "cjs");
  writeTypes(folder, esm);
  cpSync(esm, cjs, { recursive: true });
  writeFileSync(join(cjs, "package.json"), '{ "type": "commonjs" }\n');

  for (const [format, outdir] of Object.entries({ esm, cjs })) {
    const { metafile } = await esbuild.build({
      ...COMMON,
      entryPoints: entryPoints.map((path) => `${folder}/src/${path}`),
      outbase: `${folder}/src`,
      outdir,
      format,
      platform: "neutral",
      plugins: [inlineWasm({ withBytes: true }), inlineWorkers()],
      metafile: true,
      ...bundling,
      ...(format === "cjs" && inCjs),
    });
    writeBundledLicences(dist, metafile);
  }
}

export async function buildSdk(options = {}) {
  await buildLibrary("packages/sdk", ["epid/index.ts", "daa/index.ts"], {
    ...options,
    // Some loaders of CommonJS, such as test runners, have no import().
    inCjs: { supported: { "dynamic-import": false } },
  });
  for (const name of WASM_FILES) {
    writeFileSync(join(SDK_DIST, name), labelledWasm(join(ROOT, "wasm/prebuilt", name)).bytes);
  }
  cpSync(join(ROOT, "LICENSE"), join(ROOT, "packages/sdk/LICENSE"));
}

async function buildEta() {
  await buildLibrary("packages/eta", ["index.ts"], { loader: { ".asm": "text" } });
  cpSync(join(ROOT, "wasm/prebuilt/eta-licenses.txt"), join(ETA_DIST, "BUNDLED-LICENSES.txt"));
  cpSync(join(ROOT, "LICENSE"), join(ROOT, "packages/eta/LICENSE"));
}

function buildDevice() {
  return buildLibrary("device-sim", ["index.ts", "node.ts"], {
    loader: { ".bin": "dataurl" },
    external: ["node:*", "@serialport/bindings-cpp"],
    // The image for BLS12-381 becomes a file that is loaded on demand.
    splitting: true,
    inCjs: { splitting: false },
  });
}

/** The api package is not published, so its declarations go into a folder of the client's. */
function writeClientTypes(folder, outDir) {
  emitTypes(folder, outDir);
  emitTypes("packages/api", join(outDir, "api"));
  for (const name of readdirSync(outDir, { recursive: true })) {
    if (!name.endsWith(".d.ts")) continue;
    const api = posix.relative(posix.dirname(name.replaceAll("\\", "/")), "api/index.js");
    const specifiers = { ...OWN_EXPORTS, "@anonattest/api": api.replace(/^(?!\.)/, "./") };
    const path = join(outDir, name);
    const text = readFileSync(path, "utf8");
    writeFileSync(
      path,
      text.replace(/(?<=")@anonattest\/[a-z-]+/g, (name) => specifiers[name]),
    );
  }
}

function buildClient() {
  return buildLibrary("packages/client", ["index.ts"], {
    dist: join(ROOT_DIST, "client"),
    writeTypes: writeClientTypes,
    alias: OWN_EXPORTS,
    external: ["anonattest", "zod"],
    // A scheme that it loads on demand must be the copy that the caller's require() gives.
    inCjs: { supported: { "dynamic-import": false } },
  });
}

export async function buildCli() {
  const outdir = join(ROOT_DIST, "cli");
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const { metafile } = await esbuild.build({
    ...COMMON,
    entryPoints: ["packages/cli/src/main.ts"],
    outdir,
    format: "esm",
    platform: "node",
    define: { ANONATTEST_VERSION: JSON.stringify(version) },
    alias: OWN_EXPORTS,
    external: ["anonattest", "libsql", "pg-native"],
    loader: { ".wasm": "file" },
    // What only some commands import, such as the authority, stays out of the others' start-up.
    splitting: true,
    // Bundled CommonJS packages call require() for Node's modules.
    banner: {
      js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);',
    },
    metafile: true,
  });
  chmodSync(join(outdir, "main.js"), 0o755);
  writeBundledLicences(outdir, metafile);
}

/** In a process of its own, which must not inherit a test runner's NODE_ENV. */
function buildConsole() {
  const env = { ...process.env, NODE_ENV: "production" };
  const args = ["build", "web-demo", "--logLevel", "warn"];
  runPackage("vite/bin/vite.js", args, { env, stdio: TO_STDERR });
}

export async function build() {
  for (const folder of [SDK_DIST, ETA_DIST, DEVICE_DIST, ROOT_DIST]) {
    rmSync(folder, { recursive: true, force: true });
  }
  await buildSdk();
  cpSync(SDK_DIST, join(ROOT_DIST, "sdk"), { recursive: true });
  await buildEta();
  cpSync(ETA_DIST, join(ROOT_DIST, "eta"), { recursive: true });
  await buildDevice();
  cpSync(DEVICE_DIST, join(ROOT_DIST, "device"), { recursive: true });
  await buildClient();
  await buildCli();
  buildConsole();
}
