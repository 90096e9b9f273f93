// `npm start` serves the console with a sample, and `npm start -- ARGS` runs the command line, after
// any set-up they need. It runs in this process, so that every signal reaches it.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, whenMain } from "./run.mjs";
import { setUp } from "./setup.mjs";

const SAMPLE = ["serve", "--sample", "--data", join(ROOT, ".sample")];
const WATCH_MILLISECONDS = 200;

/** npm passes SIGTERM to the shell that it started, and some shells die without passing it on. */
function stopWithParent() {
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, "SIGTERM");
  }, WATCH_MILLISECONDS).unref();
}

await whenMain(import.meta.url, async () => {
  if (process.env.npm_lifecycle_event === "start") stopWithParent();
  await setUp();
  if (process.argv.length === 2) process.argv.push(...SAMPLE);
  // npm moves to the root, but the paths in ARGS are relative to where the user typed them.
  if (process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
  await import(pathToFileURL(join(ROOT, "dist/cli/main.js")));
});
