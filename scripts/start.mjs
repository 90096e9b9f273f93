// `npm start` runs the demo, and `npm start -- ARGS` the command line, after any set-up they need.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ROOT, whenMain } from "./run.mjs";
import { setUp } from "./setup.mjs";

await whenMain(import.meta.url, async () => {
  await setUp();
  const args = process.argv.length > 2 ? process.argv.slice(2) : ["demo"];
  // npm moves to the root, but the paths in ARGS are relative to where the user typed them.
  const options = { cwd: process.env.INIT_CWD, stdio: "inherit" };
  const { status } = spawnSync(
    process.execPath,
    [join(ROOT, "dist/cli/main.js"), ...args],
    options,
  );
  process.exitCode = status ?? 1;
});
