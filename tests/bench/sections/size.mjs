import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT } from "../../../scripts/run.mjs";

const FILES = [
  ...["epid", "daa"].flatMap((scheme) => [
    `wasm/prebuilt/${scheme}-fp256bn.wasm`,
    `packages/sdk/dist/esm/${scheme}/index.js`,
    `wasm/prebuilt/${scheme}-bls12-381.wasm`,
  ]),
  "wasm/prebuilt/eta.wasm",
  "packages/eta/dist/esm/index.js",
];

export const title = "Size in bytes (the JavaScript includes the .wasm)";

export function run() {
  return FILES.map((file) => {
    const bytes = readFileSync(join(ROOT, file));
    return { file, raw: bytes.length, gzipped: gzipSync(bytes, { level: 9 }).length };
  });
}
