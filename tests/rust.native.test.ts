// All that needs cargo. Clones share one target folder, so that dependencies are compiled once.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { whileLocked } from "../scripts/lock.mjs";
import { ROOT } from "../scripts/run.mjs";
import { CACHE, installPrefix, rustEnv } from "../scripts/toolchain.mjs";
import { PREBUILT } from "../wasm/build.mjs";
import { buildEta, ETA_FILES, SIMD_FLAG, WASM_TARGET } from "../wasm/eta/build.mjs";
import { REGISTRY_ENV, scratchFolder, succeed } from "./support/processes.ts";
import { checksOf } from "./support/sources.ts";

const target = process.env.CCACHE_DISABLE
  ? scratchFolder()
  : join(CACHE, `target-${basename(installPrefix("rust"))}`);
const env = {
  ...REGISTRY_ENV,
  PATH: rustEnv().PATH,
  CARGO_TARGET_DIR: join(target, "cargo"),
  CARGO_INCREMENTAL: "0",
  CARGO_TERM_QUIET: "true",
};

const cargo = (args, variables = {}) =>
  succeed("cargo", args, { cwd: ROOT, env: { ...env, ...variables } });

/**
 * Cargo judges a source by its time, and so could take another clone's build for ours. So our own
 * crates are first removed from the part of the folder that these flags choose.
 */
function afresh(flags, action) {
  mkdirSync(target, { recursive: true });
  return whileLocked(join(target, "lock"), () => {
    cargo(["clean", "--workspace", "--locked", ...flags]);
    action();
  });
}

const unlessPassed = checksOf(
  ...["Cargo.*", "core/eta", "wasm/eta", "wasm/prebuilt/eta*"],
  ...["tests/rust.native.test.ts", "tests/vectors/eta-t.json"],
);

test("all Rust is formatted", () => {
  cargo(["fmt", "--all", "--check"]);
});

test.each([
  ["natively", [], ""],
  ["for WebAssembly with simd128", [WASM_TARGET], SIMD_FLAG],
])("clippy finds nothing %s", (name, flags, RUSTFLAGS) =>
  unlessPassed(name, () =>
    afresh(flags, () => {
      const everything = ["--workspace", "--all-targets", "--locked"];
      cargo(["clippy", ...everything, ...flags, "--", "-Dwarnings"], { RUSTFLAGS });
    }),
  ),
);

test("core/eta passes its tests", () =>
  unlessPassed(["tests", process.env.ANONATTEST_SEED], () =>
    afresh([], () => {
      expect(cargo(["test", "--package=anonattest-eta", "--locked"])).toMatch(
        /ok\. [1-9]\d+ passed/,
      );
    }),
  ));

test("eta.wasm and its glue are what the sources build", () =>
  unlessPassed("eta.wasm", () =>
    afresh([WASM_TARGET, "--release"], () => {
      const folder = scratchFolder();
      buildEta(folder, env);
      const digestOf = (path) => createHash("sha256").update(readFileSync(path)).digest("hex");
      const digestsIn = (base) => ETA_FILES.map((name) => `${name} ${digestOf(join(base, name))}`);
      expect(digestsIn(PREBUILT), "run: npm run build:wasm -- eta").toEqual(digestsIn(folder));
    }),
  ));
