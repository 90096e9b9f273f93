// Builds this crate with wasm-pack, to the same bytes on every machine.

import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ROOT, run, ScriptError, TO_STDERR } from "../../scripts/run.mjs";
import { rustEnv } from "../../scripts/toolchain.mjs";

/** The module, and the glue that wasm-bindgen writes for it: as they are kept, and as it names them. */
const BUILT_FILES = { "eta.wasm": "eta_bg.wasm", "eta.js": "eta.js", "eta.d.ts": "eta.d.ts" };
const LICENCES = "eta-licenses.txt";

export const ETA_FILES = [...Object.keys(BUILT_FILES), LICENCES];
export const WASM_TARGET = "--target=wasm32-unknown-unknown";
export const SIMD_FLAG = "-Ctarget-feature=+simd128";

const ask = (env, program, ...args) =>
  run(program, args, { env, stdio: ["ignore", "pipe", 2], encoding: "utf8" }).trim();

/** The crates from a registry. This also fetches them, so that the build can be offline. */
function fetchCrates(env) {
  const { packages } = JSON.parse(ask(env, "cargo", "metadata", "--locked", "--format-version=1"));
  return packages
    .filter(({ source }) => source !== null)
    .map(({ name, version, manifest_path }) => ({
      title: `${name} v${version}`,
      folder: dirname(manifest_path),
    }));
}

/** A panic names its source file, so each folder of sources gets a name that is no machine's. */
function remapFlags(env, crates) {
  const registries = new Set(crates.map(({ folder }) => dirname(folder)));
  // Of the prefixes that match, the last one counts.
  return [
    [resolve(ROOT), "."],
    [ask(env, "rustc", "--print=sysroot"), "rust"],
    ...[...registries].map((folder) => [folder, "crates"]),
  ].map(([from, to]) => `--remap-path-prefix=${from}=${to}`);
}

/** Those of the crates that are linked in. Where there is a choice, it is the MIT licence. */
function licences(env, crates) {
  const edges = ["--edges=normal,no-proc-macro", "--prefix=none", WASM_TARGET];
  const linked = ask(env, "cargo", "tree", "--locked", "-p=anonattest-eta-wasm", ...edges).split(
    "\n",
  );
  const notice = ({ title, folder }) => {
    const path = ["LICENSE-MIT", "LICENSE"].map((name) => join(folder, name)).find(existsSync);
    if (!path) throw new ScriptError(`${title} is linked in, but its licence was not found`);
    return `${title}\n\n${readFileSync(path, "utf8").replaceAll("\r", "").trim()}\n`;
  };
  const notices = crates.filter(({ title }) => linked.includes(title)).map(notice);
  return ["Rust's standard library, under Apache-2.0: see LICENSE\n", ...notices].join("\n");
}

/** Writes ETA_FILES into `folder`, and returns the path of the module. */
export function buildEta(folder, env = rustEnv()) {
  const crates = fetchCrates(env);
  const rustFlags = [SIMD_FLAG, ...remapFlags(env, crates)];
  const output = join(ROOT, "target/wasm-pack");
  const options = ["--mode", "no-install", "--target", "web", "--release", "--no-pack"];
  const paths = ["--out-name", "eta", "--out-dir", output, "wasm/eta"];
  run("wasm-pack", ["--quiet", "build", ...options, ...paths, "--", "--locked", "--offline"], {
    env: { ...env, CARGO_ENCODED_RUSTFLAGS: rustFlags.join("\x1f") },
    stdio: TO_STDERR,
  });
  mkdirSync(folder, { recursive: true });
  for (const [kept, built] of Object.entries(BUILT_FILES)) {
    copyFileSync(join(output, built), join(folder, kept));
  }
  writeFileSync(join(folder, LICENCES), licences(env, crates));
  return join(folder, "eta.wasm");
}
