import { describe, expect, test } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";
import { readPage } from "../../../tests/support/markdown.ts";
import { spawn, succeed } from "../../../tests/support/processes.ts";
import { buildFor, makeCalls, runScript } from "../../scripts/report/board.mjs";
import { modelledSign } from "../../scripts/report/cycles.mjs";
import { vector } from "../../scripts/report/inputs.mjs";
import { aligned, withTables } from "../../scripts/report/markdown.mjs";
import { FIGURES_FILE, figuresOf, PAGES } from "../../scripts/report/published.mjs";
import { tablesOf } from "../../scripts/report/tables.mjs";

const FIELDS = [
  "epidSign",
  "epidVerify",
  "onlineSign",
  "libraryBytes",
  "memberBytes",
  "stackBytes",
  "daaSign",
  "daaSignWithBasename",
  "daaVerify",
  "daaSignerBytes",
  "daaSignerStackBytes",
];
const LIMITS = {
  "cortex-m4": {
    epidSign: 20e6,
    epidVerify: 25e6,
    onlineSign: 25_000,
    libraryBytes: 22_000,
    memberBytes: 16_000,
    stackBytes: 10_000,
    daaSign: 6.5e6,
    daaSignerBytes: 10_000,
    daaSignerStackBytes: 3_000,
  },
  "cortex-m0plus": { epidSign: 175e6, stackBytes: 10_000 },
  rv32imac: { epidSign: 65e6, stackBytes: 10_000 },
};

const command = (flag) => [
  "npm",
  ["run", "--silent", "firmware:report", "--", flag],
  { cwd: ROOT },
];

const report = JSON.parse(succeed(...command("--json")));

describe.each(Object.entries(LIMITS))("%s", (core, limits) => {
  test.each(Object.entries(limits))("%s is at most %d", (field, limit) => {
    expect(report[core][field]).toBeLessThanOrEqual(limit);
  });

  test("every figure is a positive whole number", () => {
    for (const field of [...FIELDS, "contextBytes", "p256Bytes"]) {
      expect(report[core][field], field).toSatisfy((value) => Number.isInteger(value) && value > 0);
    }
  });

  test("the parts of a signature add up, and so do the sizes", () => {
    const { epidSign, presign, onlineSign, memberBytes, libraryBytes, everyFunctionBytes } =
      report[core];
    expect((presign + onlineSign) / epidSign).toBeCloseTo(1, 2);
    expect(memberBytes).toBeLessThan(libraryBytes);
    expect(libraryBytes).toBeLessThan(everyFunctionBytes);
  });

  test("DAA's work is in proportion to its multiplications in G1", () => {
    const { daaSign, daaSignWithBasename, daaProve, daaProveWithBasename } = report[core];
    const counts = [daaProve, daaSign, daaProveWithBasename, daaSignWithBasename];
    expect(counts.map((count) => Math.round((5 * count) / daaSign))).toEqual([3, 5, 5, 7]);
  });

  test("on BLS12-381, signing and verifying take at most 16 kB of stack", () => {
    const { stackBytes, daaStackBytes } = report[core]["bls12-381"];
    expect(Math.max(stackBytes, daaStackBytes)).toBeLessThanOrEqual(16_000);
  });

  test.each(["fp256bn", "bls12-381"])("on %s, the parts of a pairing add up", (curve) => {
    const { millerLoop, finalExponentiation, pairing } = report[core].operations[curve];
    const parts = millerLoop.instructions + finalExponentiation.instructions;
    expect(parts / pairing.instructions).toBeCloseTo(1, 3);
    for (const { flashBytes } of [millerLoop, finalExponentiation]) {
      expect(flashBytes).toBeLessThan(pairing.flashBytes);
    }
  });

  test("the build is a device's", () => {
    const switches = ["FIELD_WORD32", "MULTIPLES_COMPACT", "ACCELERATOR_NONE", "SHA256_ONLY"];
    expect(report[core].switches).toEqual(
      expect.arrayContaining(switches.map((name) => `ANONATTEST_${name}`)),
    );
  });
});

test("with the engine, a whole sign command is at most 20M modelled cycles", async () => {
  expect(await modelledSign("engine")).toSatisfy((cycles) => cycles > 0 && cycles <= 20e6);
});

test("on Cortex-M4 a pairing on BLS12-381 is at most 30M instructions", () => {
  const { instructions } = report["cortex-m4"].operations["bls12-381"].pairing;
  expect(instructions).toBeLessThanOrEqual(30e6);
});

const IF_STALE = "run: npm run firmware:report -- --write-docs";

test.each(Object.entries(PAGES))("%s holds today's figures", (path, makeTables) => {
  const page = readPage(path);
  for (const table of makeTables(report)) expect(page, IF_STALE).toContain(`\n${table}\n`);
});

test(`${FIGURES_FILE} holds today's figures`, () => {
  expect(JSON.parse(readPage(FIGURES_FILE)), IF_STALE).toEqual(figuresOf(report));
});

test("writing the docs replaces the report's tables and nothing else", () => {
  const [table] = tablesOf(report);
  const page = (text) => `Before\n\n| Other | x |\n|---|---|\n\n${text}\n\nAfter\n`;
  expect(withTables(page("| Figure | old |\n|---|---|\n| a | 1 |"), [table])).toBe(page(table));
});

test("a table for the terminal is in columns", () => {
  expect(aligned("| a | b |\n|---|---|\n| `long` | c |")).toBe("a     b\nlong  c");
});

test("an unknown flag is refused", () => {
  expect(spawn(...command("--jsn"))).toEqual({
    exit: 1,
    stdout: "",
    stderr: expect.stringContaining("hint: pass --json"),
  });
});

test("a call that fails gives no figure", async () => {
  const build = await buildFor("cortex-m4", "measure");
  const load = ["group_load", vector("odd/group-w-off-curve.group.bin"), undefined];
  await expect(makeCalls(build, { load })).rejects.toThrow("gave the result 0x807");
  await expect(runScript(build, "measure", ["no_such_call"])).rejects.toThrow("unknown call");
});
