import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { succeed } from "../../../tests/support/processes.ts";

const SCRIPT = fileURLToPath(new URL("endurance.mjs", import.meta.url));
const MIB = 1 << 20;

/** The JavaScript heap, array buffers and the module's memory together. */
function expectFlat(workload, ceiling) {
  const { counts, bytes } = JSON.parse(
    succeed(process.execPath, ["--expose-gc", SCRIPT, workload]),
  );
  expect(bytes.at(-1) - bytes[0]).toBeLessThan(MIB / 2);
  expect(Math.max(...bytes)).toBeLessThan(ceiling);
  return counts;
}

test("memory is flat over 100,000 good, bad and throwing calls", () => {
  const counts = expectFlat("calls", 16 * MIB);
  expect(Object.values(counts).reduce((sum, count) => sum + count)).toBe(100_000);
  expect(Object.keys(counts).sort()).toEqual([
    "360",
    "TypeError",
    "basename-reserved",
    "challenge-mismatch",
    "file-size",
    "malformed",
    "signature-encoding",
    "valid",
  ]);
});

test("memory is flat over 10,000 verifiers created and dropped", () => {
  expect(expectFlat("verifiers", 16 * MIB)).toEqual({ created: 9000, valid: 1000 });
});

test("1,000 groups can be live at once", () => {
  expect(expectFlat("groups", 64 * MIB)).toEqual({ valid: 5000 });
});
