// Runs the C tests of core/tests/api, on the shipped field and multiples, without sanitizers.

import { execFileSync, spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { ScriptError } from "../../scripts/run.mjs";
import { importFromCopy } from "./scratch.mjs";

const TARGETS = { epid: "api_test", daa: "daa_api_test" };
const PREFIXES = { fp256bn: "", bls12_381: "bls12_381_" };
const PATIENCE_MILLISECONDS = 120_000;

const CONFIGURE = [
  "cmake",
  "-Score",
  "-DCMAKE_C_COMPILER=gcc",
  "-DCMAKE_BUILD_TYPE=None",
  "-DCMAKE_C_FLAGS=-O1 -w",
  "-DANONATTEST_FIELD=simd128",
  "-DANONATTEST_MULTIPLES=tables",
  "-DANONATTEST_BUILD_TESTS=ON",
];

export const isCSuite = (suite) => suite.split("/")[0] in TARGETS;

/** "epid" is both curves' programs, and "epid/fp256bn" is one. */
function targetsOf(suite) {
  const [scheme, curve] = suite.split("/");
  const curves = curve ? [curve] : Object.keys(PREFIXES);
  return curves.map((name) => PREFIXES[name] + TARGETS[scheme]);
}

export async function startCRunner(mutants) {
  const { buildTarget } = await importFromCopy("scripts/cmake.mjs");
  const programs = {};
  for (const target of new Set(mutants.flatMap(({ suite }) => targetsOf(suite)))) {
    const folder = await buildTarget(resolve("core/build/mutation"), CONFIGURE, target);
    const path = join(folder, "tests", target);
    programs[target] = { path, tests: String(execFileSync(path, ["--list"])).split("\n") };
  }

  function fails({ path }, test) {
    const { error, status } = spawnSync(path, [test], { timeout: PATIENCE_MILLISECONDS });
    if (error) throw new ScriptError(`${test} did not end: ${error.message}`);
    return status !== 0;
  }

  return {
    /** One outcome for each curve that has the test. */
    run: ({ suite, test }) =>
      targetsOf(suite)
        .filter((target) => programs[target].tests.includes(test))
        .map((target) => ({ name: `${target} ${test}`, failed: fails(programs[target], test) })),
    close() {},
  };
}
