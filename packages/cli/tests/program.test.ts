import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { version } from "../../../package.json";
import {
  anonattest,
  CLI,
  exampleOf,
  runExamples,
  scratchFolder,
} from "../../../tests/support/processes.ts";

test("the demo shows each verdict, and the refusal", () => {
  const rows = [...anonattest(["demo"]).stdout.matchAll(/^ {3}\w+ +([a-z-]+)/gm)].map(
    ([, outcome]) => outcome,
  );
  expect(rows).toEqual([
    ...["joined", "joined", "joined"],
    ...["valid", "valid", "valid"],
    ...["valid", "revoked-key", "valid"],
    ...["valid", "revoked-key", "refuses"],
  ]);
});

test("the demo's keys are private, and never overwritten", () => {
  const folder = scratchFolder();
  expect(anonattest(["demo", "--out", folder]).exit).toBe(0);
  const keys = readdirSync(folder)
    .filter((name) => /[.-]key\b/.test(name))
    .map((name) => join(folder, name));
  expect(keys.map((path) => statSync(path).mode & 0o777)).toEqual(Array(4).fill(0o600));
  const before = keys.map((path) => readFileSync(path));
  expect(anonattest(["demo", "--out", folder])).toMatchObject({ exit: 64, stdout: "" });
  expect(keys.map((path) => readFileSync(path))).toEqual(before);
});

test("the example that ends each help text runs", () => {
  expect(runExamples(scratchFolder(), exampleOf())).toContain("\nvalid\n");

  const parent = scratchFolder();
  runExamples(parent, exampleOf("demo"));
  const cwd = join(parent, "demo");
  expect(runExamples(cwd, exampleOf("sign") + exampleOf("verify"))).toMatch(/^valid\n/);
  expect(runExamples(cwd, exampleOf("signmsg") + exampleOf("verifysig"))).toMatch(/^valid\n/);
  expect(runExamples(cwd, exampleOf("inspect"))).toMatch(/^a SigRL\n/);
  const sign = "anonattest sign --group pubkey.bin --key thermostat.key --basename shop.example";
  runExamples(cwd, `${sign} --msg hello --out monday.sig; ${sign} --msg again --out friday.sig`);
  expect(runExamples(cwd, exampleOf("link"))).toMatch(/^linked\n/);
});

test("no command, or an unknown one, is wrong usage", () => {
  expect(anonattest([])).toMatchObject({ exit: 64, stderr: expect.stringContaining("Usage:") });
  expect(anonattest(["verfy"])).toMatchObject({
    exit: 64,
    stderr: expect.stringContaining("verify"),
  });
});

test("--version prints the package's", () => {
  expect(anonattest(["--version"])).toMatchObject({ exit: 0, stdout: `${version}\n` });
});

test("the simulator and ECC-DAA are loaded only on demand", () => {
  const imports = [...readFileSync(CLI, "utf8").matchAll(/^import .*"(anonattest.*)";$/gm)];
  expect(new Set(imports.map(([, specifier]) => specifier))).toEqual(new Set(["anonattest/epid"]));
  expect(readFileSync(CLI, "utf8")).not.toContain("rp2040js");
});

test("the eta-T pairing is loaded only when one of its commands runs", () => {
  const chunks = readdirSync(dirname(CLI)).map((name) => readFileSync(join(dirname(CLI), name)));
  const imports = chunks.join("").match(/(import\(|from |import )"anonattest\/eta"/g);
  expect(new Set(imports)).toEqual(new Set(['import("anonattest/eta"']));
});
