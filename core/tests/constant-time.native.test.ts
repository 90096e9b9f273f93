// Runs the C tests in constant_time/ under valgrind, on optimised builds.

import { describe, expect, test } from "vitest";
import { buildsWith, DAA_BUILDS, execute, hasTables } from "./support/builds.ts";
import { buildTestPrograms } from "./support/c-tests.ts";

const LEAKED = 99;
const SILENT = { stdout: "", stderr: "" };
/** Chasing would translate the unrolled arithmetic again at each call. */
const VALGRIND_FLAGS = ["--quiet", `--error-exitcode=${LEAKED}`, "--vex-guest-chase=no"];
const PLANTED = {
  planted_branch: "Conditional jump or move depends on uninitialised value",
  planted_lookup: "Use of uninitialised value",
};

const programs = [
  ...(await buildTestPrograms(buildsWith("VALGRIND"), "constant_time_test")),
  ...(await buildTestPrograms(buildsWith("VALGRIND", DAA_BUILDS), "daa_constant_time_test")),
];

describe.concurrent.each(programs)("$target, $name", ({ program, tests, ...build }) => {
  const applies = (name) =>
    !(name in PLANTED) && (hasTables(build) || !name.includes("long_sig_rl"));
  const names = tests.filter(applies);
  const watch = (...chosen) => execute("valgrind", [...VALGRIND_FLAGS, program, ...chosen]);

  // One process translates the code once. Only if it reports anything is each test run again alone.
  let sharedRun: ReturnType<typeof watch>;
  const watchAll = () => (sharedRun ??= watch(...names));

  test("all in one process leak nothing", async () => {
    expect(await watchAll()).toEqual(SILENT);
  });

  test.each(names)("%s leaks nothing", async (name) => {
    expect(await watchAll().catch(() => watch(name))).toEqual(SILENT);
  });

  test.each(Object.entries(PLANTED))("%s is reported", async (name, report) => {
    const failure = await watch(name).catch((error) => error);
    expect(failure).toMatchObject({ code: LEAKED, stderr: expect.stringContaining(report) });
  });
});
