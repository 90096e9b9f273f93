import { execFile, spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect } from "vitest";
import { ROOT } from "../../scripts/run.mjs";

export const CLI = join(ROOT, "dist/cli/main.js");

/**
 * The environment of a user's shell: without what an outer npm or Vitest added to ours, and with
 * nothing that names a real store or server.
 */
export const USER_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_|VITEST|ANONATTEST_(DATA|DATABASE|SERVER|ADMIN_TOKEN|MASTER_KEY)$|INIT_CWD$|NODE_ENV$)/.test(
        name,
      ),
  ),
);

/** For an npm that installs. The checkout's own install has already fetched these packages. */
export const REGISTRY_ENV = {
  ...USER_ENV,
  NODE_EXTRA_CA_CERTS: process.env.ANONATTEST_REGISTRY_CA_CERTS,
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
};

const scratchFolders = [];
afterAll(() => {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true });
});

/** A new folder outside the checkout, removed after the file's last test. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "anonattest-")));
  scratchFolders.push(folder);
  return folder;
}

export function spawn(program, args, options = {}) {
  const env = program === "npm" ? REGISTRY_ENV : USER_ENV;
  const result = spawnSync(program, args, { encoding: "utf8", env, ...options });
  if (result.error) throw result.error;
  return { exit: result.status, stdout: result.stdout, stderr: result.stderr };
}

/** Returns the standard output of a program that must exit 0. */
export function succeed(program, args, options) {
  const { exit, stdout, stderr } = spawn(program, args, options);
  expect(exit, `${program} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

export const anonattest = (args, options) => spawn(process.execPath, [CLI, ...args], options);

/** The same, for commands that run side by side. */
export function startAnonattest(args, options) {
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [CLI, ...args],
      { env: USER_ENV, ...options },
      (_, stdout, stderr) => resolve({ exit: child.exitCode, stdout, stderr }),
    );
  });
}

export const exampleOf = (...command) =>
  anonattest([...command, "--help"]).stdout.split("\nExample:\n")[1];

/** Runs shell commands that must succeed, in which `anonattest` is the built one. */
export function runExamples(cwd, script) {
  return succeed("sh", ["-ec", `anonattest() { "$NODE" "$CLI" "$@"; }\n${script}`], {
    cwd,
    env: { ...process.env, NODE: process.execPath, CLI },
  });
}

/** `{ "--msg": "a", "--json": true, "--ca": undefined }` as arguments. */
export function toArguments(flags) {
  return Object.entries(flags).flatMap(([flag, value]) => {
    if (value === undefined) return [];
    return value === true ? [flag] : [flag, value];
  });
}
