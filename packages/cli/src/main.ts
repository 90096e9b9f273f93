#!/usr/bin/env node
import { Failure, reportFailure, systemCause } from "./failure.js";
import { run } from "./program.js";

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head -1` may leave early, which must not change the verdict's exit code.
  if (error.code === "EPIPE") return;
  const cause = `cannot write to standard output: ${systemCause(error)}`;
  process.exit(reportFailure(new Failure("unwritable", cause, "check where it is redirected")));
});

// A diagnostic that cannot be written has nowhere to be reported, and must not change the exit code.
process.stderr.on("error", () => {});

await run(process.argv.slice(2));
