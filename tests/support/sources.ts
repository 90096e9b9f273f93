// The checkout's files, and slow checks whose outcome depends on nothing else.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "../../scripts/run.mjs";
import { CACHE } from "../../scripts/toolchain.mjs";
import { succeed } from "./processes.ts";

/** Committed or not. The patterns are git's. */
export function filesMatching(...patterns) {
  const listing = ["ls-files", "--cached", "--others", "--exclude-standard", "--", ...patterns];
  const files = succeed("git", listing, { cwd: ROOT })
    .split("\n")
    .filter((path) => path && existsSync(join(ROOT, path)));
  expect(files).not.toEqual([]);
  return files;
}

/**
 * As ccache does for the compiler, the returned function leaves out a check that has passed on the
 * very same input: these files, the pinned toolchain, and the `settings` of the call.
 */
export function checksOf(...patterns) {
  const digest = filesMatching(...patterns, "wasm/toolchain", "scripts")
    .reduce(
      (hash, path) => hash.update(`\0${path}\0`).update(readFileSync(join(ROOT, path))),
      createHash("sha256"),
    )
    .digest("hex");
  return async (settings, check) => {
    const input = JSON.stringify([digest, settings]).replaceAll(ROOT, "");
    const mark = join(CACHE, "passed", createHash("sha256").update(input).digest("hex"));
    if (existsSync(mark) && !process.env.CCACHE_DISABLE) return;
    await check();
    mkdirSync(dirname(mark), { recursive: true });
    writeFileSync(mark, "");
  };
}
