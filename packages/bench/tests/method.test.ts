// The method, with a clock that the tests move.

import { describe, expect, test } from "vitest";
import { Unavailable } from "../src/benchmark.ts";
import { runInTurn } from "../src/runner.ts";
import { METHODS, stepOf, time } from "../src/timing.ts";
import { fakeClock } from "./support.ts";

describe("timing", () => {
  test.each([0.005, 0.1, 1, 16.67, 100])(
    "is within 5%% on a clock that steps by %f ms",
    async (step) => {
      const clock = fakeClock(step);
      expect(stepOf(clock.now)).toBeCloseTo(step);
      const { timing } = await time(() => clock.spend(0.37), clock);
      expect(Math.abs(timing.medianMs / 0.37 - 1)).toBeLessThan(0.05);
    },
  );

  test("refuses a clock that stands still", () => {
    expect(() => stepOf(() => 7)).toThrow("clock stands still");
  });

  test("leaves out a slow start, and a stall", async () => {
    const clock = fakeClock();
    let calls = 0;
    const costOf = (call) => (call < 10 ? 10 : call === 100 ? 500 : 1);
    const { timing, last } = await time(() => clock.spend(costOf(calls++)) ?? calls, clock);
    expect(timing.medianMs).toBeCloseTo(1);
    expect(timing.upperQuartileMs).toBeCloseTo(1);
    expect(timing.batches).toBe(METHODS.full.batches);
    expect(last).toBe(calls);
  });

  test("gives the quartiles of the batches, and awaits each promise", async () => {
    const clock = fakeClock();
    const costs = [200, 50, 30, 70, 40, 60];
    const call = () => Promise.resolve().then(() => clock.spend(costs.shift()));
    const { timing } = await time(call, { ...clock, method: { ...METHODS.full, batches: 5 } });
    expect(Object.values(timing).map(Math.round)).toEqual([50, 40, 60, 5, 5]);
  });

  test("makes a very slow call only twice", async () => {
    const clock = fakeClock();
    const { timing } = await time(() => clock.spend(5000), clock);
    expect(timing).toMatchObject({ batches: 1, calls: 1 });
    expect(clock.now()).toBeCloseTo(10_000);
  });
});

describe("a run", () => {
  const costing = (clock, operation, cost, more = {}) => ({
    ...{ section: "epid", curve: "fp256bn", operation },
    prepare: async () => ({ call: () => clock.spend(cost), isRight: () => true }),
    ...more,
  });
  const outcomes = (results) => results.map(({ status, reason }) => reason ?? status);

  test("gives an entry the time that it adds, on its own curve", async () => {
    const clock = fakeClock();
    const list = { baseline: "verify", listLength: 10 };
    const results = await runInTurn(
      [
        costing(clock, "verify", 9, { curve: "bls12-381" }),
        costing(clock, "too early", 32, list),
        costing(clock, "verify", 2),
        costing(clock, "entry", 32, list),
        costing(clock, "lost in noise", 1, list),
      ],
      clock,
    );
    expect(results[3].medianMs).toBeCloseTo(3);
    expect(results[1].reason).toMatch(/without a list/);
    expect(results[4].reason).toMatch(/too busy/);
  });

  test("gives no figure for a wrong result, and goes on", async () => {
    const clock = fakeClock();
    const preparing = (prepare) => costing(clock, "x", 1, { prepare });
    const results = await runInTurn(
      [
        preparing(async () => ({ call: () => clock.spend(1), isRight: async () => false })),
        preparing(() => Promise.reject(new Error("broken"))),
        preparing(() => Promise.reject(new Unavailable("absent"))),
        costing(clock, "sign", 1),
      ],
      clock,
    );
    expect(results.map(({ status }) => status)).toEqual([
      "failed",
      "failed",
      "skipped",
      "measured",
    ]);
    expect(outcomes(results)).toEqual(["its result was wrong", "broken", "absent", "measured"]);
    expect(results[0]).not.toHaveProperty("medianMs");
  });

  test("begins nothing once its time is up", async () => {
    const clock = fakeClock();
    const slow = costing(clock, "sign", 50_000);
    expect(outcomes(await runInTurn([slow, slow, slow], clock))).toEqual([
      ...["measured", "measured", "the run had used its 180 seconds"],
    ]);
  });

  test("reports progress, and keeps its results when it is stopped", async () => {
    const clock = fakeClock();
    const controller = new AbortController();
    const seen = [];
    const onProgress = ({ results, total, next }) => {
      seen.push(`${results.length}/${total} ${next.operation}`);
      if (next.operation === "b") setTimeout(() => controller.abort());
    };
    const benchmarks = ["a", "b", "c"].map((name) => costing(clock, name, 1));
    const results = await runInTurn(benchmarks, {
      ...clock,
      signal: controller.signal,
      onProgress,
    });
    expect(seen).toEqual(["0/3 a", "1/3 b"]);
    expect(outcomes(results)).toEqual(["measured"]);
  });
});
