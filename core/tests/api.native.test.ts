// Runs the C tests in api/, on the builds with sanitizers and checked bounds.

import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { buildsWith, execute } from "./support/builds.ts";
import { buildTestPrograms } from "./support/c-tests.ts";
import { RESULTS } from "./support/results.ts";

const programs = await buildTestPrograms(buildsWith("CHECKED"), "api_test");

describe.concurrent.each(programs)("$name", ({ program, tests }) => {
  test.each(tests)("%s", async (name) => {
    expect(await execute(program, [name])).toEqual({ stdout: "", stderr: "" });
  });
});

test("the C tests name every result code", () => {
  const folder = new URL("api/", import.meta.url);
  const sources = readdirSync(folder).map((name) => readFileSync(new URL(name, folder), "utf8"));
  const named = sources.join().match(/(?<=ANONATTEST_)\w+/g);
  // That one needs hardware: device-sim/tests/accelerators has it.
  const expected = Object.keys(RESULTS).filter((name) => name !== "ACCELERATOR_FAULT");
  expect(named).toEqual(expect.arrayContaining(expected));
});
