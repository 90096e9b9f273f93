// Runs the C tests in constant_time/ under valgrind, on optimised builds of each curve.

import { describe, expect, test } from "vitest";
import { buildsWith, execute, hasTables, onBothCurves } from "./support/builds.ts";
import { buildTestPrograms, testEach } from "./support/c-tests.ts";

const LEAKED = 99;
/** Chasing would translate the unrolled arithmetic again at each call. */
const VALGRIND_FLAGS = ["--quiet", `--error-exitcode=${LEAKED}`, "--vex-guest-chase=no"];
const PLANTED = {
  planted_branch: "Conditional jump or move depends on uninitialised value",
  planted_lookup: "Use of uninitialised value",
};

const programs = [
  ...(await buildTestPrograms(onBothCurves("valgrind"), "constant_time_test")),
  ...(await buildTestPrograms(
    buildsWith("VALGRIND", onBothCurves("daa")),
    "daa_constant_time_test",
  )),
];

describe.concurrent.each(programs)("$target, $name", ({ program, tests, ...build }) => {
  const applies = (name) =>
    !(name in PLANTED) && (hasTables(build) || !name.includes("long_sig_rl"));
  const names = tests.filter(applies);
  const watch = (...chosen) => execute("valgrind", [...VALGRIND_FLAGS, program, ...chosen]);

  testEach(names, watch);

  test.each(Object.entries(PLANTED))("%s is reported", async (name, report) => {
    const failure = await watch(name).catch((error) => error);
    expect(failure).toMatchObject({ code: LEAKED, stderr: expect.stringContaining(report) });
  });
});
