// A short seeded run of each libFuzzer program, which must also reach past the first checks.

import { describe, expect, test } from "vitest";
import { runFuzzer } from "./native.mjs";

const seed = Number(process.env.ANONATTEST_SEED ?? 1);

/** For each step, results of anonattest/result.h or of the firmware, or magnitudes, in hex. */
const TARGETS = {
  epid: {
    runs: { fp256bn: 400, "bls12-381": 200 },
    reaches: { signature: ["101", "104"], "verifying against a list": ["000"] },
  },
  daa: {
    runs: { fp256bn: 400, "bls12-381": 200 },
    reaches: { signature: ["810"], "verifying against a list": ["000"] },
  },
  fields: {
    runs: { fp256bn: 300, "bls12-381": 200 },
    reaches: { fqv_add: ["007"], fqv_mul_wide: ["009"], fq2_wide_add_xi: ["00F"] },
  },
  uart: {
    runs: { fp256bn: 600, "bls12-381": 200 },
    reaches: { "line errors": ["8001"], sign: ["000"], "DAA provision": ["000", "8005"] },
  },
};

describe.each(Object.entries(TARGETS))("%s", (target, { runs, reaches }) => {
  test.each(Object.keys(runs))("on %s", async (curve) => {
    const { executions, steps } = await runFuzzer(target, curve, { seed, runs: runs[curve] });
    expect(executions).toBeGreaterThanOrEqual(runs[curve]);
    for (const [step, outcomes] of Object.entries(reaches)) {
      expect(Object.keys(steps[step]), step).toEqual(expect.arrayContaining(outcomes));
    }
  });
});
