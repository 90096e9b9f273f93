import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/run.mjs";
import { generatedFiles } from "../scripts/constants.mjs";

test("the generated headers are current", () => {
  for (const { path, text } of generatedFiles()) {
    expect(readFileSync(path, "utf8"), "run: node core/scripts/constants.mjs").toBe(text);
  }
});

test("the generator accounts for every file in a folder named generated", () => {
  const sources = join(ROOT, "core/src");
  const present = readdirSync(sources, { recursive: true })
    .filter((path) => basename(dirname(path)) === "generated")
    .map((path) => join(sources, path));
  expect(present.sort()).toEqual(
    generatedFiles()
      .map(({ path }) => path)
      .sort(),
  );
});
