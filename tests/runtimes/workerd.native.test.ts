import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { beforeAll, expect, test } from "vitest";
import { codeBlocks } from "../support/markdown.ts";
import { succeed } from "../support/processes.ts";
import { group, message, vector } from "../support/vectors.ts";
import { installApp, success, unavailable } from "./app.ts";

const { default: workerd, compatibilityDate } = createRequire(import.meta.url)("workerd");

let cwd: string;
beforeAll(() => {
  cwd = installApp();
});

/** Runs a worker's `test` handler, and returns the lines of JSON that it logs. */
function runInWorkerd(entryPoint, date, modules) {
  // As edge tooling does: one script, and beside it each imported .wasm as a module of its own.
  buildSync({
    absWorkingDir: cwd,
    entryPoints: [entryPoint],
    outfile: "edge/main.js",
    bundle: true,
    format: "esm",
    loader: { ".wasm": "copy" },
    assetNames: "[name]",
  });
  const moduleOf = (name) => `(name = "${name}.wasm", wasm = embed "edge/${name}.wasm")`;
  const config = `
    using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (
      compatibilityDate = "${date}",
      modules = [
        (name = "main.js", esModule = embed "edge/main.js"),
        ${modules.map(moduleOf).join(", ")}
      ],
    ))]);`;
  writeFileSync(join(cwd, "config.capnp"), config);
  const output = succeed(workerd, ["test", "config.capnp"], { cwd, timeout: 120_000 });
  return output.match(/^\{.*/gm).map((line) => JSON.parse(line));
}

// The two dates differ in how much of Node's API the runtime imitates.
test.each(["2024-01-01", compatibilityDate])(
  "workerd, as of %s, needs provideWasm and then verifies on the calling thread",
  (date) => {
    const reports = runInWorkerd("edge.mjs", date, [
      "epid-fp256bn",
      "daa-fp256bn",
      "epid-bls12-381",
      "daa-bls12-381",
    ]);
    expect(reports).toEqual([unavailable(/blocked.*provideWasm/), success(0)]);
  },
);

test("workerd runs the example of docs/runtimes.md", () => {
  const files = [group, vector("sigs/sha256-plain-random-base.bin"), message];
  const call = `isGenuine(${files.map((bytes) => `Uint8Array.of(${bytes})`)})`;
  const handler = `export default {
    async test() { console.log(JSON.stringify({ isGenuine: await ${call} })); },
  };`;
  writeFileSync(join(cwd, "manual.ts"), codeBlocks("docs/runtimes.md", "ts") + handler);
  expect(runInWorkerd("manual.ts", compatibilityDate, ["epid-fp256bn"])).toEqual([
    { isGenuine: true },
  ]);
});
