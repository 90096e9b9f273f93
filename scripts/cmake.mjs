// Building with the pinned CMake and Ninja, in folders that later runs reuse.

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { promisify } from "node:util";
import { whileLocked } from "./lock.mjs";
import { ROOT } from "./run.mjs";
import { CACHE, installPrefix, toolchainEnv } from "./toolchain.mjs";

/**
 * A value for CMAKE_C_COMPILER_LAUNCHER, with which clones share their objects. Paths under `base`
 * count as relative, so it holds both the sources and the build folder.
 */
export function compilerCache(base = ROOT) {
  return [
    join(installPrefix("ccache"), "bin/ccache"),
    `cache_dir=${join(CACHE, "objects")}`,
    "max_size=1G",
    `base_dir=${base}`,
    "hash_dir=false",
    // Direct mode would miss a new header that hides an old one.
    "direct_mode=false",
    // Some warnings depend on comments.
    "keep_comments_cpp=true",
    // ccache knows a compiler by the size and time of its driver, and emcc's is only a script.
    `namespace=${basename(installPrefix("compilers"))}`,
  ].join(";");
}

/** Runs a program with the pinned toolchain on its path, and rejects unless it succeeds. */
export async function execute(program, args) {
  try {
    return await promisify(execFile)(program, args, { env: toolchainEnv(), maxBuffer: 1 << 26 });
  } catch (error) {
    error.message += error.stdout;
    throw error;
  }
}

/**
 * Brings a target up to date, and returns its build folder: `stem` and a digest of the command that
 * configures it. Several processes may ask for the same folder at once.
 */
export async function buildTarget(stem, [program, ...args], target, { isCached = true } = {}) {
  if (isCached) args.push(`-DCMAKE_C_COMPILER_LAUNCHER=${compilerCache()}`);
  const compilers = toolchainEnv().PATH.split(delimiter)[0];
  const digest = createHash("sha256").update([stem, compilers, ...args].join());
  const folder = `${stem}-${digest.digest("hex").slice(0, 8)}`;
  mkdirSync(folder, { recursive: true });
  await whileLocked(join(folder, "lock"), async () => {
    if (!existsSync(join(folder, "build.ninja"))) {
      await execute(program, [...args, "-GNinja", "-B", folder]);
    }
    await execute("ninja", ["-C", folder, target]);
  });
  return folder;
}
