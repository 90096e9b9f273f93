import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { version } from "../../../package.json";
import {
  anonattest,
  CLI,
  exampleOf,
  runExamples,
  scratchFolder,
  spawn,
} from "../../../tests/support/processes.ts";

/** On a busy machine, the time of an entry may be lost in noise. Nothing else may be missing. */
const faultsOf = (results) =>
  results.filter(({ status, reason }) => status !== "measured" && !/too busy/.test(reason));

const NARROW_RUN = ["bench", "--quick", "--curve", "fp256bn", "--scheme", "daa"];

test("a quick run checks every operation on both curves, and keeps both files", () => {
  const out = scratchFolder();
  const args = ["bench", "--quick", "--delay", "1.5s", "--name", "=Pi\u001b[2J", "--out", out];
  const { exit, stdout, stderr } = anonattest(args);
  expect({ exit, stderr }).toEqual({ exit: 0, stderr: "" });
  expect(stdout).toMatch(/^=Pi\\u\{1b\}\[2J\n/);
  expect(stdout).toMatch(
    /\n {2}Pairing +FP256BN +[\d.]+ [µm]?s ±\S+ +█+\S? +[a-z-]+\n +BLS12-381 /,
  );
  expect(stdout).toContain("The longest SigRL within 1500 ms");

  const report = JSON.parse(readFileSync(join(out, "bench.json"), "utf8"));
  expect(report).toMatchObject({ version: 1, anonattest: version, quick: true, complete: true });
  expect(report.device.description).toContain(`Node ${process.versions.node}`);
  expect(faultsOf(report.results)).toEqual([]);
  expect(report.results).toHaveLength(2 * (8 + 6 + 7) + 11);
  const manual = readFileSync(new URL("../../../docs/bench.md", import.meta.url), "utf8");
  for (const { operation } of report.results) expect(manual).toContain(`\`${operation}\``);

  const rows = readFileSync(join(out, "bench.csv"), "utf8").trim().split("\r\n");
  expect(rows).toHaveLength(1 + report.results.length);
  expect(rows[1]).toContain(`"'=Pi`);
  expect(anonattest(args)).toMatchObject({ exit: 64, stdout: "" });
});

test("the example runs, on the curve and scheme that it names", () => {
  const chart = runExamples(scratchFolder(), exampleOf("bench"));
  expect(chart).toMatch(/\nEPID\n {2}Sign +BLS12-381 /);
  expect(chart).not.toMatch(/FP256BN|DAA/);
});

test("without WebAssembly, it says so and times the platform", () => {
  const flags = ["--import", "data:text/javascript,delete globalThis.WebAssembly"];
  const { exit, stdout } = spawn(process.execPath, [...flags, CLI, ...NARROW_RUN, "--csv"]);
  expect(exit).toBe(0);
  expect(stdout).toMatch(/\n"daa","fp256bn","sign","Sign","skipped",.*no WebAssembly/);
  expect(stdout).toMatch(/\n"primitives","fp256bn","pairing","Pairing","skipped",/);
  expect(stdout).toMatch(/\n"platform",,"aes-128",[^,]+,"measured",/);
});

test("Ctrl-C gives the results so far", () => {
  // The signal comes at the first call of WebCrypto.
  const preload = join(scratchFolder(), "interrupt.mjs");
  writeFileSync(
    preload,
    `const { subtle } = crypto;
     subtle.generateKey = (...args) => {
       delete subtle.generateKey;
       process.kill(process.pid, "SIGINT");
       return subtle.generateKey(...args);
     };`,
  );
  const run = spawn(process.execPath, ["--import", preload, CLI, ...NARROW_RUN, "--json"]);
  expect(run).toMatchObject({ exit: 130, stderr: expect.stringContaining("was stopped") });
  const { complete, results } = JSON.parse(run.stdout);
  expect(complete).toBe(false);
  expect(results.at(-1).operation).toMatch(/^rsa/);
});

test.each([
  ["--delay 250", "such as 250ms"],
  ["--curve bn254", "fp256bn or bls12-381"],
  ["--json --csv", "cannot be used with"],
])("%s is wrong usage", (flags, hint) => {
  const stderr = expect.stringContaining(hint);
  expect(anonattest(["bench", ...flags.split(" ")])).toEqual({ exit: 64, stdout: "", stderr });
});
