// Runs the C tests in api/ on each curve, with sanitizers and checked bounds. All but EPID's on
// FP256BN, which have two such builds, also run on the firmware's configuration.

import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { execute, onBothCurves } from "./support/builds.ts";
import { buildTestPrograms, testEach } from "./support/c-tests.ts";
import { RESULTS } from "./support/results.ts";

const programs = [
  ...(await buildTestPrograms(onBothCurves("api"), "api_test")),
  ...(await buildTestPrograms(onBothCurves("daa"), "daa_api_test")),
];

describe.each(programs)("$target, $name", ({ program, tests }) => {
  testEach(tests, (...names) => execute(program, names));
});

test("the C tests name every result code", () => {
  const folder = new URL("api/", import.meta.url);
  const sources = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".c"))
    .map((name) => readFileSync(new URL(name, folder), "utf8"));
  const named = sources.join().match(/(?<=ANONATTEST_)\w+/g);
  expect(named).toEqual(expect.arrayContaining(Object.keys(RESULTS)));
});
