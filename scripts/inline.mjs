// esbuild plugins that put the .wasm files and the workers' scripts inside the SDK's bundles.
// No way of referring to a separate file, unless it is a script, works in every bundler without
// configuration.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import * as esbuild from "esbuild";

/**
 * The file as it ships: with an empty custom section, named after the file and its digest, by
 * which `provideWasm` knows a compiled module for the right one.
 */
export function labelledWasm(path) {
  const bytes = readFileSync(path);
  const id = `${basename(path)}@${createHash("sha256").update(bytes).digest("hex").slice(0, 16)}`;
  // The section's kind, its size and the size of its name. Sizes below 128 take one byte.
  const header = Uint8Array.of(0, id.length + 1, id.length);
  return { id, bytes: Buffer.concat([bytes, header, Buffer.from(id)]) };
}

/** Writes the script that a lazy import of this .wasm loads, beside the bundle that imports it. */
function writeLazyScript(path, importer, { absWorkingDir, outbase, outdir, format }) {
  const folder = join(outdir, relative(join(absWorkingDir, outbase), dirname(importer)));
  const text = JSON.stringify(labelledWasm(path).bytes.toString("base64"));
  const start = format === "cjs" ? "exports.base64" : "export const base64";
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, lazyScriptOf(path)), `${start} = ${text};\n`);
}

const lazyScriptOf = (path) => `${basename(path, ".wasm")}-wasm.js`;

/**
 * `import wasm from "x.wasm"` gives `{ id, base64 }`. With "x.wasm?lazy", from a file beside the
 * entry point, `base64` is a function that imports the text from a script of its own.
 */
export function inlineWasm({ withBytes }) {
  return {
    name: "inline-wasm",
    setup(build) {
      build.onResolve({ filter: /\.wasm\?lazy$/ }, ({ path, resolveDir, importer }) => ({
        path: join(resolveDir, path.replace(/\?lazy$/, "")),
        pluginData: { lazilyFrom: importer },
      }));
      build.onResolve({ filter: /-wasm\.js$/ }, ({ path }) => ({ path, external: true }));
      build.onLoad({ filter: /\.wasm$/ }, ({ path, pluginData }) => {
        const { id, bytes } = labelledWasm(path);
        if (withBytes && pluginData) {
          writeLazyScript(path, pluginData.lazilyFrom, build.initialOptions);
          const load = `async () => (await import("./${lazyScriptOf(path)}")).base64`;
          return { contents: `export default { id: "${id}", base64: ${load} };` };
        }
        const wasm = { id, base64: withBytes ? bytes.toString("base64") : "" };
        return { contents: `export default ${JSON.stringify(wasm)};` };
      });
    },
  };
}

/** `import source from "./x.js?worker"` gives x.ts as one script. It is sent its module compiled. */
export function inlineWorkers() {
  return {
    name: "inline-workers",
    setup(build) {
      const { absWorkingDir, target } = build.initialOptions;
      build.onResolve({ filter: /\?worker$/ }, ({ path, resolveDir }) => ({
        path: relative(absWorkingDir, join(resolveDir, path.replace(/\.js\?worker$/, ".ts"))),
        namespace: "worker",
      }));
      build.onLoad({ filter: /./, namespace: "worker" }, async ({ path }) => {
        const { outputFiles } = await esbuild.build({
          absWorkingDir,
          target,
          entryPoints: [path],
          bundle: true,
          minify: true,
          format: "iife",
          platform: "neutral",
          plugins: [inlineWasm({ withBytes: false })],
          write: false,
        });
        return { contents: outputFiles[0].text, loader: "text" };
      });
    },
  };
}
