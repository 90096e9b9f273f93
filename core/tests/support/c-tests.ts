// The C programs that harness/harness.h describes, as tests of Vitest.

import { basename } from "node:path";
import { expect, test } from "vitest";
import { buildProgram, execute } from "./builds.ts";

/** Each build, with its `program` and the names of its `tests`. */
export const buildTestPrograms = (builds, target) =>
  Promise.all(
    builds.map(async (build) => {
      const program = await buildProgram(build, target);
      const { stdout } = await execute(program, ["--list"]);
      return { ...build, target: basename(program), program, tests: stdout.trim().split("\n") };
    }),
  );

/**
 * Adds a test for each name, for which `run(...names)` must succeed and print nothing but `stdout`.
 * One process runs them all, which spares starting anew and making the samples again. Only if it
 * fails is each run alone. Returns a way to the output of that process.
 */
export function testEach(names, run, stdout = "") {
  const expected = { stdout, stderr: "" };
  let sharedRun: Promise<unknown>;
  const runAll = () => (sharedRun ??= run(...names));

  test("all in one process", async () => {
    expect(await runAll()).toEqual(expected);
  });

  test.each(names)("%s", async (name) => {
    expect(await runAll().catch(() => run(name))).toEqual(expected);
  });
  return runAll;
}
