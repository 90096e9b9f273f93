import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";
import { ENGINE, PKA } from "../../src/simulator/accelerators/registers.ts";

test.each([
  ["engine", ENGINE],
  ["pka", PKA],
])("the %s driver and its model have the same register map", (name, model) => {
  const path = join(ROOT, `core/src/field/word32/accelerator/${name}_registers.h`);
  const pattern = /^#define (?:ANONATTEST_)?(?:ENGINE|PKA)_(\w+) (\S+)/gm;
  const definitions = [...readFileSync(path, "utf8").matchAll(pattern)];
  const driver = definitions.map(([, key, value]) => [key, Number(value.replace(/U$/, ""))]);
  expect(driver.length).toBeGreaterThan(15);
  expect(model).toMatchObject(Object.fromEntries(driver));
});
