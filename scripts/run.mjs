// Running other programs. The set-up depends on this file, so it imports Node's own modules only.

import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** For `stdio`: progress goes to standard error, which leaves standard output to results. */
export const TO_STDERR = ["ignore", 2, 2];

/** A failure that its message explains in full. */
export class ScriptError extends Error {}

/** Runs a program in the repository's root, and throws unless it succeeds. */
export function run(program, args, options = {}) {
  const result = spawnSync(program, args, { cwd: ROOT, stdio: "inherit", ...options });
  if (result.status !== 0) {
    const cause = result.error?.message ?? result.signal ?? `exit code ${result.status}`;
    throw new ScriptError(`${[program, ...args].join(" ")} failed (${cause})`);
  }
  return result.stdout;
}

/** Runs a script of an installed package, such as "vitest/vitest.mjs", with this Node. */
export function runPackage(script, args, options) {
  return run(process.execPath, [join(ROOT, "node_modules", script), ...args], options);
}

export function findOnPath(program) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, program)).find(existsSync);
}

export const isOnPath = (program) => findOnPath(program) !== undefined;

/** Calls `main` if the module at `url` is the one that Node was started with. */
export async function whenMain(url, main) {
  const started = process.argv[1] ?? "";
  if (!existsSync(started) || realpathSync(started) !== fileURLToPath(url)) return;
  try {
    await main();
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    console.error(`error: ${error.message}`);
    process.exitCode = 1;
  }
}
