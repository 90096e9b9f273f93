// Builds this crate with wasm-pack, to the same bytes on every machine.

import { copyFileSync, mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ROOT, run, TO_STDERR } from "../../scripts/run.mjs";
import { rustEnv } from "../../scripts/toolchain.mjs";

/** The module, and the glue that wasm-bindgen writes for it: as they are kept, and as it names them. */
export const ETA_FILES = { "eta.wasm": "eta_bg.wasm", "eta.js": "eta.js", "eta.d.ts": "eta.d.ts" };

export const SIMD_FLAG = "-Ctarget-feature=+simd128";

/** A panic names its source file, so each folder of sources gets a name that is no machine's. */
function remapFlags(env) {
  const ask = (program, ...args) => run(program, args, { env, stdio: ["ignore", "pipe", 2] });
  // This also fetches the dependencies, so that the build can be offline.
  const { packages } = JSON.parse(ask("cargo", "metadata", "--locked", "--format-version=1"));
  const fetched = packages.filter(({ source }) => source !== null);
  const registries = new Set(fetched.map((one) => dirname(dirname(one.manifest_path))));
  // Of the prefixes that match, the last one counts.
  return [
    [resolve(ROOT), "."],
    [ask("rustc", "--print=sysroot").toString().trim(), "rust"],
    ...[...registries].map((folder) => [folder, "crates"]),
  ].map(([from, to]) => `--remap-path-prefix=${from}=${to}`);
}

/** Writes ETA_FILES into `folder`, and returns the path of the module. */
export function buildEta(folder) {
  const env = rustEnv();
  const output = join(ROOT, "target/wasm-pack");
  const options = ["--mode", "no-install", "--target", "web", "--release", "--no-pack"];
  const paths = ["--out-name", "eta", "--out-dir", output, "wasm/eta"];
  run("wasm-pack", ["--quiet", "build", ...options, ...paths, "--", "--locked", "--offline"], {
    env: { ...env, CARGO_ENCODED_RUSTFLAGS: [SIMD_FLAG, ...remapFlags(env)].join("\x1f") },
    stdio: TO_STDERR,
  });
  mkdirSync(folder, { recursive: true });
  for (const [kept, built] of Object.entries(ETA_FILES)) {
    copyFileSync(join(output, built), join(folder, kept));
  }
  return join(folder, "eta.wasm");
}
