// Runs the C tests in api/, on the builds with sanitizers and checked bounds. DAA's also run
// on the firmware's configuration.

import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { buildsWith, DAA_BUILDS, execute } from "./support/builds.ts";
import { buildTestPrograms } from "./support/c-tests.ts";
import { RESULTS } from "./support/results.ts";

const nativeDaaBuilds = DAA_BUILDS.filter(({ compiler }) => compiler !== "emcc");
const programs = [
  ...(await buildTestPrograms(buildsWith("CHECKED"), "api_test")),
  ...(await buildTestPrograms(nativeDaaBuilds, "daa_api_test")),
];

describe.concurrent.each(programs)("$target, $name", ({ program, tests }) => {
  test.each(tests)("%s", async (name) => {
    expect(await execute(program, [name])).toEqual({ stdout: "", stderr: "" });
  });
});

test("the C tests name every result code", () => {
  const folder = new URL("api/", import.meta.url);
  const sources = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".c"))
    .map((name) => readFileSync(new URL(name, folder), "utf8"));
  const named = sources.join().match(/(?<=ANONATTEST_)\w+/g);
  expect(named).toEqual(expect.arrayContaining(Object.keys(RESULTS)));
});
