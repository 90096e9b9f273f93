// Builds the SDK into packages/sdk/dist, and the root package (that SDK and the CLI) into dist.

import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";
import { inlineWasm, inlineWorkers, labelledWasm } from "./inline.mjs";
import { ROOT, runPackage, TO_STDERR } from "./run.mjs";

const SDK_ENTRY_POINTS = ["epid"];
const WASM_FILES = ["epid-fp256bn.wasm"];
const SDK_DIST = join(ROOT, "packages/sdk/dist");
const ROOT_DIST = join(ROOT, "dist");

const COMMON = { absWorkingDir: ROOT, bundle: true, target: "es2022", logLevel: "warning" };

async function buildSdk() {
  const esm = join(SDK_DIST, "esm");
  const cjs = join(SDK_DIST, "cjs");
  const declarations = ["--project", "packages/sdk", "--emitDeclarationOnly", "--outDir", esm];
  runPackage("typescript/bin/tsc", declarations, { stdio: TO_STDERR });
  cpSync(esm, cjs, { recursive: true });
  writeFileSync(join(cjs, "package.json"), '{ "type": "commonjs" }\n');

  for (const [format, outdir] of Object.entries({ esm, cjs })) {
    await esbuild.build({
      ...COMMON,
      entryPoints: SDK_ENTRY_POINTS.map((name) => `packages/sdk/src/${name}/index.ts`),
      outbase: "packages/sdk/src",
      outdir,
      format,
      platform: "neutral",
      plugins: [inlineWasm({ withBytes: true }), inlineWorkers()],
    });
  }
  for (const name of WASM_FILES) {
    writeFileSync(join(SDK_DIST, name), labelledWasm(join(ROOT, "wasm/prebuilt", name)).bytes);
  }
  cpSync(join(ROOT, "LICENSE"), join(ROOT, "packages/sdk/LICENSE"));
}

/** The licences of the packages that went into a bundle. */
function bundledLicences({ inputs }) {
  const packageOf = (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
  const folders = new Set(Object.keys(inputs).map(packageOf).filter(Boolean));
  const notice = (folder) => `${folder}\n\n${readFileSync(join(ROOT, folder, "LICENSE"), "utf8")}`;
  return [...folders].sort().map(notice).join("\n");
}

async function buildCli() {
  const outdir = join(ROOT_DIST, "cli");
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const { metafile } = await esbuild.build({
    ...COMMON,
    entryPoints: ["packages/cli/src/main.ts"],
    outdir,
    format: "esm",
    platform: "node",
    define: { ANONATTEST_VERSION: JSON.stringify(version) },
    // The CLI reaches the SDK through the root package's own exports, so the .wasm ships once.
    alias: { "@anonattest/sdk": "anonattest" },
    external: ["anonattest"],
    // Bundled CommonJS packages call require() for Node's modules.
    banner: {
      js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);',
    },
    metafile: true,
  });
  chmodSync(join(outdir, "main.js"), 0o755);
  writeFileSync(join(outdir, "BUNDLED-LICENSES.txt"), bundledLicences(metafile));
}

export async function build() {
  for (const folder of [SDK_DIST, ROOT_DIST]) rmSync(folder, { recursive: true, force: true });
  await buildSdk();
  cpSync(SDK_DIST, join(ROOT_DIST, "sdk"), { recursive: true });
  await buildCli();
}
