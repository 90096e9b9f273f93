import { METHODS } from "../src/timing.ts";

/** Time passes only when it is spent, or by a hair at each reading. It shows in steps of `stepMs`. */
export function fakeClock(stepMs = 0.001) {
  let time = 0;
  return {
    method: METHODS.full,
    stepMs,
    now() {
      time += stepMs / 1e4;
      return Math.floor(time / stepMs) * stepMs;
    },
    spend(milliseconds) {
      time += milliseconds;
    },
  };
}

export const measured = (operation, medianMs, more = {}) => ({
  ...{ section: "epid", curve: "fp256bn", operation, name: operation, detail: "" },
  ...{ status: "measured", medianMs, lowerQuartileMs: medianMs, upperQuartileMs: medianMs },
  ...{ batches: 5, calls: 50, ...more },
});
