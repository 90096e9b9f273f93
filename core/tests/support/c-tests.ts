// The C programs that harness/harness.h describes, as tests of Vitest.

import { buildProgram, execute } from "./builds.ts";

/** Each build, with its `program` and the names of its `tests`. */
export const buildTestPrograms = (builds, target) =>
  Promise.all(
    builds.map(async (build) => {
      const program = await buildProgram(build, target);
      const { stdout } = await execute(program, ["--list"]);
      return { ...build, target, program, tests: stdout.trim().split("\n") };
    }),
  );
