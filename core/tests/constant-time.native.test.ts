// Runs the C tests in constant_time/ under valgrind, on optimised builds of each curve.
// `npm run secrecy` runs them on every build.

import { describe, expect, test } from "vitest";
import { FP256BN_ONLY } from "../../wasm/modules.mjs";
import {
  buildProgram,
  buildsWith,
  EVERY_VALGRIND_BUILD,
  execute,
  hasTables,
  onBothCurves,
} from "./support/builds.ts";
import { buildTestPrograms, testEach } from "./support/c-tests.ts";
import { functionsThatDivide } from "./support/divisions.ts";
import { PLANTS, withPlantedLeaks } from "./support/planted.ts";
import { DECLARED, shortName, takesSecret } from "./support/secret-functions.ts";

const LEAKED = 99;
/** Chasing would translate the unrolled arithmetic again at each call. */
const VALGRIND_FLAGS = [
  "--quiet",
  `--error-exitcode=${LEAKED}`,
  "--vex-guest-chase=no",
  "--read-inline-info=no",
];
const REPORTS = {
  branch: "Conditional jump or move depends on uninitialised value",
  lookup: "Use of uninitialised value",
};
const PLANTED_TESTS = ["planted_branch", "planted_lookup"];

const watch = (program, names) => execute("valgrind", [...VALGRIND_FLAGS, program, ...names]);

async function reportOf(program, names) {
  const failure = await watch(program, names).catch((error) => error);
  expect(failure.code).toBe(LEAKED);
  return failure.stderr;
}

const chosen = (builds) => (process.env.ANONATTEST_EVERY_BUILD ? EVERY_VALGRIND_BUILD : builds);
const deviceBuilds = buildsWith("VALGRIND", onBothCurves("daa"));
const programs = [
  ...(await buildTestPrograms(chosen(onBothCurves("valgrind")), "constant_time_test")),
  ...(await buildTestPrograms(chosen(deviceBuilds), "daa_constant_time_test")),
];

/** EPID's program also has the CA's functions, and whatever else is of neither scheme. */
const secretFunctionsOf = (target) =>
  [...DECLARED.keys()]
    .filter(takesSecret)
    .filter((name) => name.startsWith("daa_") === target.includes("daa_"))
    .filter((name) => !(target.startsWith("bls12_381_") && FP256BN_ONLY.test(name)));

describe.concurrent.each(programs)("$target, $name", ({ target, program, tests, ...build }) => {
  const applies = (name) =>
    !PLANTED_TESTS.includes(name) && (hasTables(build) || !name.includes("long_sig_rl"));

  const runAll = testEach(
    tests.filter(applies),
    (...names) => watch(program, names),
    expect.stringMatching(/^(anonattest_\w+\n)+$/),
  );

  test("every public function that takes a secret was watched", async () => {
    const watched = new Set((await runAll()).stdout.trim().split("\n").map(shortName));
    expect(watched).toEqual(new Set(secretFunctionsOf(target)));
  });

  test("nothing divides but what handles lists", async () => {
    expect(await functionsThatDivide(program)).toEqual([]);
  });

  test("a branch and a lookup on a secret that the library derived are reported", async () => {
    const report = await reportOf(program, PLANTED_TESTS);
    for (const kind of Object.values(REPORTS)) expect(report).toContain(kind);
  });
});

test("a branch, a lookup and a division that are planted in the core are all found", async () => {
  const program = await buildProgram(withPlantedLeaks(deviceBuilds[0]), "constant_time_test");
  const report = await reportOf(program, ["creating_a_group_and_bulk_keys"]);
  for (const [leak, kind] of Object.entries(REPORTS)) {
    const file = PLANTS[leak].file.split("/").at(-1);
    expect(report).toMatch(new RegExp(`${kind}.*\n(.* (at|by) .*\n){0,3}.*\\(${file}:`));
  }
  expect(await functionsThatDivide(program)).toEqual(["fp_random"]);
});
