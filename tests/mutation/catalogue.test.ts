// The catalogue keeps up with the code. `npm run mutate` does the mutating.

import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/run.mjs";
import { isCSuite } from "./c-runner.mjs";
import { locate, read, readCatalogue } from "./catalogue.mjs";

const mutants = readCatalogue();

test("each entry's text is in its file exactly once", () => {
  for (const mutant of mutants) expect.soft(() => locate(mutant)).not.toThrow();
});

test("no entry repeats another", () => {
  const repeats = mutants.filter((one) => mutants.find(({ id }) => id === one.id) !== one);
  expect(repeats.map(({ place }) => place)).toEqual([]);
});

test("each entry's test exists", () => {
  const folderOf = ({ suite }) => (isCSuite(suite) ? "core/tests/api" : dirname(suite));
  for (const folder of new Set(mutants.map(folderOf))) {
    const sources = readdirSync(join(ROOT, folder), { recursive: true })
      .filter((name) => /\.(c|ts)$/.test(name))
      .map((name) => read(join(folder, name)))
      .join();
    const lost = mutants.filter((one) => folderOf(one) === folder && !sources.includes(one.test));
    expect.soft(lost.map(({ place, test }) => `${place}: ${test}`)).toEqual([]);
  }
});
