// A package's lines, by V8's coverage of its own suites. A file that is never loaded counts as
// missed, and so does what runs only in a worker or in another process.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runPackage, TO_STDERR } from "../../scripts/run.mjs";
import { setUp } from "../../scripts/setup.mjs";

/** These cost most, and run the same lines as others do: for longer, or on another database. */
const LEFT_OUT = [
  "**/*.native.test.ts",
  "**/endurance.test.ts",
  "**/{properties,long-lists}.test.ts",
];

export async function measurePackage(name) {
  await setUp();
  const folder = mkdtempSync(join(tmpdir(), "anonattest-coverage-"));
  const args = [
    ...["run", `packages/${name}/tests/`, "--config", "tests/coverage/vitest.config.mjs"],
    ...LEFT_OUT.map((pattern) => `--exclude=${pattern}`),
    `--coverage.include=packages/${name}/src/**/*.ts`,
    `--coverage.reportsDirectory=${folder}`,
  ];
  try {
    runPackage("vitest/vitest.mjs", args, { stdio: TO_STDERR });
    return { traces: [readFileSync(join(folder, "lcov.info"), "utf8")] };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
